// Exercise 6.9: the gradients of the three reduces.
#include "backward.h"

Exercise test_6_09;

static void a_sum_repeats_g(void **state) {
    GradientRule *rule = gradient_reduce_add;
    backward_check(*state, rule, "reduce " VALUE("3") " op=add pop=1", 0, "7.0", "[7.0 7.0 7.0]");
    backward_check(*state, rule, "reduce " VALUE("2 3") " op=add outer=1 pop=1", 0, "[7.0 -0.0]",
                   "[[7.0 7.0 7.0] [-0.0 -0.0 -0.0]]");
}

static void a_maximum_shares_g_among_its_ties(void **state) {
    GradientRule *rule = gradient_reduce_max;
    backward_check(*state, rule, "reduce [1.0 5.0 2.0] op=max pop=1", 0, "-inf", "[0.0 -inf 0.0]");
    backward_check(*state, rule, "reduce [[5.0 1.0 5.0] [1.0 2.0 3.0]] op=max outer=1 pop=1", 0,
                   "[-6.0 8.0]", "[[-3.0 0.0 -3.0] [0.0 0.0 8.0]]");
    backward_check(*state, rule, "reduce [0.0 -0.0] op=max pop=1", 0, "6.0", "[3.0 3.0]");
    backward_check(*state, rule, "reduce [1.0 nan] op=max pop=1", 0, "6.0", "[3.0 3.0]");
    // 5 * (1 / 3) is not 5 / 3.
    backward_check(*state, rule, "reduce [2.0 2.0 2.0] op=max pop=1", 0, "5.0",
                   "expand (mul 5.0 (recip 3.0)) 3");
}

static void a_product_is_right_at_zeros(void **state) {
    GradientRule *rule = gradient_reduce_mul;
    backward_check(*state, rule, "reduce [2.0 4.0 8.0] op=mul pop=1", 0, "3.0", "[96.0 48.0 24.0]");
    backward_check(*state, rule, "reduce [2.0 0.0 8.0] op=mul pop=1", 0, "3.0", "[0.0 48.0 0.0]");
    backward_check(*state, rule, "reduce [2.0 -0.0 8.0] op=mul pop=1", 0, "3.0",
                   "[-0.0 48.0 -0.0]");
    backward_check(*state, rule, "reduce [0.0 4.0 0.0] op=mul pop=1", 0, "3.0", "[0.0 0.0 0.0]");
    backward_check(*state, rule, "reduce [0.0] op=mul pop=1", 0, "3.0", "[3.0]");
    backward_check(*state, rule, "reduce [[0.0 0.0 2.0] [5.0 0.0 4.0]] op=mul pop=1", 0,
                   "[1.0 2.0 3.0]", "[[5.0 0.0 12.0] [0.0 0.0 6.0]]");
}

// The awkward numbers hold no zero.
static void check_axes(Arena *arena, GradientRule *rule, const char *op, int outer, int pop) {
    enum { COUNT = 2 * 3 * 2 * 2 };
    const char *text =
        text_format(arena, "reduce " VALUE("2 3 2 2") " op=%s outer=%d pop=%d", op, outer, pop);
    Backward backward = backward_apply(arena, rule, text, 0, NULL);
    const Node *source = backward.node->sources[0];
    const float *x = meaning_floats(&backward.meaning, source);
    const float *y = meaning_floats(&backward.meaning, backward.node);
    const float *g = meaning_floats(&backward.meaning, backward.g);
    int64_t inner = shape_size(shape_drop(source->type.shape, outer + pop));
    int64_t span = shape_size(shape_drop(source->type.shape, outer));
    float expected[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int64_t k = i / span * inner + i % inner;
        expected[i] = rule == gradient_reduce_mul                  ? g[k] * (y[k] * (1.0f / x[i]))
                      : rule == gradient_reduce_max && x[i] < y[k] ? 0.0f
                                                                   : g[k];
    }
    meaning_check_floats(&backward.meaning, backward.result, expected);
}

static void any_axes_may_be_folded(void **state) {
    for (int outer = 0; outer <= 4; outer++) {
        for (int pop = 0; outer + pop <= 4; pop++) {
            check_axes(*state, gradient_reduce_add, "add", outer, pop);
            check_axes(*state, gradient_reduce_max, "max", outer, pop);
            check_axes(*state, gradient_reduce_mul, "mul", outer, pop);
        }
    }
}

static void whole_programs_have_gradients(void **state) {
    backward_check_program(*state,
                           "%w = buffer 2 slot=0 dtype=f32 data=[1.0 2.0]\n"
                           "%y = reduce (mul [[1.0 2.0] [3.0 4.0]] %w) op=add outer=1 pop=1\n"
                           "%root = gradient (reduce (mul %y %y) op=add pop=1) %w",
                           "[76.0 108.0]");
}

int test_6_09(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sum_repeats_g),
        cmocka_unit_test(a_maximum_shares_g_among_its_ties),
        cmocka_unit_test(a_product_is_right_at_zeros),
        cmocka_unit_test(any_axes_may_be_folded),
        cmocka_unit_test(whole_programs_have_gradients),
    };
    return RUN_TESTS(tests);
}
