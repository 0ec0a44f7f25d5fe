// Joins a mirror to the grader and to the exercises.

#include "workspace/assess.h"

#include "report/failures.h"
#include "report/progress.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/parallel.h"
#include "support/text.h"
#include "workspace/journal.h"
#include "workspace/snapshot.h"

typedef struct {
    const Mirror *mirror;
    GPtrArray *exercises;
} ExerciseRun;

GradeOptions assess_options(const Workspace *workspace) {
    return (GradeOptions){.week = workspace->week,
                          .jobs = (int)g_get_num_processors(),
                          .seed = GRADE_DEFAULT_SEED,
                          .folder = workspace->root};
}

bool assess_find_workspace(GradeOptions *options, bool has_week, Workspace **workspace,
                           GError **error) {
    g_autofree char *start =
        options->compiler ? g_path_get_dirname(options->compiler) : g_strdup(options->folder);
    bool is_folder = !start || g_file_test(start, G_FILE_TEST_IS_DIR);
    g_autofree char *root = is_folder ? workspace_find(start) : NULL;
    if (!root) {
        return has_week || options->benchmark ||
               error_set(error, "say which week to grade, as in `uirlab grade --week "
                                "1`; only a workspace from `uirlab new` knows its own");
    }
    Workspace *found = *workspace = workspace_open(root, error);
    if (!found) {
        return false;
    }
    found->confinement = options->confinement;
    options->week = has_week ? options->week : found->week;
    options->folder = options->compiler ? options->folder : found->root;
    if (options->week > found->week && found->language->layered) {
        return error_set(error, "this workspace is at week %d; `uirlab next` adds a week",
                         found->week);
    }
    return true;
}

// NULL if no week is borrowed.
static char *describe_borrowing(const Workspace *workspace) {
    g_autoptr(GString) weeks = g_string_new(NULL);
    int count = 0;
    for (int week = 1; week <= workspace->week; week++) {
        if (!workspace->borrowed[week]) {
            continue;
        }
        bool follows = workspace->borrowed[week - 1];
        if (!follows) {
            g_string_append_printf(weeks, "%s%d", count ? ", " : "", week);
        } else if (week == workspace->week || !workspace->borrowed[week + 1]) {
            g_string_append_printf(weeks, " to %d", week);
        }
        count++;
    }
    if (count == 0) {
        return NULL;
    }
    return g_strdup_printf(
        count == 1 ? "Week %s is borrowed from the reference, so its tests earn no points."
                   : "Weeks %s are borrowed from the reference, so their tests earn no points.",
        weeks->str);
}

// For any program that was built from the workspace.
static Grade *grade_program(const Workspace *workspace, GradeOptions options, GError **error) {
    int borrowed[MOST_WEEKS + 1] = {0}, count = 0;
    for (int week = 1; week <= workspace->week; week++) {
        if (workspace->borrowed[week]) {
            borrowed[count++] = week;
        }
    }
    options.unscored_weeks = borrowed;
    options.confinement = workspace->confinement ? workspace->confinement : options.confinement;
    Grade *grade = grade_run(workspace->course, &options, error);
    if (grade && count > 0) {
        g_ptr_array_add(grade->notices, describe_borrowing(workspace));
    }
    return grade;
}

// NULL if there are none.
static char *describe_ignored_edits(const Mirror *mirror) {
    if (mirror->ignored->len == 0) {
        return NULL;
    }
    g_autoptr(GString) text =
        g_string_new("Given files are graded as the course has them, so your edits to these are "
                     "ignored:\n");
    for (guint index = 0; index < mirror->ignored->len; index++) {
        g_string_append_printf(text, "        %s\n", (const char *)mirror->ignored->pdata[index]);
    }
    g_string_append(text,
                    "      Put code and declarations of your own in files of your own. To get a\n"
                    "      given file back, remove yours and run `uirlab next --refresh`.");
    return text_safe(text->str, text->len);
}

// NULL if there are none.
static char *describe_outdated_files(const Mirror *mirror) {
    return g_strdup(
        mirror->outdated == 0
            ? NULL
            : "The course has newer given files than this workspace, and grades with those.\n"
              "      `uirlab next --refresh` brings them here.");
}

Grade *assess_grade(const Mirror *mirror, GradeOptions options, GError **error) {
    const Workspace *workspace = mirror->workspace;
    options.compiler = mirror->compiler;
    options.built = &mirror->build;
    options.reuses_work = mirror->lock >= 0;
    Grade *grade = grade_program(workspace, options, error);
    if (!grade) {
        return NULL;
    }
    char *notices[] = {describe_ignored_edits(mirror), describe_outdated_files(mirror)};
    for (size_t index = 0; index < G_N_ELEMENTS(notices); index++) {
        if (notices[index]) {
            g_ptr_array_add(grade->notices, notices[index]);
        }
    }
    if (!grade->partial && !options.batch && !grade->interrupted && grade->total.pending == 0 &&
        !workspace->confinement) {
        journal_set(workspace, "score", grade->week->name, grade->total.score);
        journal_set(workspace, "max_score", grade->week->name, grade->total.max_score);
    }
    return grade;
}

Grade *assess_any(const Course *course, const Workspace *workspace, GradeOptions options,
                  Mirror **mirror, GError **error) {
    if (!workspace) {
        return grade_run(course, &options, error);
    }
    if (options.compiler) {
        return grade_program(workspace, options, error);
    }
    if (options.on_progress) {
        options.on_progress(&(GradeProgress){.stage = STAGE_PREPARING}, options.context);
    }
    g_assert(workspace->confinement || !options.confinement);
    *mirror = mirror_build(workspace, MIRROR_CACHED, options.jobs, error);
    return *mirror ? assess_grade(*mirror, options, error) : NULL;
}

