// Exercise 2.9: ops on integers in C.
#include "native.h"

Exercise test_2_09;

static const char *const integer_ops[] = {"add", "mul", "max", "xor", "cmplt", "div", "mod", "shl"};

static void try_all(Native *native, int op_count, const char *const *operands, int count) {
    for (int i = 0; i < op_count * count; i++) {
        native_try(native, text_format(native->fixture->arena, "%s %s", integer_ops[i / count],
                                       operands[i % count]));
    }
}

static void computes_any_values(void **state) {
    Native native = native_new(*state, 2);
    native_variable(&native, "%x", DTYPE_I32, INTERVAL_FULL);
    native_variable(&native, "%y", DTYPE_I32, INTERVAL_FULL);
    const char *integers[] = {"%x %y", "%x 0", "%x -1", "%x 3", "%x 40", "%x -2147483648", "-5 %y"};
    try_all(&native, COUNT_OF(integer_ops), integers, COUNT_OF(integers));

    native_variable(&native, "%p", DTYPE_BOOL, (Interval){0, 1});
    native_variable(&native, "%q", DTYPE_BOOL, (Interval){0, 1});
    const char *bools[] = {"%p %q", "%p true"};
    try_all(&native, COUNT_OF(integer_ops) - 3, bools, COUNT_OF(bools)); // all but div, mod and shl
    native_finish(&native);
}

// Bounds may allow simpler C, but only just so far.
static void is_right_within_narrow_bounds(void **state) {
    Native native = native_new(*state, 2);
    native_variable(&native, "%from_0", DTYPE_I32, (Interval){0, 5});
    native_variable(&native, "%from_1", DTYPE_I32, (Interval){1, 32});
    native_variable(&native, "%from_minus_1", DTYPE_I32, (Interval){-1, 5});
    native_variable(&native, "%huge", DTYPE_I32, (Interval){INT32_MAX - 1, INT32_MAX});
    const char *pairs[] = {"%from_0 %from_1",       "%from_1 %from_0", "%from_minus_1 %from_1",
                           "%from_0 %from_minus_1", "%from_minus_1 2", "%huge %from_0"};
    try_all(&native, COUNT_OF(integer_ops), pairs, COUNT_OF(pairs));
    native_finish(&native);
}

int test_2_09(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computes_any_values),
        cmocka_unit_test(is_right_within_narrow_bounds),
    };
    return RUN_TESTS(tests);
}
