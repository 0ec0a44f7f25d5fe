// Exercise 5.10: the types of the maths ops, and sqrt and bitcast in C.
#include <inttypes.h>
#include <math.h>

#include "floats.h"
#include "native.h"
#include "runtime.h"
#include "typing.h"

Exercise test_5_10;

static void types_the_four_ops(void **state) {
    const Case cases[] = {
        {"sqrt 4.0", "f32"},
        {"exp2 4.0", "f32"},
        {"log2 [1.0 2.0]", "f32[2]"},
        {"bitcast 1 dtype=f32", "f32"},
        {"bitcast [1.0 2.0] dtype=i32", "i32[2]"},
        {"sqrt 4", NULL},
        {"exp2 true", NULL},
        {"log2 [1 2]", NULL},
        {"sqrt " MEMORY(""), NULL},
        {"sqrt " EFFECT, NULL},
        {"bitcast 1 dtype=i32", NULL},
        {"bitcast 1.0 dtype=f32", NULL},
        {"bitcast 1.0 dtype=bool", NULL},
        {"bitcast 1 dtype=bool", NULL},
        {"bitcast true dtype=i32", NULL},
        {"bitcast true dtype=f32", NULL},
        {"bitcast " MEMORY("") " dtype=i32", NULL},
    };
    typing_check(*state, 5, cases, COUNT_OF(cases));
}

// Each direction is a program of its own, so each must ask for what it needs.
static void check_bitcast(Arena *arena, const char *text, Dtype from) {
    const int32_t samples[] = {0,          1,          INT32_MIN,  0x3f800000, -0x40400000,
                               0x7f7fffff, 0x7f800000, 0x7fc00000, 0x7f800001, -1};
    Native native = native_new(arena, 5);
    native_variable(&native, "%x", from, INTERVAL_FULL);
    const Node *node = fixture_read(native.fixture, text);
    fixture_check_verdict(text, node->fault, NULL);
    bool gives_bits = from == DTYPE_F32;
    const char *name = renderer_name(&native.renderer, node->sources[0], 'v');
    const char *expression = renderer_expression(&native.renderer, node);
    renderer_line(&native.renderer, "static %s try(%s %s) { return %s; }",
                  gives_bits ? "int32_t" : "float", gives_bits ? "float" : "int32_t", name,
                  expression);
    for (int i = 0; i < COUNT_OF(samples); i++) {
        uint32_t bits = (uint32_t)samples[i];
        const char *what = text_format(arena, "%s was rendered as %s\non the bits %08" PRIx32, text,
                                       expression, bits);
        bool is_nan = isnan(float_from_bits(samples[i]));
        native_expect(&native,
                      text_format(arena, "try(%s(0x%" PRIx32 "u))",
                                  gives_bits ? "as_float" : "(int32_t)", bits),
                      (Expectation){what, node->type.dtype, is_nan ? FLOAT_NAN_BITS : samples[i]});
    }
    native_finish(&native);
}

static void renders_a_bitcast(void **state) {
    check_bitcast(*state, "bitcast %x dtype=i32", DTYPE_F32);
    check_bitcast(*state, "bitcast %x dtype=f32", DTYPE_I32);
}

// This goes through the real runtime, whose flags decide whether a square root needs a library.
static void renders_a_square_root(void **state) {
    const char *source =
        "%x = buffer 9 slot=0 dtype=f32 data=[4.0 2.0 0.0 -0.0 -1.0 inf -inf nan 1e-45]\n"
        "%root = sqrt (load %x)\n"
        "%check = assert %root [0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0]";
    Compilation *compilation =
        compilation_new(*state, language_new(*state, 5), PURPOSE_RUN, slice_of(source));
    fixture_check_verdict(source, compilation_check(compilation), NULL);
    Results results = runtime_evaluate(compilation);
    for (int i = 0; i < results.buffers[0].count; i++) {
        float x = float_from_bits(results.buffers[0].elements[i]);
        int32_t expected = float_to_bits(sqrtf(x));
        CHECK(element_equals(DTYPE_F32, results.root[i], expected),
              "the C for sqrt of %g: expected %s, got %s", x,
              element_show(*state, DTYPE_F32, expected),
              element_show(*state, DTYPE_F32, results.root[i]));
    }
}

int test_5_10(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_the_four_ops),
        cmocka_unit_test(renders_a_bitcast),
        cmocka_unit_test(renders_a_square_root),
    };
    return RUN_TESTS(tests);
}
