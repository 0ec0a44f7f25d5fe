// `uirlab watch`: tests the workspace again whenever its sources change.
//
// It polls, comparing contents. That works on every system, on shared and network folders, and
// with editors that save by renaming.

#include "report/failures.h"
#include "report/progress.h"
#include "report/terminal.h"
#include "support/interrupt.h"
#include "workspace/assess.h"
#include "workspace/entry.h"
#include "workspace/snapshot.h"

// A look reads every source, so a large workspace is looked at less often.
enum { LEAST_REST_MICROSECONDS = 80000, MOST_REST_MICROSECONDS = 1000000, REST_A_LOOK = 15 };

typedef struct {
    const char *root;
    Snapshot *seen; // the sources that this round tests
    gint64 next_look;
    bool is_stale, has_previewed;
    char *last_exercise, *last_test; // the latest of each to fail, or NULL
    Progress progress;
} Watch;

// The state is included, to follow `next` and `borrow`. A folder that cannot be read counts as
// empty: the round will say why.
static Snapshot *look(const char *root) {
    Snapshot *sources = snapshot_take(root, TAKE_CODE, NULL);
    sources = sources ? sources : snapshot_new();
    g_autofree char *state = g_build_filename(root, WORKSPACE_STATE, NULL);
    snapshot_put_file(sources, WORKSPACE_STATE, state, NULL);
    g_autoptr(GBytes) script = contents_read_script(root, "compile");
    if (script) {
        snapshot_put(sources, "compile", script);
    }
    return sources;
}

// Whether the round should end, since there is something newer to test or we were told to stop.
static bool is_over(Watch *watch) {
    gint64 start = g_get_monotonic_time();
    if (!watch->is_stale && start >= watch->next_look) {
        g_autoptr(Snapshot) now = look(watch->root);
        watch->is_stale = !snapshot_equal(now, watch->seen);
        gint64 end = g_get_monotonic_time(), rest = REST_A_LOOK * (end - start);
        watch->next_look = end + CLAMP(rest, LEAST_REST_MICROSECONDS, MOST_REST_MICROSECONDS);
    }
    return watch->is_stale || interrupt_signal();
}

// A whole week takes seconds, so its first failure is shown without waiting for the report.
static bool keep_testing(const Test *test, void *context) {
    Watch *watch = context;
    if (!watch->has_previewed && status_is_failure(test->result.status)) {
        watch->has_previewed = true;
        progress_clear(&watch->progress);
        printf("%s: %s\n", status_name(test->result.status), test->result.summary);
        failures_print_test(test, style_for(stdout), stdout);
        putchar('\n');
        fflush(stdout);
    }
    return !is_over(watch);
}

static void show_progress(const GradeProgress *state, void *watch) {
    progress_show(state, &((Watch *)watch)->progress);
}

static void remember(char **place, const char *text) {
    char *copy = g_strdup(text);
    g_free(*place);
    *place = copy;
}

static bool fails(Exercise *exercise, const Mirror *mirror) {
    exercise_test(exercise, mirror);
    return status_is_failure(exercise->result.status);
}

// Shows the last failure if it still stands, and then any exercise before it that has broken.
static bool show_failing_exercise(Watch *watch, const Mirror *mirror, const GPtrArray *exercises) {
    Exercise *last = exercises_find(exercises, watch->last_exercise);
    bool still_fails = last && fails(last, mirror);
    if (still_fails) {
        exercise_print_failure(last);
    } else if (last && last->result.status == STATUS_PASS) {
        Style style = style_for(stdout);
        printf("%sExercise %s passes.%s\n\n", style.good, last->number, style.plain);
    }
    fflush(stdout);

    // What follows the last failure is likelier to fail than what came before it, and passed.
    guint start = 0;
    if (last && !still_fails) {
        g_ptr_array_find((GPtrArray *)exercises, last, &start);
    }
    const Exercise *shown = still_fails ? last : NULL;
    for (guint step = 0; step < exercises->len && !is_over(watch); step++) {
        Exercise *exercise = exercises->pdata[(start + step) % exercises->len];
        if (exercise == shown) {
            break;
        }
        if (exercise != last && !exercise->is_stretch && fails(exercise, mirror)) {
            fputs(shown ? "\nAn earlier exercise fails too, and may be the cause.\n" : "", stdout);
            exercise_print_failure(shown = exercise);
            break;
        }
    }
    if (!is_over(watch) || shown) {
        remember(&watch->last_exercise, shown ? shown->number : NULL);
    }
    return shown != NULL;
}

