// Exercise 10.3: solving an inequality for the counter.
#include "yard.h"

Exercise test_10_03;

static void solves_what_it_can(void **state) {
    static const struct {
        const char *x;
        int gap;
        const char *y;
        Interval expected;
    } cases[] = {
        {"p", 0, "j", {10, 63}},
        {"p", 1, "j", {11, 63}},
        {"j", 0, "p", {0, 10}},
        {"j", 1, "(add p 4)", {0, 13}},
        {"(add j (mul p -2))", 1, "3", {0, 22}},
        {"(add (mul j -1) 63)", 0, "p", {53, 63}},
        {"q", 0, "j", {10, 63}},
        {"(mul j 2)", 0, "(add j p)", {0, 10}},
        // None of these gives a fence.
        {"(mul j 2)", 0, "p", {0, 63}},
        {"p", 0, "20", {0, 63}},
        {"j", 0, "k", {0, 63}},
        {"mark", 0, "j", {0, 63}},
        {"j", 0, "(mod j 5)", {0, 63}},
        {"(add j q)", 0, "20", {0, 63}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Yard *yard = yard_new(*state, DTYPE_F32);
        Fences fences = yard_fences(yard);
        fences_add(&fences, yard_parse(yard, cases[i].x), cases[i].gap,
                   yard_parse(yard, cases[i].y));
        yard_check_fences(
            yard, &fences, cases[i].expected,
            text_format(*state, "%s + %d <= %s", cases[i].x, cases[i].gap, cases[i].y));
    }
}

int test_10_03(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solves_what_it_can),
    };
    return RUN_TESTS(tests);
}
