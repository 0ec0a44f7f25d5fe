// Exercise 3.5: matching each range with its end.
#include "samples.h"

Exercise test_3_05;

#define STORE "%i = range 2 slot=0\n%cell = alloc [] slot=0 dtype=i32\n%store = store %cell %i\n"

static void finds_each_end(void **state) {
    Sample sample = sample_open(*state, sample_skipping);
    fixture_check_verdict(sample.source, nest_match_ends(sample.fixture->graph, &sample.nest),
                          NULL);
    const char *cases[][2] = {{"%i", "%end_i"},       {"%j", "%end_j"},      {"%k", "%end_k"},
                              {"%free", "%end_free"}, {"%store", "NO_STEP"}, {"%end_i", "NO_STEP"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        sample_check_step(&sample, "end_of", sample.nest.end_of, cases[i][0], cases[i][1]);
    }
}

static void check_refused(Arena *arena, const char *source, const char *blamed) {
    Sample sample = sample_open(arena, source);
    fixture_check_verdict(source, nest_match_ends(sample.fixture->graph, &sample.nest),
                          fixture_read(sample.fixture, blamed));
}

static void an_end_needs_an_open_range(void **state) {
    check_refused(*state, STORE "%j = range 2 slot=1\n%bad = end %store %j\n%root = end %bad %i",
                  "%bad");
    check_refused(*state, STORE "%first = end %store %i\n%bad = end %first %i", "%bad");
}

static void a_range_is_ended_once(void **state) {
    check_refused(*state,
                  STORE "%first = end %store %i\n%bad = end (store (after %cell %first) %i) %i",
                  "%bad");
}

static void no_range_is_open_at_the_root(void **state) {
    check_refused(*state, STORE, "%i");
    check_refused(*state, STORE "%root = after %i (end %store %i)", "%i");
}

int test_3_05(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_each_end),
        cmocka_unit_test(an_end_needs_an_open_range),
        cmocka_unit_test(a_range_is_ended_once),
        cmocka_unit_test(no_range_is_open_at_the_root),
    };
    return RUN_TESTS(tests);
}
