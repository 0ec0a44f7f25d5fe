// Student-written tests: `uirlab pool`, and the same from a class's policy. The students are made
// up. Their compilers are scripts that guess the answer from a few words.

#include "support/classroom.h"

// Takes every program for a MATCH, unless it has 77 in it. `flaw` goes first.
static void add_compiler(const char *folder, const char *student, const char *flaw) {
    g_autofree char *script = g_strdup_printf("#!/bin/sh\n%s\ngrep -q 77 \"$2\" || exit 0\n"
                                              "echo \"$2: mismatch: no\" >&2; exit 1\n",
                                              flaw);
    toolkit_write_script(toolkit_path(folder, student), "compile", script);
}

static void add_test(const char *folder, const char *student, const char *name, const char *text) {
    toolkit_write(toolkit_path(toolkit_path(folder, student), "tests"), name, text);
}

static const char floors[] = "# By Ada Example\n%q = div -701 2\n%t = assert %q -351\n";
static const char sums[] = "%s = add 500 6\n%t = assert %s 506\n";
static const char shifts[] = "%s = shl 500 1\n%t = assert %s 1000\n";
static const char misses[] = "%s = add 500 6\n%t = assert %s 77\n";

// ada catches bob and the planted bug; bob catches nobody; cy's compiler fails everything, and
// dee's has a fault that only her own test shows.
static const char *made_up_class(void) {
    const char *top = toolkit_folder(), *in = toolkit_path(top, "in");
    add_compiler(in, "ada", "");
    add_test(in, "ada", "floors.uir", floors);
    add_test(in, "ada", "Mismatch_sum.UIR", misses);
    add_compiler(in, "bob", "grep -q div \"$2\" && kill -SEGV $$");
    add_test(in, "bob", "sums.uir", sums);
    add_test(in, "bob", "wrong_name.uir", misses);
    add_compiler(in, "cy", "exit 9");
    add_test(in, "cy", "pool/run/last_week.uir", floors);
    add_compiler(in, "=dee", "grep -q shl \"$2\" && exit 9");
    add_test(in, "=dee", "shifts.uir", shifts);
    add_test(in, "=dee", "sums.uir", "\xef\xbb\xbf%s = add 500 6\r\n%t = assert %s 506\r\n");
    return top;
}

#define POOL "uirlab pool in --week 1 --out out --bug truncating_division --bug c_remainder"

static const char *rows(const char *folder, const char *file, int columns) {
    g_autofree char *command =
        g_strdup_printf("tail -n +2 %s | tr -d '\\r' | cut -d, -f1,3-%d", file, columns);
    return student_runs(folder, 0, command);
}

static void tests_earn_by_what_they_catch(void **state) {
    (void)state;
    const char *top = made_up_class();
    assert_contains(student_runs(top, 0, POOL), "The pool has 4 tests");
    assert_string_equal(rows(top, "out/pool.csv", 10), "'=dee,0,100,graded,2,0,0,3,4\n"
                                                       "ada,100,100,graded,2,1,1,4,4\n"
                                                       "bob,0,100,graded,1,0,0,3,4\n"
                                                       "cy,0,100,no_valid_tests,0,0,0,0,4\n");
    const char *told = student_runs(top, 0, "cat out/feedback/bob.txt");
    assert_contains(told, "its name says MATCH, but it is MISMATCH");
    assert_contains(told, "passes 3 of the pool's 4");
    student_runs(top, 1, "grep -riw ada out/pool out/feedback/bob.txt");
    student_runs(top, 0,
                 "uirlab grade --week 1 --compiler \"$(command -v uirc)\" --tests out/pool");

    // Nothing is run again but the compiler that has changed.
    student_runs(
        top, 0,
        "ls -i out/private/results-*/*[0-9a-f].json > before && echo >> in/cy/compile && " POOL
        " --goal 100 && ls -i out/private/results-*/*[0-9a-f].json | grep -vFf before > new && "
        "[ $(wc -l < new) = 1 ]");
    assert_contains(rows(top, "out/pool.csv", 4), "ada,75,100\n");
}

