// Exercise 3.6: the loop that each step runs in.
#include "samples.h"

Exercise test_3_06;

static void check(const Sample *sample, const char *name, const char *expected) {
    sample_check_step(sample, "loop_of", sample->nest.loop_of, name, expected);
}

static void the_innermost_open_range_decides(void **state) {
    Sample sample = sample_placed(*state, sample_nested);
    check(&sample, "%once", "NO_STEP");
    check(&sample, "%i", "%i");
    check(&sample, "%j", "%j");
    check(&sample, "%of_i", "%i");
    check(&sample, "%of_j", "%j");
    check(&sample, "%both", "%j");
    check(&sample, "%store", "%j");
    check(&sample, "%end_j", "%i");
    check(&sample, "%end_i", "NO_STEP");
}

static void sibling_loops_stay_apart(void **state) {
    Sample sample = sample_placed(*state, sample_siblings);
    check(&sample, "%store_j", "%j");
    check(&sample, "%store_k", "%k");
    check(&sample, "%end_j", "%i");
    check(&sample, "%end_k", "%i");
    check(&sample, "%group", "%i");
}

static void a_loop_is_inside_only_what_it_needs(void **state) {
    Sample sample = sample_placed(*state, sample_skipping);
    check(&sample, "%end_k", "%i");
    check(&sample, "%end_free", "NO_STEP");
    check(&sample, "%wait", "%i");
    check(&sample, "%store", "%j");
}

int test_3_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_innermost_open_range_decides),
        cmocka_unit_test(sibling_loops_stay_apart),
        cmocka_unit_test(a_loop_is_inside_only_what_it_needs),
    };
    return RUN_TESTS(tests);
}
