// Exercise 6.6: the gradients of the other ALU ops.
#include "backward.h"

Exercise test_6_06;

enum { COUNT = 200 };

static float through_recip(float x, float y) {
    (void)x;
    return (y * y) * -1.0f;
}

static float through_sqrt(float x, float y) {
    (void)x;
    return (1.0f / y) * 0.5f;
}

static float through_exp2(float x, float y) {
    (void)x;
    return y * 0.6931472f;
}

static float through_log2(float x, float y) {
    (void)y;
    return (1.0f / x) * 1.442695f;
}

static void check_slope(Arena *arena, GradientRule *rule, const char *op, const char *formula,
                        float (*slope)(float x, float y)) {
    const char *sources[] = {"2.5", "[0.0 -0.0 inf 1e-30 1e30]", VALUE("2 100")};
    for (int i = 0; i < COUNT_OF(sources); i++) {
        Backward backward =
            backward_apply(arena, rule, text_format(arena, "%s %s", op, sources[i]), 0, NULL);
        Meaning *meaning = &backward.meaning;
        const float *x = meaning_floats(meaning, backward.node->sources[0]);
        const float *y = meaning_floats(meaning, backward.node);
        const float *g = meaning_floats(meaning, backward.g);
        float expected[COUNT];
        for (int k = 0; k < shape_size(backward.node->type.shape); k++) {
            expected[k] = g[k] * slope(x[k], y[k]);
        }
        backward_check_g_is_first(&backward);
        meaning->what =
            text_format(arena, "%s\nmust be %s, to the last bit", meaning->what, formula);
        meaning_check_floats(meaning, backward.result, expected);
    }
}

static void follows_the_formulas(void **state) {
    check_slope(*state, gradient_recip, "recip", "g * ((y * y) * -1.0)", through_recip);
    check_slope(*state, gradient_sqrt, "sqrt", "g * (recip y * 0.5)", through_sqrt);
    check_slope(*state, gradient_exp2, "exp2", "g * (y * 0.6931472)", through_exp2);
    check_slope(*state, gradient_log2, "log2", "g * (recip x * 1.442695)", through_log2);
}

static void max_splits_a_tie(void **state) {
    const char *text = "max [1.0 5.0 3.0 0.0 nan 1.0] [2.0 4.0 3.0 -0.0 1.0 2.0]";
    const char *g = "[-2.0 4.0 6.0 8.0 10.0 inf]";
    backward_check(*state, gradient_max, text, 0, g, "[0.0 4.0 3.0 4.0 5.0 0.0]");
    backward_check(*state, gradient_max, text, 1, g, "[-2.0 0.0 3.0 4.0 5.0 inf]");
    backward_check(*state, gradient_max, "max 2.0 2.0", 1, "3.0", "1.5");
}

static void where_passes_to_the_chosen_side(void **state) {
    const char *text = "where [true false true false] [1.0 2.0 3.0 4.0] (expand 9.0 4)";
    const char *g = "[-5.0 -6.0 inf nan]";
    backward_check(*state, gradient_where, text, 1, g, "[-5.0 0.0 inf 0.0]");
    backward_check(*state, gradient_where, text, 2, g, "[0.0 -6.0 0.0 nan]");
    backward_check(*state, gradient_where, "where true 2.0 2.0", 2, "3.0", "0.0");
}

// The 0.5 in the rule for sqrt is not the program's, and y is the node itself.
static void second_derivatives_work(void **state) {
    backward_check_program(
        *state, "%x = 0.5\n%root = gradient (gradient (sqrt (mul %x 8.0)) %x) %x", "-2.0");
    backward_check_program(*state, "%x = -1.0\n%root = gradient (gradient (recip %x) %x) %x",
                           "-2.0");
}

int test_6_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_the_formulas),
        cmocka_unit_test(max_splits_a_tie),
        cmocka_unit_test(where_passes_to_the_chosen_side),
        cmocka_unit_test(second_derivatives_work),
    };
    return RUN_TESTS(tests);
}
