// `uirlab fuzz`, in a workspace and out of one.

#include "support/student.h"

static void a_right_compiler_leaves_nothing_behind(void **state) {
    (void)state;
    const char *folder = graded_submission(HONEST);
    const char *report =
        student_runs(folder, 0, "uirlab fuzz --week 1 --count 11 && test ! -e tests");
    assert_contains(report, "No disagreement in 11 programs");
    assert_contains(report, "--seed ");
    assert_contains(student_runs(folder, 2, "uirlab fuzz --week 1 --count 0"), "--count");
}

static void a_seed_finds_the_same_small_test_and_overwrites_nothing(void **state) {
    (void)state;
    const char *folder =
        graded_submission("[ $1 = run ] && grep -q 'max ' \"$2\" && exit 9\n" HONEST);
    const char *report = student_runs(folder, 1, "uirlab fuzz --week 1 --seed 3 -j 1");
    assert_contains(report, "Shrunk from ");
    assert_contains(report, "status 9");
    student_runs(folder, 1, "uirlab fuzz --week 1 --seed 3 -j 2 --compiler ./compile");
    student_runs(
        folder, 0,
        "set -- tests/run/*; [ $# = 2 ] && cmp \"$1\" \"$2\" && [ $(wc -l < \"$1\") -le 5 ]");
}

// One needs rare inputs, and the other a range that is reached by 65 paths.
static void stubborn_bugs_are_saved_small_and_failing(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    student_runs(folder, 0,
                 "try() { uirlab course plant $1 $2 $2 && cd $2 || exit 9; "
                 "uirlab fuzz --week $1 --seed 1 --count 40 | grep -A2 '^Saved' > saved; "
                 "[ $(grep -cv '^#' tests/*/*.uir) -le 10 ] && ! grep passed saved && cd ..; }; "
                 "try 2 bare_cast_to_int && try 3 union_keeps_duplicates");
}

// The workspace is in Python's layout, where the student's Makefile decides what `compile` is.
static void a_workspace_needs_no_options_and_grades_what_is_saved(void **state) {
    (void)state;
    const char *workspace = student_starts("--lang python");
    g_autofree char *script =
        g_strdup_printf("#!/bin/sh\n[ $1 = run ] && grep -q 'max ' \"$2\" && exit 9\n"
                        "exec '%s' \"$@\"\n",
                        toolkit_uirc());
    toolkit_write_script(workspace, "mine.sh", script);
    toolkit_write(workspace, "Makefile",
                  "compile: mine.sh\n\tcp mine.sh compile; chmod +x compile\n");
    assert_contains(student_runs(workspace, 1, "cd tests && uirlab fuzz --seed 3"), "fuzz_1.uir");
    assert_contains(student_runs(workspace, 1, "uirlab explain tests/run/*fuzz_1.uir"), "debugger");
    assert_contains(student_runs(workspace, 1, "uirlab grade"), "for no points: 0 of 1 pass");
}

static void the_gpu_weeks_fuzz_cuda_and_c(void **state) {
    (void)state;
    const char *folder = graded_submission("echo \"$*\" | cut -d/ -f1 >> \"${0%/*}/asked\"\n"
                                           "echo 'todo: exercise 8.1 (grid)' >&2; exit 4");
    assert_string_equal(
        student_runs(folder, 0,
                     "uirlab fuzz --week 8 > said; grep -c cuda asked; grep -c ^render asked"),
        "2\n5\n");
}

static void unwritten_code_is_no_disagreement(void **state) {
    (void)state;
    const char *folder = graded_submission("echo 'todo: exercise 1.1 (lexer)' >&2; exit 4");
    const char *report = student_runs(folder, 3, "uirlab fuzz --week 1");
    assert_contains(report, "a todo: exercise 1.1");
    student_runs(folder, 0, "test ! -e tests");
}

static void a_closed_pipe_leaves_nothing_behind(void **state) {
    (void)state;
    const char *folder = graded_submission(HONEST);
    // The reader has gone before uirlab starts.
    assert_string_equal(
        student_runs(folder, 0,
                     "mkdir scratch && mkfifo gone && "
                     "{ read line < gone; TMPDIR=$PWD/scratch uirlab fuzz --week 1; "
                     "echo $? > status; } | { exec <&-; echo > gone; }; "
                     "kill -l $(cat status); ls scratch"),
        "PIPE\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_compiler_leaves_nothing_behind),
        cmocka_unit_test(a_seed_finds_the_same_small_test_and_overwrites_nothing),
        cmocka_unit_test(stubborn_bugs_are_saved_small_and_failing),
        cmocka_unit_test(a_workspace_needs_no_options_and_grades_what_is_saved),
        cmocka_unit_test(the_gpu_weeks_fuzz_cuda_and_c),
        cmocka_unit_test(unwritten_code_is_no_disagreement),
        cmocka_unit_test(a_closed_pipe_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
