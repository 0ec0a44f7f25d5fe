// Exercise 10.8: skipping a fold's idle turns.
#include "yard.h"

Exercise test_10_08;

static void fences_the_turns_that_matter(void **state) {
    static const StoreCase cases[] = {
        {DTYPE_F32, "(add old (where (cmplt j p) x 0.0))", {0, 9}},
        {DTYPE_F32, "(add (where (cmplt j p) 0.0 x) old)", {10, 63}},
        {DTYPE_F32, "(max old (where (cmplt j p) -inf (where (cmplt j 14) x -inf)))", {10, 13}},
        {DTYPE_F32, "(mul old (where (cmplt j p) x 1.0))", {0, 9}},
        {DTYPE_I32, "(add old (where (cmplt j p) q 0))", {0, 9}},
        {DTYPE_F32, "(max old (where (cmplt j p) x 0.0))", {0, 63}},
        {DTYPE_F32, "(add next (where (cmplt j p) x 0.0))", {0, 63}},
        {DTYPE_F32, "(add old (where (cmplt j p) x old))", {0, 63}},
        {DTYPE_I32, "(div old (where (cmplt j p) q -2147483648))", {0, 63}},
        {DTYPE_BOOL, "(mul old (where (cmplt j p) true false))", {0, 63}},
        {DTYPE_F32, "x", {0, 63}},
    };
    yard_check_stores(*state, idle_fence_fold, cases, COUNT_OF(cases));
}

int test_10_08(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fences_the_turns_that_matter),
    };
    return RUN_TESTS(tests);
}
