// The slow checks: builds of the starter and of the solution, held to the week's tests.

#include "course_tools/checks.h"

#include "course_tools/builds.h"
#include "course_tools/edits.h"
#include "course_tools/solution.h"
#include "course_tools/stubs.h"
#include "kernels/kernels.h"
#include "support/parallel.h"

#include <stdio.h>

enum { MOST_FAILURES_SHOWN = 10 };

static Grade *build_and_grade(Material *material, const Recipe *recipe, const char *only) {
    g_autofree char *folder = material_scratch(material);
    return builds_compiler(material, recipe, folder)
               ? builds_grade(material, folder, recipe->weeks, only, material->jobs)
               : NULL;
}

// Reports each test that neither passed nor has the `excused` status.
static void require_passes(Material *material, const Grade *grade, const char *subject,
                           Status excused) {
    int failed = 0, excused_count = 0;
    for (guint i = 0; i < grade->tests->len; i++) {
        const Test *test = grade->tests->pdata[i];
        Status status = test->result.status;
        excused_count += status == excused;
        if (status != STATUS_PASS && status != excused && ++failed <= MOST_FAILURES_SHOWN) {
            g_autofree char *message = result_message(&test->result);
            material_problem(material, test->name, 0, "%s for %s\n%s", status_name(status), subject,
                             message);
        }
    }
    printf("week %d: %s passes %zu of %zu tests, with %d %s\n", grade->week->number, subject,
           grade->total.passed, grade->total.tests, excused_count, status_name(excused));
}

// A busy machine makes a timing inconclusive, which is no fault of the course.
static void require_full_marks(Material *material, const Recipe *recipe, const char *only,
                               const char *subject) {
    g_autoptr(Grade) grade = build_and_grade(material, recipe, only);
    if (grade) {
        require_passes(material, grade, subject, STATUS_INCONCLUSIVE);
    }
}

static void require_exercise_tests(Material *material, const Recipe *recipe, const char *subject) {
    g_autofree char *folder = material_scratch(material);
    if (!builds_exercise_tests(material, recipe, folder)) {
        return;
    }
    g_auto(Process) run = builds_run_exercise_test(material, folder, NULL, NULL);
    g_autofree char *path = material_path(material, "tests", recipe->weeks, "exercises");
    if (!process_succeeded(&run)) {
        material_problem(material, path, 0, "%s fails some:\n%s%s", subject, run.out.bytes,
                         run.err.bytes);
    }
}

void check_starter(Material *material, int week) {
    g_autoptr(Grade) grade = build_and_grade(material, &(Recipe){week, .is_starter = true}, "");
    if (!grade) {
        return;
    }
    require_passes(material, grade, "the starter", STATUS_TODO);
    for (guint i = 0; i < grade->tests->len; i++) {
        const Test *test = grade->tests->pdata[i];
        // A random program may happen to use nothing new.
        if (test->outcome == OUTCOME_MATCH && test->result.status == STATUS_PASS &&
            !strstr(test->name, "/random/")) {
            material_problem(material, test->name, 0, "it needs none of this week's exercises");
        }
    }
}

void check_sanitized_solution(Material *material, int week) {
    const char *subject = "the solution under sanitizers";
    Recipe recipe = {week, .is_sanitized = true};
    require_full_marks(material, &recipe, "", subject);
    require_exercise_tests(material, &recipe, subject);
}

void check_whole_solution(Material *material, int week) {
    require_full_marks(material, &(Recipe){.weeks = week}, NULL,
                       "the solution, with earlier weeks,");
}

void check_over_weakest(Material *material, int week) {
    g_autoptr(GHashTable) changes = builds_no_changes();
    solution_drop_stretch(material, week, changes);
    if (edits_apply_weakest(material, week, changes) && g_hash_table_size(changes) > 0) {
        const char *subject = "the weakest solution";
        Recipe recipe = {week, .changes = changes};
        require_full_marks(material, &recipe, "", subject);
        require_exercise_tests(material, &recipe, subject);
    }
}

