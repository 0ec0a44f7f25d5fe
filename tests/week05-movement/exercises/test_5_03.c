// Exercise 5.3: the types, bounds and proofs of arange and gather.
#include "proofs.h"

Exercise test_5_03;

static void types_an_arange(void **state) {
    const Case cases[] = {
        {"arange 5", "i32[5]"},
        {"arange 1", "i32[1]"},
        {"arange 2147483647", "i32[2147483647]"},
        {"arange 0", NULL},
        {"arange -3", NULL},
        {"arange true", NULL},
        {"arange 4.0", NULL},
        {"arange [4]", NULL},
        {"arange []", NULL},
        {"arange (add 2 2)", NULL},
    };
    typing_check(*state, 5, cases, COUNT_OF(cases));
    proofs_check_bounds(*state, "arange 5", 0, 4);
    proofs_check_bounds(*state, "arange 1", 0, 0);
}

static void types_a_gather(void **state) {
    const Case cases[] = {
        {"gather [true false] [1 0 1]", "bool[3]"},
        {"gather [1.0 2.0] 1", "f32"},
        {"gather " VALUE("5 6 7") " [[0 1 2] [2 3 4]]", "f32[2 3 6 7]"},
        {"gather " VALUE("5 6") " 0", "f32[6]"},
        {"gather 1 [0]", NULL},
        {"gather [1 2] [true]", NULL},
        {"gather [1 2] [0.0]", NULL},
        {"gather [1 2] []", NULL},
        {"gather " MEMORY("5") " [0]", NULL},
        {"gather [1 2] (buffer 2 slot=0 dtype=i32)", NULL},
        {"gather " EFFECT " [0]", NULL},
    };
    typing_check(*state, 5, cases, COUNT_OF(cases));
}

static void proves_a_gather(void **state) {
    proofs_check(*state, "gather " VALUE("3 9") " [2 0 2]", true);
    proofs_check(*state, "gather " VALUE("3 9") " [0 3]", false);
    proofs_check(*state, "gather " VALUE("3 9") " [1 -1]", false);
    proofs_check(*state, "gather " VALUE("3 1") " (arange 3)", true);
    proofs_check(*state, "gather " VALUE("3 1") " (arange 4)", false);
    proofs_check(*state, "gather [1 2 3] " BETWEEN(0, 2), true);
    proofs_check(*state, "gather [1 2 3] (load (buffer 2 slot=0 dtype=i32))", false);
}

int test_5_03(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_an_arange),
        cmocka_unit_test(types_a_gather),
        cmocka_unit_test(proves_a_gather),
    };
    return RUN_TESTS(tests);
}