static void unfair_tests_are_left_out_with_the_reason(void **state) {
    (void)state;
    const char *workspace = student_starts("--week 3");
    const char *tests = toolkit_path(workspace, "tests/week03");
    toolkit_write(workspace, "tests/last_week.uir", "not a program");
    toolkit_write(tests, "a.uir", sums);
    toolkit_write(tests, "cr.uir", "# Old\r%t = assert 1 1\r");
    toolkit_write(tests, "b_renamed.uir", "%x   = add 500 6 # again\n\n%y = assert %x 506");
    toolkit_write(tests, "rejected_reads.uir", "%b = buffer 1 slot=0 dtype=i32 url=../secret\n");
    toolkit_write(tests, "render/kernel.uir", "%b = buffer [] slot=0 dtype=f32\n%r = load %b\n");
    toolkit_write(tests, "simplify/no_call.uir", shifts);
    toolkit_write(tests, "z_one_too_many.uir", misses);
    student_runs(
        tests, 0,
        "sed 's/%/%my_/g' \"$COURSE\"/tests/week02*/render/cast_f32_to_i32.uir > copy.uir && "
        "head -c 70000 /dev/zero | tr '\\0' ' ' > large.uir && printf 'a\\0b' > nul.uir");
    const char *said = student_runs(workspace, 1, "uirlab pool --check --most 3");
    static const char *const wanted[] = {
        "valid    tests/week03/a.uir",
        "valid    tests/week03/render/kernel.uir",
        "a copy of tests/week03/a.uir",
        "a copy of one of the course's",
        "larger than 64 KiB",
        "not plain text",
        "in place of url=",
        "the reference does not pass it",
        "only the first 3 count",
        "2 of your 10 tests",
        "CR alone",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(wanted); index++) {
        assert_contains(said, wanted[index]);
    }
}

static void compilers_are_confined_and_other_files_are_safe(void **state) {
    (void)state;
    const char *top = made_up_class();
    g_autofree char *flaw =
        g_strdup_printf("cat '%s/in/ada/tests/floors.uir' >&2; touch '%s/mark'; exit 9", top, top);
    add_compiler(toolkit_path(top, "in"), "cy", flaw);
    student_runs(top, 0, "uirlab pool in --week 1 --out out --bug-points 0 && test ! -e mark");
    assert_lacks(student_runs(top, 0, "cat out/feedback/cy.txt"), "Ada Example");
    assert_contains(rows(top, "out/pool.csv", 4), "ada,50,50\n");
    assert_contains(student_runs(top, 2, "uirlab pool in -w 1 -o in/cy/tests"),
                    "would be replaced");
    assert_contains(student_runs(top, 2, "uirlab class in -w 1 -o out"), "from `uirlab pool`");
    assert_contains(student_runs(top, 2, "uirlab pool in -w 1 -o out --bug x"), "no planted bug");
}

static void a_policy_adds_the_points_to_the_gradebook(void **state) {
    (void)state;
    const char *top = made_up_class();
    toolkit_write(top, "policy.json",
                  "{\"format\": 1, \"weights\": {\"run\": 0, \"simplify\": 10},"
                  " \"student_tests\": {\"bug_points\": 0, \"class_points\": 30}}");
    student_runs(top, 0, "rm -r in/cy in/=dee && uirlab class in -w 1 -o out --policy policy.json");
    assert_string_equal(rows(top, "out/grades.csv", 5), "ada,30,40,graded\nbob,30,40,graded\n");
    assert_contains(student_runs(top, 0, "cat out/feedback/ada/feedback.txt"), "classmates: 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tests_earn_by_what_they_catch),
        cmocka_unit_test(unfair_tests_are_left_out_with_the_reason),
        cmocka_unit_test(compilers_are_confined_and_other_files_are_safe),
        cmocka_unit_test(a_policy_adds_the_points_to_the_gradebook),
    };
    return classroom_can_confine() ? cmocka_run_group_tests(tests, NULL, NULL) : 0;
}
