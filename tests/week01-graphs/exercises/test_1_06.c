// Exercise 1.6: integer arithmetic.
#include <inttypes.h>

#include "integers.h"
#include "support.h"

Exercise test_1_06;

static void wraps_to_32_bits(void **state) {
    (void)state;
    const int64_t cases[][2] = {{0, 0},
                                {-1, -1},
                                {INT32_MAX, INT32_MAX},
                                {INT32_MIN, INT32_MIN},
                                {2147483648, INT32_MIN},
                                {-2147483649, INT32_MAX},
                                {4294967295, -1},
                                {0x123400000005, 5},
                                {INT64_MAX, -1},
                                {INT64_MIN, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_number(integer_wrap(cases[i][0]), cases[i][1], "integer_wrap(%" PRId64 ")",
                     cases[i][0]);
    }
}

static void divides_rounding_down(void **state) {
    (void)state;
    const struct {
        int32_t x, y;
        int64_t quotient, remainder;
    } cases[] = {{7, 2, 3, 1},
                 {-7, 2, -4, 1},
                 {7, -2, -4, -1},
                 {-7, -2, 3, -1},
                 {6, 3, 2, 0},
                 {-6, 3, -2, 0},
                 {6, -3, -2, 0},
                 {-6, -3, 2, 0},
                 {0, 5, 0, 0},
                 {0, -5, 0, 0},
                 {-1, 5, -1, 4},
                 {1, -5, -1, -4},
                 {7, 0, -1, 7},
                 {-7, 0, -1, -7},
                 {0, 0, -1, 0},
                 {INT32_MIN, -1, 2147483648, 0},
                 {INT32_MIN, INT32_MAX, -2, INT32_MAX - 1},
                 {INT32_MAX, INT32_MIN, -1, -1},
                 {INT32_MAX - 1, INT32_MAX, 0, INT32_MAX - 1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        int32_t x = cases[i].x, y = cases[i].y;
        check_number(integer_floor_divide(x, y), cases[i].quotient, "integer_floor_divide(%d, %d)",
                     x, y);
        check_number(integer_floor_modulo(x, y), cases[i].remainder, "integer_floor_modulo(%d, %d)",
                     x, y);
    }
}

#define NAMED(op) #op, op

static void applies_ops_to_integers(void **state) {
    (void)state;
    const struct {
        const char *name;
        Op op;
        int32_t values[2], result;
    } cases[] = {
        {NAMED(OP_ADD), {2, -5}, -3},
        {NAMED(OP_ADD), {INT32_MAX, 1}, INT32_MIN},
        {NAMED(OP_ADD), {INT32_MIN, INT32_MIN}, 0},
        {NAMED(OP_MUL), {-3, 4}, -12},
        {NAMED(OP_MUL), {65537, 65537}, 131073},
        {NAMED(OP_MUL), {INT32_MIN, -1}, INT32_MIN},
        {NAMED(OP_MAX), {-1, 1}, 1},
        {NAMED(OP_MAX), {INT32_MAX, INT32_MIN}, INT32_MAX},
        {NAMED(OP_DIV), {-7, 2}, -4},
        {NAMED(OP_DIV), {7, 0}, -1},
        {NAMED(OP_DIV), {INT32_MIN, -1}, INT32_MIN},
        {NAMED(OP_MOD), {-7, 2}, 1},
        {NAMED(OP_MOD), {7, 0}, 7},
        {NAMED(OP_MOD), {INT32_MIN, -1}, 0},
        {NAMED(OP_XOR), {12, 10}, 6},
        {NAMED(OP_XOR), {-1, 5}, -6},
        {NAMED(OP_SHL), {3, 4}, 48},
        {NAMED(OP_SHL), {-3, 1}, -6},
        {NAMED(OP_SHL), {3, 31}, INT32_MIN},
        {NAMED(OP_SHL), {3, 32}, 3},
        {NAMED(OP_SHL), {3, 33}, 6},
        {NAMED(OP_SHL), {1, -2}, 1 << 30},
        {NAMED(OP_SHL), {5, INT32_MIN}, 5},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const int32_t *values = cases[i].values;
        check_number(integer_apply(cases[i].op, DTYPE_I32, values), cases[i].result,
                     "%s on the i32s %d and %d", cases[i].name, values[0], values[1]);
    }
}

static void applies_ops_to_bools(void **state) {
    (void)state;
    const struct {
        const char *name;
        Op op;
        int32_t table[2][2];
    } rows[] = {{NAMED(OP_ADD), {{0, 1}, {1, 1}}},
                {NAMED(OP_MAX), {{0, 1}, {1, 1}}},
                {NAMED(OP_MUL), {{0, 0}, {0, 1}}},
                {NAMED(OP_XOR), {{0, 1}, {1, 0}}},
                {NAMED(OP_CMPLT), {{0, 1}, {0, 0}}}};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        for (int pair = 0; pair < 4; pair++) {
            int32_t x = pair / 2, y = pair % 2;
            check_number(integer_apply(rows[i].op, DTYPE_BOOL, (int32_t[]){x, y}),
                         rows[i].table[x][y], "%s on the bools %d and %d", rows[i].name, x, y);
        }
    }
}

static void compares_casts_and_chooses(void **state) {
    (void)state;
    check_number(integer_apply(OP_CMPLT, DTYPE_BOOL, (int32_t[]){INT32_MIN, 1}), 1,
                 "INT32_MIN < 1");
    check_number(integer_apply(OP_CMPLT, DTYPE_BOOL, (int32_t[]){2, 3}), 1, "2 < 3");
    check_number(integer_apply(OP_CMPLT, DTYPE_BOOL, (int32_t[]){3, 3}), 0, "3 < 3");
    check_number(integer_apply(OP_CAST, DTYPE_BOOL, (int32_t[]){-256}), 1, "-256 cast to bool");
    check_number(integer_apply(OP_CAST, DTYPE_BOOL, (int32_t[]){0}), 0, "0 cast to bool");
    check_number(integer_apply(OP_CAST, DTYPE_I32, (int32_t[]){-9}), -9, "-9 cast to i32");
    check_number(integer_apply(OP_WHERE, DTYPE_I32, (int32_t[]){1, 7, 8}), 7, "where true 7 8");
    check_number(integer_apply(OP_WHERE, DTYPE_I32, (int32_t[]){0, 7, 8}), 8, "where false 7 8");
}

int test_1_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wraps_to_32_bits),           cmocka_unit_test(divides_rounding_down),
        cmocka_unit_test(applies_ops_to_integers),    cmocka_unit_test(applies_ops_to_bools),
        cmocka_unit_test(compares_casts_and_chooses),
    };
    return RUN_TESTS(tests);
}
