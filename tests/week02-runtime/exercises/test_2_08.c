// Exercise 2.8: literals in C.
#include "integers.h"
#include "native.h"
#include "render_c.h"

Exercise test_2_08;

static void try_literal(Native *native, Dtype dtype, int32_t value) {
    Arena *arena = native->fixture->arena;
    const char *literal = c_literal(arena, dtype, value);
    const char *name = text_format(arena, "literal%d", native->expectations.count);
    renderer_line(&native->renderer, "static const %s %s = %s;", c_type(dtype), name, literal);
    native_expect(native, name,
                  (Expectation){text_format(arena, "the value of %s in C", literal), dtype, value});

    // C's own `true` is an int.
    if (dtype != DTYPE_BOOL) {
        native_expect(native,
                      text_format(arena, "_Generic(%s, %s: 1, default: 0)", literal, c_type(dtype)),
                      (Expectation){text_format(arena, "whether the C type of %s is %s", literal,
                                                c_type(dtype)),
                                    DTYPE_BOOL, 1});
    }
    native_expect(
        native, text_format(arena, "_Generic((char)%s, char: 1, default: 0)", literal),
        (Expectation){text_format(arena,
                                  "whether %s is safe as an operand with no parentheses around it",
                                  literal),
                      DTYPE_BOOL, 1});
}

static void literals_have_exactly_their_value_and_type(void **state) {
    Native native = native_new(*state, 2);
    try_literal(&native, DTYPE_BOOL, 0);
    try_literal(&native, DTYPE_BOOL, 1);
    const int32_t integers[] = {0, 8, -1, INT32_MAX, INT32_MIN + 1, INT32_MIN};
    for (int i = 0; i < COUNT_OF(integers); i++) {
        try_literal(&native, DTYPE_I32, integers[i]);
    }
    const uint32_t floats[] = {0x3f800000, 0,          0x80000000, 0x3e99999a, 0xc0200000,
                               0x3f800001, 0x447a0001, 0x4b800001, 1,          0x007fffff,
                               0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000, 0xffc00001};
    for (int i = 0; i < COUNT_OF(floats); i++) {
        try_literal(&native, DTYPE_F32, integer_wrap(floats[i]));
    }
    for (uint64_t seed = 0; seed < 100; seed++) {
        try_literal(&native, DTYPE_F32, integer_wrap((uint32_t)hash_mix(seed, 1)));
    }
    native_finish(&native);
}

int test_2_08(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(literals_have_exactly_their_value_and_type),
    };
    return RUN_TESTS(tests);
}
