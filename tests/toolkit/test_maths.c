// A sample of what tests/bench/maths.sh checks in full: exp2 and log2 against double precision.

#include "support/toolkit.h"

static void test_exp2_and_log2_are_within_2_ulp(void **state) {
    (void)state;
    g_autofree char *build = g_path_get_dirname(toolkit_uirc());
    Process process = RUN("bash", toolkit_course_path("tests/bench/maths.sh"), build, "1021");
    assert_exit(process, 0);
    assert_contains(process.out.bytes, "exp2: the worst of 4210688 inputs");
    assert_contains(process.out.bytes, "log2: the worst of 4210688 inputs");
    process_free(&process);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_exp2_and_log2_are_within_2_ulp)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