// The smallest program is the easiest to debug.
static const Test *smallest_failure(const Grade *grade) {
    const Test *smallest = NULL;
    for (guint index = 0; grade && index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (status_is_failure(test->result.status) && (!smallest || test->size < smallest->size)) {
            smallest = test;
        }
    }
    return smallest;
}

static bool show_last_failing_test(const Watch *watch, const Mirror *mirror) {
    GradeOptions options = assess_options(mirror->workspace);
    options.filter = watch->last_test;
    g_autoptr(Grade) grade = watch->last_test ? assess_grade(mirror, options, NULL) : NULL;
    if (!smallest_failure(grade)) {
        return false;
    }
    failures_print(grade, false, style_for(stdout), stdout);
    puts("This still fails. `uirlab grade` runs all of the tests.");
    return true;
}

// Where programs are all that test the exercises, most fail until the week's last is written.
static void remember_failure(Watch *watch, const Workspace *workspace, const Grade *grade) {
    const Test *smallest = smallest_failure(grade);
    remember(&watch->last_test, smallest ? smallest->name : NULL);
    g_autoptr(GPtrArray) exercises =
        workspace->language->layered ? NULL : exercises_read(workspace, workspace->week, NULL);
    if (exercises && exercises_infer(exercises, workspace, grade, NULL)) {
        const Exercise *failing = exercises_first_failing(exercises);
        remember(&watch->last_test, failing ? failing->witness : watch->last_test);
    }
}

static void start_screen(void) {
    fputs(style_is_terminal(stdout) ? "\033[H\033[2J" : "\n", stdout);
}

static void show_week(Watch *watch, const Mirror *mirror, GError **error) {
    GradeOptions options = assess_options(mirror->workspace);
    watch->progress = progress_new(stderr);
    options.on_result = keep_testing;
    options.on_progress = show_progress;
    options.context = watch;
    g_autoptr(Grade) grade = assess_grade(mirror, options, error);
    progress_clear(&watch->progress);
    if (!grade || is_over(watch)) {
        return;
    }
    remember_failure(watch, mirror->workspace, grade);
    start_screen();
    report_terminal(grade, false, stdout);
    assess_print_guidance(mirror, grade, options);
}

static void show_first_failure(Watch *watch, const Mirror *mirror, GError **error) {
    const Workspace *workspace = mirror->workspace;
    bool shown = assess_print_build_failure(mirror) || show_last_failing_test(watch, mirror);
    if (!shown && workspace->language->layered) {
        g_autoptr(GPtrArray) exercises = exercises_read(workspace, workspace->week, error);
        shown = !exercises || show_failing_exercise(watch, mirror, exercises);
    }
    if (shown) {
        assess_print_notices(mirror);
    } else if (!is_over(watch)) {
        show_week(watch, mirror, error);
    }
}

static void run_round(Watch *watch) {
    Style style = style_for(stdout);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *clock = g_date_time_format(now, "%T");
    start_screen();
    printf("%s%s Building and testing.%s\n\n", style.faint, clock, style.plain);
    fflush(stdout);

    g_autoptr(GError) error = NULL;
    g_autoptr(Workspace) workspace = workspace_open(watch->root, &error);
    g_autoptr(Mirror) mirror =
        workspace ? mirror_build(workspace, MIRROR_CACHED, assess_options(workspace).jobs, &error)
                  : NULL;
    if (mirror && !is_over(watch)) {
        show_first_failure(watch, mirror, &error);
    }
    if (is_over(watch)) {
        return;
    }
    if (error) {
        options_complain("%s", error->message);
    }
    printf("\n%sWaiting for you to save a file. Ctrl-C stops.%s\n", style.faint, style.plain);
}

static int watch_forever(Workspace *workspace, const char *word, void *context, GError **error) {
    (void)word, (void)context, (void)error;
    Watch watch = {.root = workspace->root};
    while (!interrupt_signal()) {
        watch.seen = look(watch.root);
        watch.is_stale = watch.has_previewed = false;
        run_round(&watch);
        fflush(stdout);
        while (!is_over(&watch)) {
            g_usleep(LEAST_REST_MICROSECONDS);
        }
        g_tree_unref(watch.seen);
    }
    g_free(watch.last_exercise);
    g_free(watch.last_test);
    return EXIT_PASSED;
}

int command_watch(char **arguments) {
    const Syntax syntax = {
        .operands = "[DIR]",
        .summary = "Builds and tests a workspace each time that a file is saved, and shows the\n"
                   "first thing to mend. What failed last time is tried first.",
        .most_operands = 1,
    };
    return entry_run(syntax, arguments, watch_forever, NULL);
}
