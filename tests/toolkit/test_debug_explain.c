// `uirlab explain` on the course's planted bugs. Most programs here are small already, since
// shrinking is what takes the time.

#include "support/json_file.h"
#include "support/student.h"

// Values that a compiler cannot fold, but that show the fault whatever the random input is.
#define THREE "(where (load (buffer [] slot=0 dtype=bool)) 3.0 3.0000002)"
#define TENTH "(max (mul (load (buffer [] slot=0 dtype=f32)) 0.0) 0.1)"
#define NEGATIVE "(where (load (buffer [] slot=0 dtype=bool)) -9 -101)"

// Plants the bug in a new folder, which is returned.
static const char *plant(int week, const char *bug) {
    const char *folder = toolkit_folder();
    g_autofree char *command = g_strdup_printf("uirlab course plant %d %s .", week, bug);
    student_runs(folder, 0, command);
    return folder;
}

// `test` is a course test, unless there is a `program` to write under that name.
static const char *explain(const char *folder, int week, const char *test, const char *program,
                           int status) {
    if (program) {
        toolkit_write(folder, test, program);
    }
    g_autofree char *command = g_strdup_printf("uirlab explain %s --week %d", test, week);
    return student_runs(folder, status, command);
}

static void each_planted_cause_is_named(void **state) {
    (void)state;
    static const struct {
        const char *bug, *program, *cause;
    } cases[] = {
        // The first two give the same bits on this program: only a probe tells them apart.
        {"fused_multiply_add", "%r = add (mul " THREE " 0.1) -0.3", "a fused multiply-add."},
        {"double_precision", "%r = add (mul " THREE " 0.1) -0.3", "double precision."},
        {"regrouped_sum", "%r = add (add " TENTH " 1e7) -1e7", "a regrouped sum"},
        {"literal_is_a_double", "%r = add " TENTH " -0.1",
         "double precision, brought in by a literal"},
        {"lost_sign_of_zero", "%r = add (mul " THREE " -0.0) 0.0", "a lost sign of zero"},
        {"minus_zero_literal_is_zero", "%r = -0.0", "a lost sign of zero"},
        {"flushed_subnormal", "%r = 1e-41", "a flushed subnormal"},
        {"literal_printed_with_g", "%r = 1.0000001", "digits lost in printing"},
        {"truncating_division", "%r = div " NEGATIVE " 7", "truncating division"},
        {"unwritten_tail", "%r = load (buffer 12 slot=0 dtype=f32)", "an unwritten tail"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        const char *report =
            explain(plant(2, cases[index].bug), 2, "render/case.uir", cases[index].program, 1);
        g_autofree char *named = g_strconcat("Likely cause: ", cases[index].cause, NULL);
        assert_contains(report, named);
        assert_contains(report, "Reread ");
    }
}

static void a_cause_is_found_behind_a_verdict(void **state) {
    (void)state;
    const char *folder = plant(1, "truncating_division");
    const char *report = explain(folder, 1, "week01-graphs/run/div_rounds_down.uir", NULL, 1);
    assert_contains(report, "shrunk to");
    assert_contains(report, "Likely cause: truncating division");
    assert_contains(explain(folder, 1, "run/int_hex", NULL, 0), "nothing to explain");
}

static void other_bugs_get_no_cause(void **state) {
    (void)state;
    const char *report =
        explain(plant(2, "infinity_loses_its_sign"), 2, "render/case.uir", "%r = [1.5 -inf]", 1);
    assert_contains(report, "No known cause fits");
    assert_contains(report, "-inf");
    assert_lacks(report, "1.5");
}

// Truncation explains the answer to this one program, and to no other.
static void a_guess_that_a_probe_refutes_is_dropped(void **state) {
    (void)state;
    const char *folder = graded_submission("sed 's/div -7 2/add -4 1/' \"$2\" > \"$2.new\"\n"
                                           "mv \"$2.new\" \"$2\"\n" HONEST);
    const char *report = explain(folder, 1, "case.uir", "%a = div -7 2\n%t = assert %a -4\n", 1);
    assert_contains(report, "No known cause fits");
}

static void agreeing_with_everything_is_no_cause(void **state) {
    (void)state;
    const char *report = explain(graded_submission("exit 0"), 1, "mismatch_case.uir",
                                 "%a = div -7 2\n%t = assert %a -3\n", 1);
    assert_contains(report, "No known cause fits");
}

static void other_failures_get_their_own_answers(void **state) {
    (void)state;
    const char *unwritten = graded_submission("echo 'todo: exercise 1.3 (parse)' >&2; exit 4");
    const char *report = explain(unwritten, 1, "case.uir", MATCH_PROGRAM, 1);
    assert_contains(report, "a todo: exercise 1.3");
    assert_lacks(report, "Shrinking");

    const char *crashing = graded_submission("grep -q xor \"$2\" && kill -SEGV $$\n" HONEST);
    report =
        explain(crashing, 1, "case.uir", "%a = xor 1 2\n%b = mul %a 5\n%t = assert %b 15\n", 1);
    assert_contains(report, "debugger");
    assert_contains(report, "xor");
    assert_lacks(report, "mul");

    report = explain(plant(1, "integer_as_condition"), 1, "rejected_case.uir",
                     "%a = mul 2 3\n%b = where 1 %a 3\n%t = assert %b 6\n", 1);
    assert_contains(report, "where REJECTED is right");
    assert_contains(report, "No known cause fits");
    assert_lacks(report, "mul");
}

static void a_test_keeps_the_files_that_it_names(void **state) {
    (void)state;
    const char *program = "%b = buffer [] slot=0 dtype=i32 url=word\n"
                          "%t = assert (add (xor %b %b) (mul 2 3)) 6\n";
    const char *honest = graded_submission(HONEST);
    toolkit_write(honest, "word", "abcd");
    assert_contains(explain(honest, 6, "case.uir", program, 0), "nothing to explain");

    const char *crashing = graded_submission("grep -q xor \"$2\" && kill -SEGV $$\n" HONEST);
    toolkit_write(crashing, "word", "abcd");
    assert_lacks(explain(crashing, 6, "case.uir", program, 1), "mul");

    const char *fileless = graded_submission("grep -q url= \"$2\" && exit 9\n" HONEST);
    toolkit_write(fileless, "word", "abcd");
    assert_contains(explain(fileless, 6, "case.uir", program, 1), "without its files");
}

static void mistakes_of_use_are_named(void **state) {
    (void)state;
    const char *folder = graded_submission(HONEST);
    assert_contains(explain(folder, 1, "nonesuch", NULL, 2), "no file nonesuch.uir");
    assert_contains(explain(folder, 1, "case.uir", MISMATCH_PROGRAM, 2), "reference says MISMATCH");
    assert_contains(student_runs(folder, 2, "uirlab explain case.uir"), "--week");
    assert_contains(student_runs(folder, 2, "uirlab explain --week 1"), "say which test");
}

static void every_cause_has_its_lesson(void **state) {
    (void)state;
    g_autoptr(cJSON) file =
        json_file_read(toolkit_course_path("grader/debug/causes.json"), 1, NULL);
    const cJSON *causes = cJSON_GetObjectItem(file, "causes"), *cause;
    assert_true(cJSON_GetArraySize(causes) > 0);
    cJSON_ArrayForEach(cause, causes) {
        const char *page =
            toolkit_path(toolkit_course_path("lessons"), json_string(cause, "lesson"));
        assert_true(g_file_test(page, G_FILE_TEST_IS_REGULAR));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_planted_cause_is_named),
        cmocka_unit_test(a_cause_is_found_behind_a_verdict),
        cmocka_unit_test(other_bugs_get_no_cause),
        cmocka_unit_test(a_guess_that_a_probe_refutes_is_dropped),
        cmocka_unit_test(agreeing_with_everything_is_no_cause),
        cmocka_unit_test(other_failures_get_their_own_answers),
        cmocka_unit_test(a_test_keeps_the_files_that_it_names),
        cmocka_unit_test(mistakes_of_use_are_named),
        cmocka_unit_test(every_cause_has_its_lesson),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
