// Exercise 3.6: the loop that each step runs in, and how many are around it.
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

static void counts_the_loops_around_a_step(void **state) {
    Sample sample = sample_placed(*state, sample_nested);
    const struct {
        const char *name;
        int depth;
    } cases[] = {{"%once", 0},  {"%i", 1},     {"%j", 2},    {"%of_j", 2},
                 {"%store", 2}, {"%end_j", 1}, {"%end_i", 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_number(nest_depth(&sample.nest, sample_position(&sample, cases[i].name)),
                     cases[i].depth, "%s\nnest_depth of %s", sample.source, cases[i].name);
    }
}

// Each loop waits for the range of the next one out, so only two are open at any step.
static void stops_counting_past_the_limit(void **state) {
    enum { LOOPS = LOOP_DEPTH_LIMIT + 5 };
    Text source = text_new(*state);
    text_print(&source, "%%r0 = range 2 slot=0\n%%e0 = store (alloc [] slot=0 dtype=i32) %%r0\n");
    for (int i = 1; i < LOOPS; i++) {
        text_print(&source, "%%r%d = range 2 slot=%d\n", i, i);
        text_print(&source, "%%e%d = end (after %%e%d %%r%d) %%r%d\n", i, i - 1, i, i - 1);
    }
    text_print(&source, "%%root = end %%e%d %%r%d", LOOPS - 1, LOOPS - 1);
    Sample sample = sample_placed(*state, source.data);
    check_number(nest_depth(&sample.nest, sample_position(&sample, "%e0")), LOOP_DEPTH_LIMIT + 1,
                 "nest_depth of a step inside %d loops", LOOPS);
}

int test_3_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_innermost_open_range_decides),
        cmocka_unit_test(sibling_loops_stay_apart),
        cmocka_unit_test(a_loop_is_inside_only_what_it_needs),
        cmocka_unit_test(counts_the_loops_around_a_step),
        cmocka_unit_test(stops_counting_past_the_limit),
    };
    return RUN_TESTS(tests);
}
