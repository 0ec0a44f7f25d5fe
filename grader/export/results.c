// `uirlab export results`: what a bundle runs on its platform. It grades one submission as `uirlab
// class` would, less the speed, and stops before the platform's time is up.
//
// After a fault of ours it leaves no score at all, since a platform has no word for "pending".

#include "class/intake/sources.h"
#include "class/marks.h"
#include "class/report/reports.h"
#include "class/work/rebuild.h"
#include "commands/commands.h"
#include "commands/options.h"
#include "export/export.h"
#include "export/scores.h"
#include "report/terminal.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/text.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>

// The rest of the platform's time is for starting the machine, and for us to stop and write.
#define SHARE_OF_TIME 0.9

enum { MICROSECONDS_BETWEEN_SAVES = 2 * G_USEC_PER_SEC };

typedef struct {
    const char *folder, *submission, *out;
    Bundle bundle;
    Class class;
    GHashTable *finished; // the tests whose results are final
    gint64 next_save;
} Run;

static bool note_result(const Test *test, void *context) {
    g_hash_table_add(((Run *)context)->finished, (void *)test);
    return true;
}

// Only what no other thread is changing: of an unfinished test, that is not its result.
static Test *outline_of(const Run *run, const Test *test) {
    Test *outline = g_new(Test, 1);
    *outline = (Test){.name = g_strdup(test->name),
                      .group = g_strdup(test->group),
                      .kind = test->kind,
                      .week = test->week};
    if (g_hash_table_contains(run->finished, test)) {
        outline->result.status = test->result.status;
    }
    return outline;
}

// With the policy's weights, and no tests yet.
static Grade *unscored_like(const Run *run, const Grade *model) {
    Grade *grade = grade_new(run->class.week, model->seed);
    memcpy(grade->borrowed, model->borrowed, sizeof grade->borrowed);
    grade->seconds = model->seconds;
    return grade;
}

// So that the points earned so far stand even if we are killed.
static void save_progress(const GradeProgress *progress, void *context) {
    Run *run = context;
    if (progress->finished == 0 || g_get_monotonic_time() < run->next_save) {
        return;
    }
    run->next_save = g_get_monotonic_time() + MICROSECONDS_BETWEEN_SAVES;
    g_autoptr(Grade) so_far = unscored_like(run, progress->grade);
    for (guint index = 0; index < progress->grade->tests->len; index++) {
        g_ptr_array_add(so_far->tests, outline_of(run, progress->grade->tests->pdata[index]));
    }
    transcript_hide_seed(so_far);
    marks_score(&run->class, so_far);
    g_autofree char *text = g_strdup_printf(
        "Grading was cut short after %zu of %zu tests, so this score is not final. Tell your "
        "instructor.\n",
        progress->finished, progress->tests);
    scores_write(&run->bundle, so_far, text, run->out, NULL);
}

static bool is_out_of_time(void) {
    return interrupt_signal() == SIGALRM;
}

static bool check_all_judged(const Grade *grade, GError **error) {
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        Status status = test->result.status;
        if (status_is_pending(status) && !(status == STATUS_SKIPPED && is_out_of_time())) {
            // Autolab shows this to the student.
            return error_set(error, "%s could not be judged: %s",
                             test_is_secret(test) ? "a secret test" : test->name,
                             test->result.summary);
        }
    }
    return true;
}

static void settle_tests(Grade *grade) {
    for (guint index = 0; index < grade->tests->len; index++) {
        Test *test = grade->tests->pdata[index];
        g_clear_pointer(&test->command, g_free); // it names our files, hidden ones too
        if (test->result.status == STATUS_SKIPPED) {
            result_free(&test->result);
            test->result =
                result_new(STATUS_TIMEOUT, "the platform's time ran out before this test was done");
        }
    }
    if (is_out_of_time()) {
        g_ptr_array_add(
            grade->notices,
            g_strdup("The platform's time ran out. `uirlab grade` shows which tests are slow."));
    }
}

static bool report(const Run *run, Grade *tested, bool built, GError **error) {
    g_autoptr(Grade) grade = unscored_like(run, tested);
    g_ptr_array_extend_and_steal(grade->tests, g_ptr_array_ref(tested->tests));
    g_ptr_array_extend_and_steal(grade->notices, g_ptr_array_ref(tested->notices));
    transcript_hide_seed(grade);
    settle_tests(grade);
    marks_score(&run->class, grade);
    feedback_make_public(&(Transcript){.grade = grade, .built = built});
    if (run->class.week->bands.count > 0) {
        g_ptr_array_add(grade->notices, g_strdup("This week's timed tests are scored separately."));
    }
    if (bundle_earlier_one_in(&run->bundle) > 1) {
        g_ptr_array_add(grade->notices,
                        g_strdup("Earlier weeks are scored on a sample of their tests."));
    }
    char *text = NULL;
    FILE *stream = open_memstream(&text, &(size_t){0});
    if (!stream) {
        return error_set(error, "out of memory");
    }
    report_terminal(grade, false, stream);
    fclose(stream);
    bool written = scores_write(&run->bundle, grade, text, run->out, error);
    free(text);
    return written;
}

