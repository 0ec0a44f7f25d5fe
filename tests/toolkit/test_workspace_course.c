// Plays a student through every week of the course, in one workspace.

#include "course/course.h"
#include "support/student.h"

// A filter for one kind of the week's tests. The GPU weeks have no `run` tests.
static char *own_tests(const Week *week) {
    return g_strconcat(week->name, week->points[KIND_RUN] > 0 ? "/run/" : "/cuda/", NULL);
}

static void fail_with_todo(const char *workspace, const Week *week) {
    g_autofree char *first = g_strdup_printf("Exercise %d.1: ", week->number);
    assert_contains(student_runs(workspace, 0, "uirlab hint"), first);

    g_autofree char *filter = own_tests(week);
    Graded graded = GRADE(workspace, "-k", filter);
    assert_exit(graded.process, 1);
    assert_int_equal(graded_number(&graded, "week"), week->number);
    assert_true(graded_count(&graded, "todo") > 0);
    assert_int_equal(graded_count(&graded, "todo") + graded_count(&graded, "pass"),
                     graded_count(&graded, NULL));
    graded_free(&graded);
}

// The old dates check that the build goes by contents.
static void fill_in_and_pass(const char *workspace, const Week *week) {
    g_autofree char *copy =
        g_strdup_printf("cp \"$COURSE\"/solutions/%s/*.c %s && touch -t 200001010000 %s/*.c",
                        week->name, week->name, week->name);
    student_runs(workspace, 0, copy);

    g_autofree char *filter = own_tests(week);
    Graded graded = GRADE(workspace, "-k", filter);
    assert_exit(graded.process, 0);
    assert_true(graded_number(&graded, "score") > 0);
    assert_int_equal(graded_number(&graded, "score"), graded_number(&graded, "max_score"));
    assert_lacks(graded.report, "ignored");
    graded_free(&graded);
}

static void plays_every_week(void **state) {
    (void)state;
    g_setenv("UIRLAB_COURSE", toolkit_course_path("."), TRUE);
    g_autoptr(Course) course = course_open(NULL);
    assert_non_null(course);
    const char *workspace = student_starts("");
    for (guint index = 0; index < course->weeks->len; index++) {
        if (index > 0) {
            const char *before = student_files(workspace);
            student_runs(workspace, 0, "uirlab next");
            student_check_unchanged(workspace, before);
        }
        fail_with_todo(workspace, course->weeks->pdata[index]);
        fill_in_and_pass(workspace, course->weeks->pdata[index]);
    }
    assert_contains(student_runs(workspace, 0, "uirlab status"), "No exercise fails");
    assert_contains(student_runs(workspace, 2, "uirlab next"), "is the last");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(plays_every_week)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
