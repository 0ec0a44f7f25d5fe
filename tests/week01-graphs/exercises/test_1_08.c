// Exercise 1.8: the bounds of div, mod, xor and shl. They must be exactly the language's, even
// where tighter ones would be true.
#include "fixture.h"

Exercise test_1_08;

// Each case is x, y and the result.
static void check_cases(Arena *arena, Op op, Dtype dtype, const Interval (*cases)[3], int count) {
    for (int i = 0; i < count; i++) {
        fixture_check_bounds(arena, op, dtype, cases[i][0], cases[i][1], cases[i][2]);
    }
}

static void bounds_a_quotient(void **state) {
    const Interval cases[][3] = {
        {{5, 20}, {4, 4}, {1, 5}},
        {{-7, 7}, {2, 2}, {-4, 3}},
        {{5, 20}, {-4, -4}, {-5, -2}},
        {{5, 20}, {0, 0}, {-1, -1}},
        {{5, 20}, {2, 3}, FULL},
        {{0, 0}, {2, 3}, FULL},
        {FULL, {2, 2}, {INT32_MIN / 2, INT32_MAX / 2}},
        {{INT32_MIN, 0}, {-1, -1}, FULL},
        {{INT32_MIN, INT32_MIN}, {-1, -1}, FULL},
    };
    check_cases(*state, OP_DIV, DTYPE_I32, cases, COUNT_OF(cases));
}

static void bounds_a_remainder(void **state) {
    const Interval cases[][3] = {
        {{9, 11}, {8, 8}, {1, 3}},
        {{7, 8}, {8, 8}, {0, 7}},
        {{1, 10}, {8, 8}, {0, 7}},
        {{-3, -1}, {8, 8}, {5, 7}},
        {{-1, 1}, {8, 8}, {0, 7}},
        {{1, 3}, {-8, -8}, {-7, -5}},
        {{0, 3}, {-8, -8}, {-7, 0}},
        {{-3, 0}, {-8, -8}, {-3, 0}},
        {{-4, 9}, {0, 0}, {-4, 9}},
        {{0, 3}, {8, 9}, FULL},
        {FULL, {1, 1}, {0, 0}},
        {FULL, {-1, -1}, {0, 0}},
        {FULL, {INT32_MIN, INT32_MIN}, {INT32_MIN + 1, 0}},
    };
    check_cases(*state, OP_MOD, DTYPE_I32, cases, COUNT_OF(cases));
}

static void bounds_an_exclusive_or(void **state) {
    const Interval integers[][3] = {
        {{12, 12}, {10, 10}, {6, 6}},
        {{-1, -1}, {5, 5}, {-6, -6}},
        {{0, 1}, {0, 0}, FULL},
        {{4, 4}, {0, 1}, FULL},
    };
    check_cases(*state, OP_XOR, DTYPE_I32, integers, COUNT_OF(integers));
    const Interval bools[][3] = {
        {{1, 1}, {1, 1}, {0, 0}}, {{0, 0}, {1, 1}, {1, 1}}, {{0, 1}, {1, 1}, {0, 1}}};
    check_cases(*state, OP_XOR, DTYPE_BOOL, bools, COUNT_OF(bools));
}

static void bounds_a_shift(void **state) {
    const Interval cases[][3] = {
        {{1, 3}, {2, 2}, {4, 12}},
        {{1, 3}, {1, 4}, {2, 48}},
        {{-3, -1}, {1, 4}, {-48, -2}},
        {{-1, 2}, {0, 3}, {-8, 16}},
        {{1, 1}, {33, 34}, {2, 4}},
        {{1, 1}, {-31, -30}, {2, 4}},
        {{1, 1}, {0, 30}, {1, 1 << 30}},
        {{1, 1}, {31, 31}, FULL},
        {{1, 1}, {30, 33}, FULL},
        {{-1, -1}, {30, 33}, {INT32_MIN, -1}},
        {{-1, -1}, {1, 32}, {INT32_MIN, -1}},
        {{-1, -1}, {0, 31}, {INT32_MIN, -1}},
        {{-1, 0}, FULL, {INT32_MIN, 0}},
        {{0, 0}, FULL, {0, 0}},
        {{-1, -1}, {INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}},
        {FULL, FULL, FULL},
    };
    check_cases(*state, OP_SHL, DTYPE_I32, cases, COUNT_OF(cases));
}

int test_1_08(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_a_quotient),
        cmocka_unit_test(bounds_a_remainder),
        cmocka_unit_test(bounds_an_exclusive_or),
        cmocka_unit_test(bounds_a_shift),
    };
    return RUN_TESTS(tests);
}
