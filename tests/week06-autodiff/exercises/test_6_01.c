// Exercise 6.1: reading a scope.
#include "typing.h"

Exercise test_6_01;

static void has_the_value_of_its_last_binding(void **state) {
    const Case cases[] = {
        {"{%a = 1}", "1"},
        {"{ %a = 1 %b = add %a 2 %c = mul %b %a }", "mul (add 1 2) 1"},
        {"add {%a = 1} 2", "add 1 2"},
        {"{%a = 1 %b = {%c = add %a 2} %d = mul %a %b}", "mul 1 (add 1 2)"},
        {"%outer = 5\n%b = {%c = add %outer 1}\n%d = mul %b %outer", "mul (add 5 1) 5"},
        // A name is free again when its scope ends, and until its own value has been read.
        {"[{%a = 1 %b = %a} {%a = 2 %b = %a}]", "[1 2]"},
        {"%b = {%a = 1}\n%a = add %b 2", "add 1 2"},
        {"%a = {%a = {%a = 3}}\n%b = add %a 1", "add 3 1"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Fixture *fixture = fixture_new(*state, 6);
        const Node *got = fixture_read(fixture, cases[i].text);
        CHECK(got == fixture_read(fixture, cases[i].expected), "%s\nexpected %s, got %s",
              cases[i].text, cases[i].expected, fixture_show(fixture, got));
    }
}

static void check_rejected(Arena *arena, const char *text, int line) {
    fixture_check_unreadable(fixture_new(arena, 6), text, line);
}

static void its_names_end_with_it(void **state) {
    check_rejected(*state, "%r = {%a = 1 %b = %a}\n%s = %a", 2);
    check_rejected(*state, "%r = {%a = 1 %b = %a}\n%s = %b", 2);
    check_rejected(*state, "%r = {%a = {%b = 1}\n%c = %b}", 2);
}

static void may_not_bind_a_visible_name(void **state) {
    check_rejected(*state, "%a = 1\n%r = {%a = 2\n}", 2);
    check_rejected(*state, "%r = {%a = 1\n%a = 2\n}", 2);
    check_rejected(*state, "%r = {%a = 1 %b = {\n%a = 2\n}}", 2);
}

static void rejects_bad_grammar(void **state) {
    check_rejected(*state, "%r = {}", 1);
    check_rejected(*state, "%r = {1}", 1);
    check_rejected(*state, "%r = {%a = }", 1);
    check_rejected(*state, "%r = {%a = 1)", 1);
    check_rejected(*state, "%r = {%a = 1 %a}", 1);
    check_rejected(*state, "%r = {%a = 1", 0);
    check_rejected(*state, "%r = {", 0);
    check_rejected(*state, "%r = {\n%a = %missing\n%b = 2\n}", 2);
}

int test_6_01(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(has_the_value_of_its_last_binding),
        cmocka_unit_test(its_names_end_with_it),
        cmocka_unit_test(may_not_bind_a_visible_name),
        cmocka_unit_test(rejects_bad_grammar),
    };
    return RUN_TESTS(tests);
}
