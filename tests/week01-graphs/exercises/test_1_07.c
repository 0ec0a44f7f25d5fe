// Exercise 1.7: bounds_fit, and the bounds of add, mul, max, cmplt and where.
#include "bounds.h"
#include "fixture.h"
#include "integers.h"

Exercise test_1_07;

static void fits_an_interval_to_its_dtype(void **state) {
    const struct {
        Interval exact, as_i32, as_bool;
    } cases[] = {
        {{0, 0}, {0, 0}, {0, 0}},
        {{0, 1}, {0, 1}, {0, 1}},
        {{1, 2}, {1, 2}, {1, 1}},
        {{-5, -1}, {-5, -1}, {1, 1}},
        {{-5, 0}, {-5, 0}, {0, 1}},
        {{-5, 5}, {-5, 5}, {0, 1}},
        {{1, INT32_MAX}, {1, INT32_MAX}, {1, 1}},
        {{INT32_MIN, -1}, {INT32_MIN, -1}, {1, 1}},
        {{1, 2147483648}, FULL, {0, 1}},
        {{-2147483649, -1}, FULL, {0, 1}},
        {{4294967296, 4294967296}, FULL, {0, 1}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Interval exact = cases[i].exact;
        const char *what = text_format(*state, "bounds_fit of [%lld, %lld] to",
                                       (long long)exact.low, (long long)exact.high);
        check_interval(text_format(*state, "%s i32", what), bounds_fit(DTYPE_I32, exact),
                       cases[i].as_i32);
        check_interval(text_format(*state, "%s bool", what), bounds_fit(DTYPE_BOOL, exact),
                       cases[i].as_bool);
    }
}

// For these ops, the rule gives just the least and the greatest result.
static void check_all_pairs(Arena *arena, Dtype dtype, const Interval *intervals, int count) {
    const Op ops[] = {OP_ADD, OP_MUL, OP_MAX, OP_CMPLT};
    for (int trial = 0; trial < COUNT_OF(ops) * count * count; trial++) {
        Op op = ops[trial / count / count];
        Interval x = intervals[trial / count % count], y = intervals[trial % count];
        Interval seen = {INT32_MAX, INT32_MIN};
        for (int32_t a = (int32_t)x.low; a <= x.high; a++) {
            for (int32_t b = (int32_t)y.low; b <= y.high; b++) {
                int32_t result =
                    integer_apply(op, op == OP_CMPLT ? DTYPE_BOOL : dtype, (int32_t[]){a, b});
                seen = interval_hull(seen, (Interval){result, result});
            }
        }
        fixture_check_bounds(arena, op, dtype, x, y, seen);
    }
}

static void bounds_small_integers(void **state) {
    const Interval intervals[] = {{1, 3}, {3, 7},   {4, 9},  {0, 0},
                                  {3, 3}, {-7, -2}, {-2, 5}, {-6, 1}};
    check_all_pairs(*state, DTYPE_I32, intervals, COUNT_OF(intervals));
}

static void bounds_bools(void **state) {
    const Interval intervals[] = {{0, 0}, {0, 1}, {1, 1}};
    check_all_pairs(*state, DTYPE_BOOL, intervals, COUNT_OF(intervals));
}

static void sees_overflow(void **state) {
    const struct {
        Op op;
        Interval x, y, expected;
    } cases[] = {
        {OP_ADD, {0, INT32_MAX - 1}, {1, 1}, {1, INT32_MAX}},
        {OP_ADD, {INT32_MAX, INT32_MAX}, {1, 1}, FULL},
        {OP_ADD, {INT32_MIN, 0}, {-1, 0}, FULL},
        {OP_MUL, {65536, 65536}, {65536, 65536}, FULL},
        {OP_MUL, {-65536, 0}, {0, 32768}, {INT32_MIN, 0}},
        {OP_MUL, FULL, FULL, FULL},
        {OP_MUL, FULL, {0, 0}, {0, 0}},
        {OP_MAX, FULL, {0, 0}, {0, INT32_MAX}},
        {OP_CMPLT, FULL, {INT32_MIN, INT32_MIN}, {0, 0}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_check_bounds(*state, cases[i].op, DTYPE_I32, cases[i].x, cases[i].y,
                             cases[i].expected);
    }
}

static void bounds_a_where(void **state) {
    Fixture *fixture = fixture_new(*state, 1);
    fixture_param(fixture, "%x", 1, 2);
    fixture_param(fixture, "%y", 7, 9);
    const struct {
        const char *text;
        Interval expected;
    } cases[] = {{"where true %x %y", {1, 2}},
                 {"where false %x %y", {7, 9}},
                 {"where (cmplt %x 2) %x %y", {1, 9}},
                 {"where (cmplt %x 2) %y %x", {1, 9}},
                 {"where (cmplt %x 3) %x %y", {1, 2}}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_interval(text_format(*state, "the bounds of %s, with %%x in [1, 2] and %%y in [7, 9]",
                                   cases[i].text),
                       fixture_read(fixture, cases[i].text)->bounds, cases[i].expected);
    }
}

int test_1_07(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fits_an_interval_to_its_dtype),
        cmocka_unit_test(bounds_small_integers),
        cmocka_unit_test(bounds_bools),
        cmocka_unit_test(sees_overflow),
        cmocka_unit_test(bounds_a_where),
    };
    return RUN_TESTS(tests);
}
