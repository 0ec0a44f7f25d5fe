// Exercise 6.8: the gradients of stack, index and gather.
#include "backward.h"

Exercise test_6_08;

static void a_stack_passes_each_source_its_row(void **state) {
    const char *text = "[[0.0 0.0] [1.0 1.0] [0.0 0.0]]", *g = "[[1.0 2.0] [3.0 4.0] [5.0 6.0]]";
    backward_check(*state, gradient_stack, text, 0, g, "[1.0 2.0]");
    backward_check(*state, gradient_stack, text, 1, g, "[3.0 4.0]");
    backward_check(*state, gradient_stack, text, 2, g, "[5.0 6.0]");
    backward_check(*state, gradient_stack, "[0.0 1.0]", 1, "[7.0 8.0]", "8.0");
}

static void an_index_puts_g_among_zeros(void **state) {
    GradientRule *rule = gradient_index;
    backward_check(*state, rule, "index " VALUE("3") " 1", 0, "-inf", "[0.0 -inf 0.0]");
    backward_check(*state, rule, "index " VALUE("3 2") " " UNKNOWN(2, 3), 0, "[7.0 -0.0]",
                   "[[0.0 0.0] [0.0 0.0] [7.0 -0.0]]");
    backward_check(*state, rule, "index " MEMORY("2 3") " 1 2", 0, "7.0",
                   "[[0.0 0.0 0.0] [0.0 0.0 7.0]]");
    backward_check(*state, rule, "index " VALUE("2 2 2") " 0 1", 0, "[7.0 8.0]",
                   "[[[0.0 0.0] [7.0 8.0]] [[0.0 0.0] [0.0 0.0]]]");
}

static void a_gather_adds_up_each_row(void **state) {
    GradientRule *rule = gradient_gather;
    backward_check(*state, rule, "gather " VALUE("4") " [2 0 2]", 0, "[1.0 2.0 4.0]",
                   "[2.0 0.0 5.0 0.0]");
    backward_check(*state, rule, "gather " VALUE("3 2") " [[2] [0] [2] [2]]", 0,
                   "[[[1.0 2.0]] [[3.0 4.0]] [[5.0 6.0]] [[7.0 8.0]]]",
                   "[[3.0 4.0] [0.0 0.0] [13.0 16.0]]");
    backward_check(*state, rule, "gather " VALUE("2 1 3") " [1]", 0, "[[[1.0 2.0 3.0]]]",
                   "[[[0.0 0.0 0.0]] [[1.0 2.0 3.0]]]");
    backward_check(*state, rule, "gather " VALUE("3 2") " " UNKNOWN(1, 3), 0, "[7.0 8.0]",
                   "[[0.0 0.0] [7.0 8.0] [0.0 0.0]]");
}

static void a_gather_keeps_the_bits_of_its_formula(void **state) {
    GradientRule *rule = gradient_gather;
    backward_check(*state, rule, "gather " VALUE("3") " [0 1]", 0, "[inf -0.0]", "[inf 0.0 0.0]");
    backward_check(*state, rule, "gather " VALUE("1") " [[0 0] [0 0]]", 0,
                   "[[16777216.0 1.0] [-16777216.0 1.0]]", "[1.0]");
}

// Only now can one node pass three different things to x.
static void the_sweep_takes_sources_from_the_left(void **state) {
    backward_check_program(*state,
                           "%x = 3.0\n%y = mul [%x %x %x] [1.0 16777216.0 -16777216.0]\n"
                           "%root = gradient (add (add (index %y 0) (index %y 1)) (index %y 2)) %x",
                           "0.0");
}

int test_6_08(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_passes_each_source_its_row),
        cmocka_unit_test(an_index_puts_g_among_zeros),
        cmocka_unit_test(a_gather_adds_up_each_row),
        cmocka_unit_test(a_gather_keeps_the_bits_of_its_formula),
        cmocka_unit_test(the_sweep_takes_sources_from_the_left),
    };
    return RUN_TESTS(tests);
}
