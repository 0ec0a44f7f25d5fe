// Exercise 5.6: the elements of pad, arange and gather.
#include "bench.h"

Exercise test_5_06;

static void an_arange_counts(void **state) {
    const Case cases[] = {
        {"arange 4", "[0 1 2 3]"},
        {"arange 1", "[0]"},
        {"reshape (arange 6) [2 3]", "[[0 1 2] [3 4 5]]"},
    };
    bench_check_elements(*state, 5, cases, COUNT_OF(cases));
}

static void a_gather_looks_rows_up(void **state) {
    const Case cases[] = {
        {"gather [10 20 30] [2 0 2 1]", "[30 10 30 20]"},
        {"gather [[1 2] [3 4] [5 6]] [2 0]", "[[5 6] [1 2]]"},
        {"gather [[1 2] [3 4] [5 6]] [[2] [1]]", "[[[5 6]] [[3 4]]]"},
        {"gather [[[1 2] [3 4]] [[5 6] [7 8]]] [1]", "[[[5 6] [7 8]]]"},
        {"gather [[1 2] [3 4]] " UNKNOWN(1, 2), "[3 4]"},
        {"gather [1.5 2.5] 1", "2.5"},
        {"gather (arange 9) (gather [8 7] [1 0])", "[7 8]"},
    };
    bench_check_elements(*state, 5, cases, COUNT_OF(cases));
}

// Running these also checks that no read is outside its array.
static void a_pad_surrounds_its_source_with_zeros(void **state) {
    const Case cases[] = {
        {"pad [1 2] 2 6", "[0 0 1 2 0 0]"},
        {"pad [1 2] [0] [3]", "[1 2 0]"},
        {"pad [1 2] 0 2", "[1 2]"},
        {"pad [7] 1 3", "[0 7 0]"},
        {"pad [[1 2 3] [4 5 6]] [1 2] [4 6]",
         "[[0 0 0 0 0 0] [0 0 1 2 3 0] [0 0 4 5 6 0] [0 0 0 0 0 0]]"},
        {"pad [1 2] " UNKNOWN(1, 3) " 4", "[0 1 2 0]"},
        {"pad [[1] [2]] [" UNKNOWN(1, 2) " 0] [3 2]", "[[0 0] [1 0] [2 0]]"},
        {"pad (pad [1 2] 1 3) 1 5", "[0 0 1 2 0]"},
        {"pad 7 [] []", "7"},
    };
    bench_check_elements(*state, 5, cases, COUNT_OF(cases));
}

static void the_border_is_zero_whatever_is_inside(void **state) {
    const Case cases[] = {
        {"pad [nan -0.0 -inf] 1 5", "[0.0 nan -0.0 -inf 0.0]"},
        {"pad [true true] 1 4", "[false true true false]"},
        {"pad (expand 5 2) 1 4", "[0 5 5 0]"},
        {"pad (recip [2.0 4.0]) 1 4", "[0.0 0.5 0.25 0.0]"},
        {"add (pad [1 2] 1 3) [10 20 30]", "[10 21 32]"},
    };
    bench_check_elements(*state, 5, cases, COUNT_OF(cases));
}

int test_5_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arange_counts),
        cmocka_unit_test(a_gather_looks_rows_up),
        cmocka_unit_test(a_pad_surrounds_its_source_with_zeros),
        cmocka_unit_test(the_border_is_zero_whatever_is_inside),
    };
    return RUN_TESTS(tests);
}
