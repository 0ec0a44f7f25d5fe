// Exercise 5.4: where the elements of a permute and a shrink come from.
#include "bench.h"

Exercise test_5_04;

static void locates_through_a_permute(void **state) {
    const Case cases[] = {
        {"permute [[1 2 3] [4 5 6]] [1 0]", "[[1 4] [2 5] [3 6]]"},
        {"permute [[1 2 3] [4 5 6]] [0 1]", "[[1 2 3] [4 5 6]]"},
        {"permute " CUBE " [1 2 0]", "[[[1 7] [2 8]] [[3 9] [4 10]] [[5 11] [6 12]]]"},
        {"permute " CUBE " [2 0 1]", "[[[1 3 5] [7 9 11]] [[2 4 6] [8 10 12]]]"},
        {"permute 7 []", "7"},
        // Both sides are asked at the same indices, so a rule must not change those it is given.
        {"add (permute [[1 2] [3 4]] [1 0]) [[10 20] [30 40]]", "[[11 23] [32 44]]"},
    };
    bench_check_elements(*state, 5, cases, COUNT_OF(cases));
}

static void locates_through_a_shrink(void **state) {
    const Case cases[] = {
        {"shrink " CUBE " [1 1 0] [1 2 2]", "[[[9 10] [11 12]]]"},
        {"shrink " CUBE " [0 " UNKNOWN(2, 3) " 1] [2 1 1]", "[[[6]] [[12]]]"},
        {"shrink [1 2 3 4] 1 2", "[2 3]"},
        {"shrink [1 2 3 4] " UNKNOWN(2, 3) " 2", "[3 4]"},
        {"shrink 7 [] []", "7"},
        {"load (shrink (buffer [2 2] slot=0 dtype=i32 data=[1 2 3 4]) [0 1] [2 1])", "[[2] [4]]"},
        {"add (shrink [1 2 3] 1 2) [10 20]", "[12 23]"},
    };
    bench_check_elements(*state, 5, cases, COUNT_OF(cases));
}

int test_5_04(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(locates_through_a_permute),
        cmocka_unit_test(locates_through_a_shrink),
    };
    return RUN_TESTS(tests);
}
