// Exercise 1.13: rules that move and merge literals, and decide a max.
#include "fixture.h"
#include "rules.h"

Exercise test_1_13;

static void moves_a_literal_to_the_right(void **state) {
    Fixture *fixture = fixture_new(*state, 1);
    fixture_param(fixture, "%x", 0, 9);
    fixture_check_rule(fixture, rule_literal_right, "add 3 %x", "add %x 3");
    fixture_check_rule(fixture, rule_literal_right, "mul 3 %x", "mul %x 3");
    fixture_check_rule(fixture, rule_literal_right, "max 3 %x", "max %x 3");
    fixture_check_rule(fixture, rule_literal_right, "xor true (cmplt %x 3)",
                       "xor (cmplt %x 3) true");
    fixture_check_rule(fixture, rule_literal_right, "add 3 4", NULL);
}

static void merges_two_literals(void **state) {
    Fixture *fixture = fixture_new(*state, 1);
    fixture_param(fixture, "%x", INT32_MIN, INT32_MAX);
    const char *cases[][2] = {
        {"add (add %x 3) 4", "add %x 7"},
        {"mul (mul %x 3) -4", "mul %x -12"},
        {"add (add %x 2147483647) 2", "add %x -2147483647"},
        {"mul (mul %x 65537) 65537", "mul %x 131073"},
        {"add (add (cmplt %x 3) true) true", "add (cmplt %x 3) true"},
        {"mul (mul (cmplt %x 3) true) false", "mul (cmplt %x 3) false"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_check_rule_loosely(fixture, rule_merge_literals, cases[i][0], cases[i][1]);
    }
}

static void decides_a_max(void **state) {
    const struct {
        Interval y;
        const char *larger;
    } cases[] = {{{20, 30}, "%y"}, {{9, 30}, "%y"}, {{8, 30}, NULL}, {{3, 4}, NULL},
                 {{0, 9}, NULL},   {{-5, 1}, NULL}, {{-5, 0}, "%x"}, {{-5, -3}, "%x"}};
    Fixture *fixture = fixture_new(*state, 1);
    fixture_param(fixture, "%x", 0, 9);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_param(fixture, "%y", cases[i].y.low, cases[i].y.high);
        fixture_check_rule(fixture, rule_max_by_bounds, "max %x %y", cases[i].larger);
        fixture_check_rule(fixture, rule_max_by_bounds, "max %y %x", cases[i].larger);
    }
}

int test_1_13(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_a_literal_to_the_right),
        cmocka_unit_test(merges_two_literals),
        cmocka_unit_test(decides_a_max),
    };
    return RUN_TESTS(tests);
}
