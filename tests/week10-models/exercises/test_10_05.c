// Exercise 10.5: choosing the window.
#include "yard.h"

Exercise test_10_05;

static void takes_the_shortest_and_keeps_it_inside(void **state) {
    static const struct {
        const char *low, *high;
        int variable, value, start, turns;
    } cases[] = {
        {"p", "p", VAR_P, 7, 7, 1},           {"p", "(add p 3)", VAR_P, 60, 60, 4},
        {"p", "(add p 7)", VAR_P, 60, 56, 8}, {"(add p -5)", "p", VAR_P, 2, 0, 6},
        {"0", "(mod p 5)", VAR_P, 2, 0, 5},   {"(add (mod p 4) 58)", "63", VAR_P, 3, 58, 6},
        {"(add p 3)", "p", VAR_P, 7, 10, 1},  {"q", "q", VAR_Q, -9, 0, 1},
        {"q", "q", VAR_Q, INT32_MAX, 63, 1},  {"p", "q", VAR_P, 7, 0, 64},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Yard *yard = yard_new(*state, DTYPE_F32);
        Fences fences = yard_fences(yard);
        PUSH(*state, &fences.lows, stride_terms(yard_parse(yard, cases[i].low)));
        PUSH(*state, &fences.highs, stride_terms(yard_parse(yard, cases[i].high)));
        Window window = fences_window(&fences);
        const char *what =
            text_format(*state, "j below 64, from %s to %s", cases[i].low, cases[i].high);
        check_number(window.turns, cases[i].turns, "the turns of %s", what);
        check_number(yard_value(yard, window.start, cases[i].variable, cases[i].value),
                     cases[i].start, "the start of %s, at %d", what, cases[i].value);
    }
}

static void passes_over_a_low_that_may_wrap(void **state) {
    Yard *yard = yard_new(*state, DTYPE_F32);
    Fences fences = yard_fences(yard);
    Linear low = stride_terms(yard->variables[VAR_Q]), high = low;
    low.constant = -3;
    PUSH(*state, &fences.lows, low);
    PUSH(*state, &fences.highs, high);
    check_number(fences_window(&fences).turns, 64, "the turns from q - 3 to q, for any i32 q");
}

int test_10_05(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_the_shortest_and_keeps_it_inside),
        cmocka_unit_test(passes_over_a_low_that_may_wrap),
    };
    return RUN_TESTS(tests);
}
