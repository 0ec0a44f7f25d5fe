// Exercise 10.4: taking a condition apart.
#include "yard.h"

Exercise test_10_04;

static void finds_what_must_hold(void **state) {
    static const struct {
        const char *condition;
        Interval if_true, if_false;
    } cases[] = {
        {"(cmplt j p)", {0, 9}, {10, 63}},
        {"(cmplt p j)", {11, 63}, {0, 10}},
        {"(mul (cmplt 3 j) (cmplt j p))", {4, 9}, {0, 63}},
        {"(add (cmplt j 3) (cmplt p j))", {0, 63}, {3, 10}},
        {"(max (cmplt j 3) (cmplt p j))", {0, 63}, {3, 10}},
        {"(xor (cmplt j p) true)", {10, 63}, {0, 9}},
        {"(xor (cmplt j 3) (cmplt j p))", {0, 63}, {0, 63}},
        {"(cast (xor j q))", {0, 63}, {10, 10}},
        {"(cast (add j (mul p -1)))", {0, 63}, {10, 10}},
        {"(cmplt x 1.0)", {0, 63}, {0, 63}},
        {"(cast x)", {0, 63}, {0, 63}},
        {"true", {0, 63}, {0, 63}},
    };
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        Yard *yard = yard_new(*state, DTYPE_F32);
        Fences fences = yard_fences(yard);
        bool truth = i % 2;
        fences_require(&fences, yard_parse(yard, cases[i / 2].condition), truth);
        yard_check_fences(
            yard, &fences, truth ? cases[i / 2].if_true : cases[i / 2].if_false,
            text_format(*state, "%s is %s", cases[i / 2].condition, truth ? "true" : "false"));
    }
}

static void gives_up_on_a_condition_that_doubles(void **state) {
    Yard *yard = yard_new(*state, DTYPE_F32);
    Fences fences = yard_fences(yard);
    const Node *condition = yard_parse(yard, "(cmplt j p)");
    for (int i = 0; i < 12; i++) {
        condition = graph_binary(yard->editor.graph, OP_MUL, condition, condition);
    }
    int effort = fences.effort;
    fences_require(&fences, condition, true);
    CHECK(fences.highs.count <= effort, "%d fences came from an effort of %d", fences.highs.count,
          effort);
}

int test_10_04(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_what_must_hold),
        cmocka_unit_test(gives_up_on_a_condition_that_doubles),
    };
    return RUN_TESTS(tests);
}
