// Exercise 5.1: the types of reshape and permute.
#include "typing.h"

Exercise test_5_01;

static void types_a_reshape(void **state) {
    const Case cases[] = {
        {"reshape [1 2 3 4 5 6] [2 3]", "i32[2 3]"},
        {"reshape " VALUE("2 3") " 6", "f32[6]"},
        {"reshape true [1 1]", "bool[1 1]"},
        {"reshape [[1]] []", "i32"},
        {"reshape " MEMORY("2 3") " [3 2]", "f32[3 2] memory"},
        {"reshape (expand 1 [65536 65536]) [4 1073741824]", "i32[4 1073741824]"},
        {"reshape (expand 1 [65536 65536]) [131072 65536]", NULL},
        {"reshape [1 2 3] [2 2]", NULL},
        {"reshape [1 2 3] 2", NULL},
        {"reshape [1 2] []", NULL},
        {"reshape [1 2] [-1 -2]", NULL},
        {"reshape [1 2] (add 1 1)", NULL},
        {"reshape " EFFECT " []", NULL},
        {"reshape [] 1", NULL},
    };
    typing_check(*state, 5, cases, COUNT_OF(cases));
}

static void names_both_shapes(void **state) {
    const char *text = "reshape " VALUE("2 3") " [4 5]";
    const Verdict *verdict = fixture_read(fixture_new(*state, 5), text)->fault;
    typing_check_names(text, verdict, "[2 3]");
    typing_check_names(text, verdict, "[4 5]");
}

static void types_a_permute(void **state) {
    const Case cases[] = {
        {"permute [[1 2 3]] [1 0]", "i32[3 1]"},
        {"permute " VALUE("2 3 4") " [1 2 0]", "f32[3 4 2]"},
        {"permute " MEMORY("2 3 4") " [2 0 1]", "f32[4 2 3] memory"},
        {"permute [true false] [0]", "bool[2]"},
        {"permute 1 []", "i32"},
        {"permute " EFFECT " []", NULL},
        {"permute [] []", NULL},
    };
    typing_check(*state, 5, cases, COUNT_OF(cases));
}

static void an_order_holds_each_axis_once(void **state) {
    const Case cases[] = {
        {"permute [[1 2]] [0]", NULL},
        {"permute [[1 2]] [0 1 2]", NULL},
        {"permute [[1 2]] []", NULL},
        {"permute [[1 2]] [1 1]", NULL},
        {"permute [[1 2]] [0 2]", NULL},
        {"permute [[1 2]] [-1 0]", NULL},
        {"permute [[1 2]] [0 2147483647]", NULL},
        {"permute [[1 2]] [true false]", NULL},
        {"permute [[1 2]] [1 (add 0 0)]", NULL},
        {"permute [[1 2]] [[1] [0]]", NULL},
        {"permute [[1 2]] (add 1 0)", NULL},
        {"permute [1 2] 0", NULL},
        {"permute [1 2] [0.0]", NULL},
        {"permute 1 0", NULL},
    };
    typing_check(*state, 5, cases, COUNT_OF(cases));
}

static void a_view_knows_its_memory(void **state) {
    Fixture *fixture = fixture_new(*state, 5);
    const char *texts[] = {"reshape " MEMORY("2 3") " 6", "permute " MEMORY("2 3") " [1 0]"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        const Node *view = fixture_read(fixture, texts[i]);
        CHECK(view->type.memory == view->sources[0], "%s\nmust keep its source's `memory`",
              texts[i]);
    }
}

int test_5_01(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_a_reshape),         cmocka_unit_test(names_both_shapes),
        cmocka_unit_test(types_a_permute),         cmocka_unit_test(an_order_holds_each_axis_once),
        cmocka_unit_test(a_view_knows_its_memory),
    };
    return RUN_TESTS(tests);
}
