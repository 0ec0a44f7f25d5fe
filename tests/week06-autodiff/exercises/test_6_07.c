// Exercise 6.7: the gradients of the movement ops.
#include "backward.h"

Exercise test_6_07;

#define GRID "[[1.0 2.0 3.0] [4.0 5.0 6.0]]"

static void an_expand_adds_up_its_copies(void **state) {
    GradientRule *rule = gradient_expand_axes;
    backward_check(*state, rule, "expand " VALUE("3") " 2", 0, GRID, "[5.0 7.0 9.0]");
    backward_check(*state, rule, "expand 0.0 [2 3]", 0, GRID, "21.0");
    backward_check(*state, rule, "expand " VALUE("2 3") " []", 0, GRID, GRID);
    // One sum over both axes, in row-major order and from 0.0.
    backward_check(*state, rule, "expand 0.0 [2 2]", 0, "[[16777216.0 1.0] [-16777216.0 1.0]]",
                   "1.0");
    backward_check(*state, rule, "expand 0.0 1", 0, "[-0.0]", "0.0");
}

static void a_reshape_is_undone(void **state) {
    backward_check(*state, gradient_reshape, "reshape " VALUE("3 2") " [2 3]", 0, GRID,
                   "[[1.0 2.0] [3.0 4.0] [5.0 6.0]]");
    backward_check(*state, gradient_reshape, "reshape " MEMORY("") " [1 1]", 0, "[[7.0]]", "7.0");
}

static void a_permute_is_undone(void **state) {
    backward_check(*state, gradient_permute, "permute " MEMORY("3 2") " [1 0]", 0, GRID,
                   "[[1.0 4.0] [2.0 5.0] [3.0 6.0]]");
    backward_check(*state, gradient_permute, "permute " VALUE("2 2 2") " [1 2 0]", 0,
                   "[[[1.0 2.0] [3.0 4.0]] [[5.0 6.0] [7.0 8.0]]]",
                   "[[[1.0 3.0] [5.0 7.0]] [[2.0 4.0] [6.0 8.0]]]");
    backward_check(*state, gradient_permute, "permute 1.0 []", 0, "7.0", "7.0");
}

static void a_shrink_becomes_a_pad(void **state) {
    backward_check(*state, gradient_shrink, "shrink " VALUE("2 4") " [1 " UNKNOWN(1, 3) "] [1 2]",
                   0, "[[7.0 8.0]]", "[[0.0 0.0 0.0 0.0] [0.0 7.0 8.0 0.0]]");
    backward_check(*state, gradient_shrink, "shrink " MEMORY("3") " 2 1", 0, "[7.0]",
                   "[0.0 0.0 7.0]");
}

static void a_pad_becomes_a_shrink(void **state) {
    backward_check(*state, gradient_pad, "pad " VALUE("1 2") " [" UNKNOWN(1, 2) " 1] [2 3]", 0,
                   GRID, "[[5.0 6.0]]");
    backward_check(*state, gradient_pad, "pad [0.0] 1 3", 0, "[7.0 8.0 9.0]", "[8.0]");
}

int test_6_07(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_expand_adds_up_its_copies), cmocka_unit_test(a_reshape_is_undone),
        cmocka_unit_test(a_permute_is_undone),          cmocka_unit_test(a_shrink_becomes_a_pad),
        cmocka_unit_test(a_pad_becomes_a_shrink),
    };
    return RUN_TESTS(tests);
}
