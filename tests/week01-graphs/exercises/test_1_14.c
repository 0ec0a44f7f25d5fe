// Exercise 1.14: rules for div and mod.
#include "fixture.h"
#include "rules.h"

Exercise test_1_14;

typedef struct {
    Interval x;
    const char *text, *expected;
} Case;

static void check_cases(Arena *arena, Replace *replace, const Case *cases, int count) {
    Fixture *fixture = fixture_new(arena, 1);
    fixture_param(fixture, "%y", -9, 7);
    for (int i = 0; i < count; i++) {
        fixture_param(fixture, "%x", cases[i].x.low, cases[i].x.high);
        fixture_check_rule_loosely(fixture, replace, cases[i].text, cases[i].expected);
    }
}

static void drops_a_mod_that_changes_nothing(void **state) {
    const Case cases[] = {
        {{0, 7}, "mod %x 8", "%x"},  {{0, 8}, "mod %x 8", NULL},  {{-1, 7}, "mod %x 8", NULL},
        {{9, 10}, "mod %x 8", NULL}, {{0, 7}, "mod %x -8", NULL},
    };
    check_cases(*state, rule_mod_in_range, cases, COUNT_OF(cases));
}

static void takes_out_a_multiple(void **state) {
    const Case cases[] = {
        {{-50, 50}, "div (add (mul %x 12) %y) 3", "add (mul %x 4) (div %y 3)"},
        {{-50, 50}, "div (add %y (mul %x -12)) 3", "add (mul %x -4) (div %y 3)"},
        {{-50, 50}, "mod (add (mul %x 12) %y) 3", "mod %y 3"},
        {{-50, 50}, "div (mul %x 12) 3", "mul %x 4"},
        {{-50, 50}, "mod (mul %x 12) 3", "0"},
        {{-50, 50}, "div (add (mul %x 12) %y) 5", NULL},
        {{-50, 50}, "mod (mul %x 3) 12", NULL},
        {{-50, 50}, "div (mul %x 12) 0", NULL},
        {{-50, 50}, "mod (add (mul %x 12) %y) -3", NULL},
        {{0, 1}, "div (mul %x -2147483648) -1", NULL},
    };
    check_cases(*state, rule_divide_multiple, cases, COUNT_OF(cases));
}

static void leaves_a_multiple_that_may_wrap(void **state) {
    const int64_t most = INT32_MAX / 8; // most * 8 + 7 is INT32_MAX
    const Case cases[] = {
        {{0, most}, "div (add (mul %x 8) %y) 4", "add (mul %x 2) (div %y 4)"},
        {{0, most}, "div (add (mul %x 8) (add %y 1)) 4", NULL},
        {{-most, 0}, "div (add (mul %x 8) %y) 4", NULL},
        {{0, most + 1}, "div (mul %x 8) 4", NULL},
        {{0, most + 1}, "div (mul %x -8) 4", "mul %x -2"},
        {{0, most + 2}, "div (mul %x -8) 4", NULL},
        {{-most - 1, 0}, "div (mul %x -8) 4", NULL},
        {{INT32_MIN, INT32_MAX}, "mod (add (mul %x 6) %y) 3", NULL},
    };
    check_cases(*state, rule_divide_multiple, cases, COUNT_OF(cases));
}

static void makes_two_divisions_one(void **state) {
    const Interval all = INTERVAL_FULL;
    const Case cases[] = {
        {all, "div (div %x 2) 3", "div %x 6"},
        {all, "div (div %x 65535) 32768", "div %x 2147450880"},
        {all, "div (div %x 65536) 32768", NULL},
        {all, "div (div %x 65537) 65537", NULL},
        {all, "div (div %x 2) -3", NULL},
        {all, "div (div %x -2) -3", NULL},
        {all, "div (div %x 0) 3", NULL},
        {all, "div (div %x 2) 0", NULL},
    };
    check_cases(*state, rule_divide_twice, cases, COUNT_OF(cases));
}

static void makes_two_remainders_one(void **state) {
    const Interval all = INTERVAL_FULL;
    const Case cases[] = {
        {all, "mod (mod %x 12) 4", "mod %x 4"},     {all, "mod (mod %x 5) 5", "mod %x 5"},
        {all, "mod (mod %x 12) 5", NULL},           {all, "mod (mod %x 4) 12", NULL},
        {all, "mod (mod %x 12) 0", NULL},           {all, "mod (mod %x -12) 4", NULL},
        {all, "mod (mod %x -2147483648) -1", NULL},
    };
    check_cases(*state, rule_modulo_twice, cases, COUNT_OF(cases));
}

int test_1_14(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drops_a_mod_that_changes_nothing),
        cmocka_unit_test(takes_out_a_multiple),
        cmocka_unit_test(leaves_a_multiple_that_may_wrap),
        cmocka_unit_test(makes_two_divisions_one),
        cmocka_unit_test(makes_two_remainders_one),
    };
    return RUN_TESTS(tests);
}
