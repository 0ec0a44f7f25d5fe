// Exercise 4.2: the types of expand, reduce and stage.
#include "typing.h"

Exercise test_4_02;

static void types_a_stage(void **state) {
    const Case cases[] = {
        {"stage 1", "i32"},
        {"stage [true false]", "bool[2]"},
        {"stage " VALUE("2 3"), "f32[2 3]"},
        {"stage " MEMORY("2"), NULL},
        {"stage " EFFECT, NULL},
        {"stage []", NULL},
    };
    typing_check(*state, 4, cases, COUNT_OF(cases));
}

static void types_an_expand(void **state) {
    const Case cases[] = {
        {"expand 1.0 4", "f32[4]"},
        {"expand true [2 3]", "bool[2 3]"},
        {"expand [1 2 3] [4 5]", "i32[4 5 3]"},
        {"expand [1] [4]", "i32[4 1]"},
        {"expand [1 2] []", "i32[2]"},
        {"expand 1 [2000000000 2000000000]", "i32[2000000000 2000000000]"},
        {"expand 1 0", NULL},
        {"expand 1 [2 -1]", NULL},
        {"expand 1 2.0", NULL},
        {"expand 1 (add 1 1)", NULL},
        {"expand " MEMORY("2") " 3", NULL},
        {"expand " EFFECT " 3", NULL},
        {"expand [] 3", NULL},
    };
    typing_check(*state, 4, cases, COUNT_OF(cases));
}

static void types_a_reduce(void **state) {
    const Case cases[] = {
        {"reduce [1 2 3] op=add pop=1", "i32"},
        {"reduce 1.0 op=max", "f32"},
        {"reduce " VALUE("2 3 4") " op=add pop=1", "f32[3 4]"},
        {"reduce " VALUE("2 3 4") " op=mul outer=1 pop=1", "f32[2 4]"},
        {"reduce " VALUE("2 3 4") " op=max outer=1 pop=2", "f32[2]"},
        {"reduce " VALUE("2 3 4 5 6") " op=add outer=2 pop=1", "f32[2 3 5 6]"},
        {"reduce " VALUE("2 3 4") " op=add outer=3", "f32[2 3 4]"},
        {"reduce " VALUE("2 3 4") " op=add pop=3", "f32"},
    };
    typing_check(*state, 4, cases, COUNT_OF(cases));
}

static void rejects_a_wrong_reduce(void **state) {
    const Case cases[] = {
        {"reduce [true false] op=max pop=1", NULL},
        {"reduce " MEMORY("2") " op=add pop=1", NULL},
        {"reduce " EFFECT " op=add", NULL},
        {"reduce [] op=add", NULL},
        {"reduce 1 op=add pop=1", NULL},
        {"reduce [1 2] op=add outer=2", NULL},
        {"reduce [1 2] op=add outer=1 pop=1", NULL},
        {"reduce [1 2] op=add outer=2147483647 pop=2147483647", NULL},
    };
    typing_check(*state, 4, cases, COUNT_OF(cases));
}

int test_4_02(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_a_stage),
        cmocka_unit_test(types_an_expand),
        cmocka_unit_test(types_a_reduce),
        cmocka_unit_test(rejects_a_wrong_reduce),
    };
    return RUN_TESTS(tests);
}