static void test_turn(size_t index, void *context) {
    const ExerciseRun *run = context;
    exercise_test(run->exercises->pdata[index], run->mirror);
}

// A language with no exercise tests is judged by `grade`, a whole week's.
static GPtrArray *judge_exercises(const Mirror *mirror, const Grade *grade, GradeOptions options,
                                  GError **error) {
    const Workspace *workspace = mirror->workspace;
    g_autoptr(GPtrArray) exercises = exercises_read(workspace, options.week, error);
    if (!exercises) {
        return NULL;
    }
    if (workspace->language->layered) {
        parallel_for(exercises->len, options.jobs, test_turn, &(ExerciseRun){mirror, exercises});
    } else if (!exercises_infer(exercises, workspace, grade, error)) {
        return NULL;
    }
    if (interrupt_signal()) {
        error_set(error, "interrupted");
        return NULL;
    }
    return g_steal_pointer(&exercises);
}

GPtrArray *assess_exercises(const Mirror *mirror, GError **error) {
    if (assess_print_build_failure(mirror)) {
        return NULL;
    }
    GradeOptions options = assess_options(mirror->workspace);
    g_autoptr(Grade) grade = NULL;
    if (!mirror->workspace->language->layered) {
        Progress progress = progress_new(stderr);
        options.on_progress = progress_show;
        options.context = &progress;
        grade = assess_grade(mirror, options, error);
        progress_clear(&progress);
        if (!grade) {
            return NULL;
        }
    }
    return judge_exercises(mirror, grade, options, error);
}

static bool has_programs(const char *folder) {
    g_autoptr(Snapshot) files = snapshot_take(folder, TAKE_CODE, NULL);
    if (!files) {
        return g_file_test(folder, G_FILE_TEST_IS_DIR); // the grader will say what is wrong
    }
    FOR_EACH_FILE(file, files) {
        if (files_is_uir(file_path(file))) {
            return true;
        }
    }
    return false;
}

static bool print_own_tests(const Mirror *mirror, GradeOptions options, GError **error) {
    g_autofree char *folder = workspace_path(mirror->workspace, "tests");
    if (!has_programs(folder)) {
        return true;
    }
    options.outside_tests = folder;
    options.kinds_by_folder = true;
    g_autoptr(Grade) grade = assess_grade(mirror, options, error);
    if (grade) {
        printf("\nYour own tests, for no points: %zu of %zu pass.\n", grade->total.passed,
               grade->total.tests);
        failures_print(grade, false, style_for(stdout), stdout);
    }
    return grade != NULL;
}

static bool print_exercises(const Mirror *mirror, const Grade *grade, GradeOptions options,
                            GError **error) {
    const Workspace *workspace = mirror->workspace;
    if (assess_print_build_failure(mirror)) {
        return true;
    }
    g_autoptr(GPtrArray) exercises = judge_exercises(mirror, grade, options, error);
    if (!exercises) {
        return false;
    }
    const Exercise *failing = exercises_first_failing(exercises);
    if (failing) {
        puts("\nWork on this next. Exercises guide you, and carry no points of their own.");
        exercise_print_failure(failing);
    } else if (grade->total.passed == grade->total.tests && options.week == workspace->week &&
               !workspace->borrowed[options.week]) {
        printf("\nWeek %d is done. `uirlab pack` makes a zip to hand in%s.\n", options.week,
               course_week(workspace->course, options.week + 1, NULL)
                   ? ", and `uirlab next` moves on"
                   : "");
    }
    return true;
}

void assess_print_guidance(const Mirror *mirror, const Grade *grade, GradeOptions options) {
    if (grade->partial || grade->interrupted || options.batch || mirror->workspace->confinement ||
        mirror->build.status != STATUS_PASS || options.week > mirror->workspace->week) {
        return;
    }
    fflush(stdout);
    options.on_progress = NULL;
    options.on_result = NULL;
    GError *errors[2] = {NULL, NULL};
    print_own_tests(mirror, options, &errors[0]);
    print_exercises(mirror, grade, options, &errors[1]);
    for (size_t index = 0; index < G_N_ELEMENTS(errors); index++) {
        if (errors[index]) { // the grade stands all the same
            g_autofree char *message = text_safe_line(errors[index]->message);
            printf("\nSome tests that carry no points did not run: %s\n", message);
            g_error_free(errors[index]);
        }
    }
}

static void print_notice(char *notice) {
    Style style = style_for(stdout);
    if (notice) {
        printf("\n%sNote:%s %s\n", style.doubt, style.plain, notice);
    }
    g_free(notice);
}

void assess_print_notices(const Mirror *mirror) {
    print_notice(describe_borrowing(mirror->workspace));
    print_notice(describe_ignored_edits(mirror));
    print_notice(describe_outdated_files(mirror));
}

bool assess_print_build_failure(const Mirror *mirror) {
    bool has_compiler = mirror->build.status == STATUS_PASS;
    if (has_compiler &&
        (!mirror->workspace->language->layered || mirror->test_build.status == STATUS_PASS)) {
        return false;
    }
    const Result *result = has_compiler ? &mirror->test_build : &mirror->build;
    Style style = style_for(stdout);
    printf("%s%s%s\n%s\n", style.bad,
           has_compiler ? "The exercises' tests do not build." : "Your compiler does not build.",
           style.plain, result->detail ? result->detail : result->summary);
    return true;
}
