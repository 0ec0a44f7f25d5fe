// Exercise 3.8: how often each step runs.
#include "samples.h"

Exercise test_3_08;

static void check(const Sample *sample, const char *name, int64_t expected) {
    const int64_t *turns = nest_turns(sample->fixture->arena, &sample->nest);
    check_number(turns[sample_position(sample, name)], expected, "%s\nthe turns of %s",
                 sample->source, name);
}

static void multiplies_the_loops_around_a_step(void **state) {
    Sample sample = sample_placed(*state, sample_nested);
    check(&sample, "%once", 1);
    check(&sample, "%i", 2);
    check(&sample, "%of_i", 2);
    check(&sample, "%store", 6);
    check(&sample, "%j", 6);
    check(&sample, "%of_j", 6);
    check(&sample, "%end_j", 2);
    check(&sample, "%end_i", 1);
}

static void leaves_out_other_loops(void **state) {
    Sample sample = sample_placed(*state, sample_skipping);
    check(&sample, "%k", 10);
    check(&sample, "%free", 7);
    check(&sample, "%store", 6);
}

static void stops_at_the_largest_count(void **state) {
    Sample sample = sample_placed(
        *state, "%i = range 2147483647 slot=0\n%j = range 2147483647 slot=1\n%k = range 5 slot=2\n"
                "%root = end (store (alloc 3 slot=0 dtype=i32) [%i %j %k]) %k %j %i");
    check(&sample, "%j", (int64_t)INT32_MAX * INT32_MAX);
    check(&sample, "%k", INT64_MAX);
}

int test_3_08(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(multiplies_the_loops_around_a_step),
        cmocka_unit_test(leaves_out_other_loops),
        cmocka_unit_test(stops_at_the_largest_count),
    };
    return RUN_TESTS(tests);
}