void check_without_stretch(Material *material, int week) {
    g_autoptr(GHashTable) changes = builds_no_changes();
    solution_drop_stretch(material, week, changes);
    g_autofree char *folder = material_scratch(material);
    if (g_hash_table_size(changes) == 0 ||
        !builds_compiler(material, &(Recipe){week, .changes = changes}, folder)) {
        return;
    }
    g_autofree char *compiler = g_build_filename(folder, "compile", NULL);
    g_autofree char *steps = course_stretch_steps(material->course, week);
    g_autofree char *variable = g_strconcat(WITHOUT_VARIABLE "=", steps, NULL);
    g_autofree char *number = g_strdup_printf("%d", week);
    g_autofree char *timed = material_path(material, "tests", week, kind_folder(KIND_TIMED));
    g_autoptr(GPtrArray) paths = material_list(timed, "*.uir");
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i], *reference = material->course->reference;
        g_auto(Process) built = material_run(material, NULL, NULL,
                                             (const char *const[]){compiler, "render", path, NULL});
        g_auto(Process) told =
            material_run(material, NULL, variable,
                         (const char *const[]){reference, "--week", number, "render", path, NULL});
        if (!process_succeeded(&told)) {
            material_process_problem(material, path, 0, "the lab's solution", &told);
        } else if (!g_str_equal(built.out.bytes, told.out.bytes)) {
            material_problem(material, path, 0,
                             "the solution without its stretch work renders other C than uirc "
                             "does with %s; see \"stretch_steps\" in week.json",
                             variable);
        }
    }
    printf("week %d: compared %u timed kernels without the stretch work\n", week, paths->len);
}

typedef struct {
    Material *material;
    GArray *functions;
    char *folder; // of the cmocka tests, built with probes
} Stubbing;

// Runs an exercise's test with the functions from `first` to before `end` as stubs.
static Process run_with_stubs(const Stubbing *stubbing, const char *exercise, guint first,
                              guint end) {
    g_autoptr(GString) variable = g_string_new(STUBS_VARIABLE "= ");
    for (guint i = first; i < end; i++) {
        g_string_append_printf(variable, "%s ",
                               g_array_index(stubbing->functions, ExerciseFunction, i).name);
    }
    return builds_run_exercise_test(stubbing->material, stubbing->folder, exercise, variable->str);
}

static void stub_function(size_t index, void *context) {
    const Stubbing *stubbing = context;
    const ExerciseFunction *function = &g_array_index(stubbing->functions, ExerciseFunction, index);
    guint next = (guint)index + 1, count = stubbing->functions->len;
    g_auto(Process) alone = run_with_stubs(stubbing, function->exercise, (guint)index, next);
    const char *verdict = function->is_stretch ? "skip" : "todo";
    if (!g_str_has_prefix(alone.out.bytes, verdict)) {
        material_problem(stubbing->material, function->path, 0,
                         "with only %s as a stub, the test of exercise %s must say %s, not:\n%s%s",
                         function->name, function->exercise, verdict, alone.out.bytes,
                         alone.err.bytes);
    }
    if (next < count && g_str_equal(function[1].exercise, function->exercise)) {
        return;
    }
    g_auto(Process) in_turn = run_with_stubs(stubbing, function->exercise, next, count);
    if (!process_succeeded(&in_turn) ||
        (function->is_stretch && !g_str_has_prefix(in_turn.out.bytes, "pass"))) {
        material_problem(stubbing->material, function->path, 0,
                         "the test of exercise %s must pass before later ones are written:\n%s%s",
                         function->exercise, in_turn.out.bytes, in_turn.err.bytes);
    }
}

void check_exercise_tests(Material *material, int week) {
    g_autoptr(GHashTable) changes = solution_with_probes(material, week);
    g_autoptr(GArray) functions = solution_functions(material, week);
    g_autofree char *folder = material_scratch(material);
    if (builds_exercise_tests(material, &(Recipe){week, .changes = changes}, folder)) {
        parallel_for(functions->len, material->jobs, stub_function,
                     &(Stubbing){material, functions, folder});
        printf("week %d: tried each of %u functions as a stub, alone and in turn\n", week,
               functions->len);
    }
}
