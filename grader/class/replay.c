// `uirlab replay`: runs one student's test again, from the sources, seed and limits that
// `uirlab class` recorded, and shows both results in full.

#include "class/intake/sources.h"
#include "class/report/reports.h"
#include "class/state.h"
#include "class/work/task.h"
#include "commands/commands.h"
#include "commands/options.h"
#include "grade/submission.h"
#include "report/failures.h"
#include "report/timings.h"
#include "support/files.h"
#include "support/text.h"

typedef struct {
    const Course *course;
    const Settings *settings;
    const char *id, *digest;
} Dispute;

static const cJSON *find_student(const State *state, const char *id, GError **error) {
    const cJSON *students = json_field(state->json, "students"), *student;
    cJSON_ArrayForEach(student, students) {
        if (g_ascii_strcasecmp(json_text(student, "id"), id) != 0) {
            continue;
        }
        if (!json_string(student, "sources")) {
            error_set(error, "%s has no one submission that was graded: the status is %s", id,
                      json_text(student, "status"));
            return NULL;
        }
        return student;
    }
    error_set(error,
              students ? "grades.csv has no id '%s'" : "'%s' has no grade yet: no run has finished",
              id);
    return NULL;
}

static int list_failures(const Grade *grade) {
    guint count = 0;
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (test->result.status != STATUS_PASS) {
            printf("%-13s %s\n", status_name(test->result.status), test->name);
            count++;
        }
    }
    printf("%u of %u tests did not pass.%s\n", count, grade->tests->len,
           count ? " Name one to run it again." : "");
    return EXIT_PASSED;
}

static void print_result(const char *when, const Test *test, Style style) {
    const Result *result = &test->result;
    printf("%s: %s%s%s%s%s\n", when, result->status == STATUS_PASS ? style.good : style.bad,
           status_name(result->status), style.plain, result->summary ? ": " : "",
           result->summary ? result->summary : "");
    failures_print_test(test, style, stdout);
    if (test->timing.seconds > 0) {
        g_autofree char *ratio = timings_ratio(&test->timing, test->timing.ratio);
        printf("    %s%-9s%s %s\n", style.faint, "ratio", style.plain, ratio);
    }
    putchar('\n');
}

static void print_caveats(const Dispute *dispute, const Test *test) {
    if (!settings_are_current(dispute->settings, dispute->course)) {
        puts("The tests or the toolkit have changed since the class was graded.");
    }
    if (test->kind == KIND_TIMED) {
        puts("A timed kernel has the same shapes as before, but every call gets new values.");
    }
}

// Leaves a copy of the sources to look at. Returns its folder, or NULL.
static char *lay_out_sources(const Dispute *dispute, GError **error) {
    g_autofree char *name = feedback_folder_name(dispute->id);
    g_autofree char *folder = g_build_filename(dispute->settings->store, "replay", name, NULL);
    g_autoptr(Snapshot) files = sources_load(dispute->settings->store, dispute->digest, error);
    files_remove(folder);
    return files && snapshot_write_runnable(files, folder, error) ? g_steal_pointer(&folder) : NULL;
}

// The grader's own command is for a folder that is gone.
static void point_command_at(Test *test, char *folder, int week) {
    g_autofree char *compiler = g_build_filename(folder, "compile", NULL);
    const Submission copy = {.folder = folder, .compiler = compiler, .week = week};
    g_autofree char *build = submission_build_command(&copy);
    g_autofree char *run = submission_command(&copy, kind_command(test->kind),
                                              (const char *const[]){test->path, NULL});
    g_free(test->command);
    test->command = build ? g_strconcat(build, " && ", run, NULL) : g_steal_pointer(&run);
}

static int replay_test(const Dispute *dispute, const Test *before, GError **error) {
    g_autofree char *folder = lay_out_sources(dispute, error);
    g_autoptr(Transcript) again = folder ? task_replay(dispute->course, dispute->settings,
                                                       dispute->digest, before->name, error)
                                         : NULL;
    const Test *now = again ? transcript_find_test(again->grade, before->name, error) : NULL;
    if (!now) {
        return EXIT_TROUBLE;
    }
    if (now->command) {
        point_command_at((Test *)now, folder, dispute->settings->week);
    }
    Style style = style_for(stdout);
    print_result("Recorded", before, style);
    print_result("Now", now, style);
    print_caveats(dispute, now);
    g_autofree char *relative = files_for_display(folder);
    g_autofree char *shown = text_safe_line(relative);
    printf("%s\nThe sources are in %s. What you run there by hand is not confined.\n",
           again->confinement, shown);
    printf("%sThe status is %s.%s\n", style.strong,
           now->result.status == before->result.status ? "the same" : "not the same", style.plain);
    if (now->result.status == STATUS_PASS) {
        return EXIT_PASSED;
    }
    return status_is_pending(now->result.status) ? EXIT_PENDING : EXIT_FAILED;
}

static int replay(char **operands, G_GNUC_UNUSED void *context, GError **error) {
    if (g_strv_length(operands) < 2) {
        error_set(error, "name the results and a student, as in `uirlab replay week3 1042`");
        return EXIT_TROUBLE;
    }
    const char *out = operands[0], *id = operands[1], *test_name = operands[2];
    g_autoptr(State) state = state_read(out, error);
    const cJSON *student = state ? find_student(state, id, error) : NULL;
    g_autoptr(Course) course = student ? course_open(error) : NULL;
    if (!course) {
        return EXIT_TROUBLE;
    }
    g_autofree char *folder =
        g_build_filename(state->folder, json_text(state->json, "results"), NULL);
    g_auto(Settings) settings = {0};
    const Week *week =
        settings_load(&settings, folder, error) ? course_week(course, settings.week, error) : NULL;
    if (!week) {
        return EXIT_TROUBLE;
    }
    const Dispute dispute = {course, &settings, json_text(student, "id"),
                             json_text(student, "sources")};
    g_autoptr(Transcript) transcript = transcript_load(&settings, dispute.digest, week);
    if (!transcript) {
        error_set(error, "%s has no results yet; run `uirlab class` again", id);
        return EXIT_TROUBLE;
    }
    if (!test_name) {
        return list_failures(transcript->grade);
    }
    const Test *test = transcript_find_test(transcript->grade, test_name, error);
    return test ? replay_test(&dispute, test, error) : EXIT_TROUBLE;
}

int command_replay(char **arguments) {
    const Syntax syntax = {
        .operands = "DIR STUDENT [TEST]",
        .summary =
            "Runs one student's test again as `uirlab class --out DIR` ran it, and shows both\n"
            "results. STUDENT is an id in grades.csv. With no TEST, lists those that did not pass.",
        .notes =
            "Exit status: 0 the test passes now, 1 it fails, 2 a usage error or the grader's own\n"
            "fault, 3 it could not be judged.",
        .most_operands = 3,
    };
    return options_run(&syntax, arguments, replay, NULL);
}
