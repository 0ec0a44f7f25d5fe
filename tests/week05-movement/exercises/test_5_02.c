// Exercise 5.2: the types, proofs and bounds of shrink and pad.
#include "proofs.h"

Exercise test_5_02;

static void types_a_shrink(void **state) {
    const Case cases[] = {
        {"shrink " VALUE("4 5") " [1 2] [2 3]", "f32[2 3]"},
        {"shrink " MEMORY("4 5") " [1 (add 1 1)] [2 3]", "f32[2 3] memory"},
        {"shrink [1 2 3] 1 2", "i32[2]"},
        {"shrink [1 2 3] [1] [2]", "i32[2]"},
        {"shrink true [] []", "bool"},
        {"shrink " VALUE("4 5") " [1 2] 2", NULL},
        {"shrink " VALUE("4 5") " [1 2] [2 3 1]", NULL},
        {"shrink " VALUE("4 5") " [1] [2 3]", NULL},
        {"shrink " VALUE("4 5") " [1 2] [2 0]", NULL},
        {"shrink " VALUE("4 5") " [1.0 2.0] [2 3]", NULL},
        {"shrink " VALUE("4 5") " (expand 1 2) [2 3]", NULL},
        {"shrink " EFFECT " [] []", NULL},
    };
    typing_check(*state, 5, cases, COUNT_OF(cases));
    const Node *view = fixture_read(fixture_new(*state, 5), cases[1].text);
    CHECK(view->type.memory == view->sources[0], "%s\nmust keep its source's `memory`",
          cases[1].text);
}

static void types_a_pad(void **state) {
    const Case cases[] = {
        {"pad " VALUE("2 3") " [1 2] [4 5]", "f32[4 5]"},
        {"pad [true false] 1 4", "bool[4]"},
        {"pad 1 [] []", "i32"},
        {"pad " MEMORY("2 3") " [1 2] [4 5]", NULL},
        {"pad " EFFECT " [] []", NULL},
        {"pad [1 2] [0] [4 5]", NULL},
        {"pad [1 2] [0 0] 4", NULL},
        {"pad [1 2] true 4", NULL},
        {"pad [1 2] 0 (add 2 2)", NULL},
    };
    typing_check(*state, 5, cases, COUNT_OF(cases));
}

static void proves_that_the_smaller_is_inside(void **state) {
    const struct {
        const char *offsets;
        bool is_valid;
    } cases[] = {
        {"0 0", true},
        {"1 6", true},
        {"2 6", false},
        {"1 7", false},
        {"-1 0", false},
        {"0 -1", false},
        {"0 2147483647", false},
        {"1 " BETWEEN(0, 6), true},
        {"1 " BETWEEN(0, 7), false},
        {BETWEEN(-1, 1) " 0", false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *offsets = cases[i].offsets;
        proofs_check(*state, text_format(*state, "shrink " VALUE("3 9") " [%s] [2 3]", offsets),
                     cases[i].is_valid);
        proofs_check(*state, text_format(*state, "pad " VALUE("2 3") " [%s] [3 9]", offsets),
                     cases[i].is_valid);
    }
    proofs_check(*state, "shrink [1 2 3] 0 3", true);
    proofs_check(*state, "shrink [1 2 3] 0 4", false);
    proofs_check(*state, "pad [1 2 3] 0 3", true);
    proofs_check(*state, "pad [1 2 3] 0 2", false);
    proofs_check(*state, "pad 1 [] []", true);
}

static void the_bounds_of_a_pad_hold_zero(void **state) {
    proofs_check_bounds(*state, "pad [3 5] 1 4", 0, 5);
    proofs_check_bounds(*state, "pad [-3 -5] 1 4", -5, 0);
    proofs_check_bounds(*state, "pad [-3 5] 1 4", -3, 5);
    proofs_check_bounds(*state, "pad [3 5] 0 2", 0, 5);
    proofs_check_bounds(*state, "pad [true true] 1 4", 0, 1);
}

int test_5_02(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_a_shrink),
        cmocka_unit_test(types_a_pad),
        cmocka_unit_test(proves_that_the_smaller_is_inside),
        cmocka_unit_test(the_bounds_of_a_pad_hold_zero),
    };
    return RUN_TESTS(tests);
}
