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

// Autolab shows the error to the student.
static bool check_all_judged(const Grade *grade, GError **error) {
    const Test *unjudged = NULL;
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        Status status = test->result.status;
        if (status_is_pending(status) && !(status == STATUS_SKIPPED && is_out_of_time()) &&
            (!unjudged || test_is_secret(unjudged))) {
            unjudged = test;
        }
    }
    if (unjudged && test_is_secret(unjudged)) {
        return error_set(error, "a secret test could not be judged; `uirlab class` would say why");
    }
    return !unjudged ||
           error_set(error, "%s could not be judged: %s", unjudged->name, unjudged->result.summary);
}

static void fail_unfinished(Grade *grade) {
    bool any = false;
    for (guint index = 0; index < grade->tests->len; index++) {
        Test *test = grade->tests->pdata[index];
        if (test->result.status == STATUS_SKIPPED) {
            result_free(&test->result);
            test->result =
                result_new(STATUS_TIMEOUT, "the platform's time ran out before this test was done");
            any = true;
        }
    }
    if (any) {
        g_ptr_array_add(
            grade->notices,
            g_strdup("The platform's time ran out. `uirlab grade` shows which tests are slow."));
    }
}

static bool report(const Run *run, Grade *grade, bool built, GError **error) {
    for (guint index = 0; index < grade->tests->len; index++) { // they name our files, hidden too
        g_clear_pointer(&((Test *)grade->tests->pdata[index])->command, g_free);
    }
    fail_unfinished(grade);
    marks_score(&run->class, grade);
    feedback_make_public(&(Transcript){.grade = grade, .built = built});
    if (run->class.week->bands.count > 0) {
        g_ptr_array_add(grade->notices, g_strdup("This week's timed tests are scored separately."));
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

// The results are not scored yet, and have neither void tests nor the seed in them.
static Grade *run_tests(const Run *run, Snapshot *files, GradeOptions options, bool *built,
                        GError **error) {
    const Settings *settings = &run->class.settings;
    const Rebuild rebuild = {options, settings->build_seconds, settings->last_borrowable_week};
    g_autoptr(Grade) tested = rebuild_grade(run->class.course, files, &rebuild, built, error);
    if (!tested) {
        return NULL;
    }
    g_autoptr(Grade) grade = unscored_like(run, tested);
    g_ptr_array_extend_and_steal(grade->tests, g_ptr_array_ref(tested->tests));
    g_ptr_array_extend_and_steal(grade->notices, g_ptr_array_ref(tested->notices));
    transcript_hide_seed(grade);
    marks_drop_void(&run->class, grade);
    return check_all_judged(grade, error) ? g_steal_pointer(&grade) : NULL;
}

typedef struct {
    int week;
    GHashTable *done; // the groups of the sample
    size_t count;
} Rest;

static bool is_in_rest(const Test *test, void *context) {
    Rest *rest = context;
    bool is_in = test->week < rest->week && !g_hash_table_contains(rest->done, test->group);
    rest->count += is_in;
    return is_in;
}

// Adds the tests of earlier weeks that were not in the sample: all of them, or else none.
static bool add_rest(const Run *run, Snapshot *files, GradeOptions options, Grade *grade,
                     GError **error) {
    g_autoptr(GHashTable) done = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < grade->tests->len; index++) {
        g_hash_table_add(done, ((const Test *)grade->tests->pdata[index])->group);
    }
    Rest rest = {options.week, done, 0};
    options.choose = is_in_rest;
    options.context = &rest;
    g_autoptr(GError) fault = NULL;
    g_autoptr(Grade) more =
        is_out_of_time() ? NULL : run_tests(run, files, options, &(bool){false}, &fault);
    if (is_out_of_time()) {
        g_ptr_array_add(
            grade->notices,
            g_strdup("There was no time for all of earlier weeks' tests, so their points "
                     "come from a sample. All of them might give a little more or less."));
    } else if (more) {
        g_ptr_array_extend_and_steal(grade->tests, g_ptr_array_ref(more->tests));
        grade->seconds += more->seconds;
    } else if (rest.count > 0) {
        return error_set(error, "%s", fault->message);
    }
    return true;
}

// The time may not hold every week's tests. So earlier weeks first get as much of it as one week,
// and the rest of their tests come last, on a new build that has seen no secret test.
static bool grade_files(Run *run, Snapshot *files, const Confinement *confinement, GError **error) {
    GradeOptions options = settings_options(&run->class.settings);
    options.jobs = platforms[run->bundle.platform].jobs;
    options.without_speed = true;
    options.confinement = confinement;
    GradeOptions first = options;
    first.earlier_one_in = options.week - 1;
    first.on_result = note_result;
    first.on_progress = g_str_equal(run->out, "-") ? NULL : save_progress;
    first.context = run;
    bool built;
    g_autoptr(GError) fault = NULL;
    g_autoptr(Grade) grade = run_tests(run, files, first, &built, &fault);
    if (!grade) {
        return is_out_of_time() && g_hash_table_size(run->finished) == 0
                   ? report_nothing(run, "was not tested",
                                    "its build took all of the platform's time", error)
                   : error_set(error, "%s", fault->message);
    }
    g_ptr_array_add(grade->notices, g_strdup(confinement_describe(confinement)));
    return (!built || first.earlier_one_in <= 1 || add_rest(run, files, options, grade, error)) &&
           report(run, grade, built, error);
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

typedef struct {
    char *out, *spent;
} Typed;

static int act(char **operands, void *context, GError **error) {
    const Typed *typed = context;
    uint64_t spent = 0;
    if (!options_number("--spent", typed->spent, 0, G_MAXINT, &spent, error) ||
        !(g_strv_length(operands) == 2 || error_set(error, "name the bundle and the submission"))) {
        return EXIT_TROUBLE;
    }
    g_autoptr(GHashTable) finished = g_hash_table_new(NULL, NULL);
    Run run = {operands[0], operands[1], typed->out ? typed->out : "-", .class = class_new(NULL),
               .finished = finished};
    bool scored = run_bundle(&run, spent, error);
    // The platform itself ends us by a signal when it runs out of patience.
    if (!scored && run.next_save && (!interrupt_signal() || is_out_of_time())) {
        g_remove(run.out);
    }
    class_free(&run.class);
    g_prefix_error(error, "there is no score: ");
    return scored ? EXIT_PASSED : EXIT_TROUBLE;
}

int export_results(char **arguments) {
    Typed typed = {0};
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"out", 'o', 0, text, &typed.out, "Write them here (default: to stdout)", "FILE"},
        {"spent", 0, 0, text, &typed.spent, "So much of the platform's time has gone", "SECONDS"},
        {0},
    };
    const Syntax syntax = {
        .operands = "BUNDLE SUBMISSION",
        .summary =
            "Grades one submission by an unpacked bundle, and writes what its platform reads.",
        .most_operands = 2,
        .entries = entries,
    };
    return options_run(&syntax, arguments, act, &typed);
}
