// Exercise 3.4: the open ranges of a step.
#include <string.h>

#include "samples.h"

Exercise test_3_04;

// `expected` lists the ranges in the order in which they were written.
static void check(const Sample *sample, const char *name, const char *expected) {
    RangeSet open = sample->nest.open[sample_position(sample, name)];
    Text got = text_new(sample->fixture->arena);
    for (int i = 0; i < open.count; i++) {
        text_print(&got, "%s%s", i > 0 ? " " : "", sample_show(sample, open.positions[i]));
    }
    CHECK(strcmp(got.data, expected) == 0, "%s\nthe ranges open at %s: expected {%s}, got {%s}",
          sample->source, name, expected, got.data);
}

static void a_step_has_the_ranges_of_its_inputs(void **state) {
    Sample sample = sample_open(*state, sample_nested);
    check(&sample, "%j", "%j");
    check(&sample, "%once", "");
    check(&sample, "%of_i", "%i");
    check(&sample, "%both", "%j %i");
    check(&sample, "%store", "%j %i");
}

static void an_end_closes_one_range(void **state) {
    Sample sample = sample_open(*state, sample_skipping);
    check(&sample, "%end_k", "%i");
    check(&sample, "%end_free", "");
    check(&sample, "%store", "%i %j");
    check(&sample, "%end_j", "%i");
    check(&sample, "%end_i", "");
}

static void every_input_counts_but_no_body(void **state) {
    Sample sample =
        sample_open(*state, "%i = range 2 slot=0\n%j = range 2 slot=1\n%k = range 2 slot=2\n"
                            "%wait = after 1 %k\n"
                            "%call = call %j 1 2 3 %i\n"
                            "%root = add %wait %call");
    check(&sample, "%wait", "%k");
    check(&sample, "%call", "%i");
    check(&sample, "%root", "%i %k");
}

int test_3_04(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_has_the_ranges_of_its_inputs),
        cmocka_unit_test(an_end_closes_one_range),
        cmocka_unit_test(every_input_counts_but_no_body),
    };
    return RUN_TESTS(tests);
}