static bool report_nothing(const Run *run, const char *what, const char *why, GError **error) {
    g_autofree char *reason = text_safe_line(why);
    g_autofree char *text = g_strdup_printf("The submission %s: %s.\n", what, reason);
    return scores_write(&run->bundle, NULL, text, run->out, error);
}

static bool grade_files(Run *run, Snapshot *files, const Confinement *confinement, GError **error) {
    const Settings *settings = &run->class.settings;
    Rebuild rebuild = {settings_options(settings), settings->build_seconds,
                       settings->last_borrowable_week};
    rebuild.options.jobs = platforms[run->bundle.platform].jobs;
    rebuild.options.without_speed = true;
    rebuild.options.earlier_one_in = bundle_earlier_one_in(&run->bundle);
    rebuild.options.confinement = confinement;
    rebuild.options.on_result = note_result;
    rebuild.options.on_progress = g_str_equal(run->out, "-") ? NULL : save_progress;
    rebuild.options.context = run;
    bool built;
    g_autoptr(GError) fault = NULL;
    g_autoptr(Grade) grade = rebuild_grade(run->class.course, files, &rebuild, &built, &fault);
    if (!grade) {
        return is_out_of_time() ? report_nothing(run, "was not tested",
                                                 "its build took all of the platform's time", error)
                                : error_set(error, "%s", fault->message);
    }
    g_ptr_array_add(grade->notices, g_strdup(confinement_describe(confinement)));
    return check_all_judged(grade, error) && report(run, grade, built, error);
}

static bool grade_submission(Run *run, GError **error) {
    g_autoptr(Confinement) confinement = NULL;
    g_autoptr(GError) refusal = NULL;
    if (!settings_confine(&run->class.settings, run->class.course, &confinement, &refusal) &&
        !run->bundle.unconfined) {
        return error_set(error,
                         "%s\nA bundle that is exported with --unconfined grades all the same.",
                         refusal->message);
    }
    g_clear_error(&refusal);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_ptr_array_add(parts, &(Part){(char *)run->submission, ""});
    g_autoptr(Sources) sources =
        sources_read(&(Handin){.parts = parts}, run->class.policy->quota, &refusal);
    return sources ? grade_files(run, sources->files, confinement, error)
                   : report_nothing(run, "was refused", refusal->message, error);
}

static void fit_to_platform(Run *run) {
    const PlatformFacts *platform = &platforms[run->bundle.platform];
    Settings *settings = &run->class.settings;
    settings->secrets = g_strdupv((char *[]){(char *)run->folder, NULL});
    settings->processes = settings->processes ? settings->processes : platform->processes;
    if (!settings->limits.memory) {
        settings->limits.memory =
            MIN((size_t)platform->memory_mebibytes * MEBIBYTE, run->class.week->limits.memory);
    }
}

static bool run_bundle(Run *run, uint64_t spent, GError **error) {
    g_autofree char *policy = g_build_filename(run->folder, BUNDLE_POLICY, NULL);
    if (!bundle_read(&run->bundle, run->folder, error)) {
        return false;
    }
    interrupt_after(SHARE_OF_TIME * run->bundle.seconds - (double)spent);
    if (!class_read_rules(&run->class, run->bundle.week, policy, error)) {
        return false;
    }
    fit_to_platform(run);
    bool has_void = cJSON_GetArraySize(run->class.policy->voided) > 0;
    return (!has_void || marks_prepare(&run->class, error)) &&
           (g_file_test(run->submission, G_FILE_TEST_IS_DIR) ||
            error_set(error, "%s is not a folder", run->submission)) &&
           (!is_out_of_time() || error_set(error, "setting up took all of the platform's time")) &&
           grade_submission(run, error);
}

int export_results(char **arguments) {
    g_autofree char *out = NULL;
    g_autofree char *spent_text = NULL;
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"out", 'o', 0, text, &out, "Write them here (default: to stdout)", "FILE"},
        {"spent", 0, 0, text, &spent_text, "So much of the platform's time has gone", "SECONDS"},
        {0},
    };
    const Syntax syntax = {
        .operands = "BUNDLE SUBMISSION",
        .summary =
            "Grades one submission by an unpacked bundle, and writes what its platform reads.",
        .most_operands = 2,
        .entries = entries,
    };
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = options_parse(&syntax, arguments, &error);
    uint64_t spent = 0;
    if (!operands || !options_number("--spent", spent_text, 0, G_MAXINT, &spent, &error) ||
        !(g_strv_length(operands) == 2 ||
          error_set(&error, "name the bundle and the submission"))) {
        return options_complain("%s", error->message);
    }
    g_autoptr(GHashTable) finished = g_hash_table_new(NULL, NULL);
    Run run = {operands[0], operands[1], out ? out : "-", .class = class_new(NULL),
               .finished = finished};
    bool scored = run_bundle(&run, spent, &error);
    // The platform itself ends us by a signal when it runs out of patience.
    if (!scored && run.next_save && (!interrupt_signal() || is_out_of_time())) {
        g_remove(run.out);
    }
    class_free(&run.class);
    return scored ? EXIT_PASSED : options_complain("there is no score: %s", error->message);
}
