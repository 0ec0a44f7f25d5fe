// Exercise 1.12: folding, and inlining a call.
#include "fixture.h"
#include "rules.h"

Exercise test_1_12;

static void folds_ops_on_literals(void **state) {
    Fixture *fixture = fixture_new(*state, 1);
    fixture_param(fixture, "%x", 0, 9);
    const char *cases[][2] = {
        {"add 2 3", "5"},
        {"div -7 2", "-4"},
        {"add 2147483647 1", "-2147483648"},
        {"add true true", "true"},
        {"cmplt 2 3", "true"},
        {"cast 2 dtype=bool", "true"},
        {"cast true dtype=i32", "1"},
        {"where false 7 8", "8"},
        {"add %x 3", NULL},
        {"add 3 %x", NULL},
        {"where true 7 %x", NULL},
        {"add (add 1 2) 3", NULL},
        {"call 5 6", NULL},
        {"%x", NULL},
        {"5", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_check_rule(fixture, rule_fold_literals, cases[i][0], cases[i][1]);
    }
}

static void folds_what_bounds_decide(void **state) {
    Fixture *fixture = fixture_new(*state, 1);
    fixture_param(fixture, "%x", 0, 9);
    fixture_check_rule(fixture, rule_fold_bounds, "mul %x 0", "0");
    fixture_check_rule(fixture, rule_fold_bounds, "div (add %x -20) 10", "-2");
    fixture_check_rule(fixture, rule_fold_bounds, "cmplt %x 10", "true");
    fixture_check_rule(fixture, rule_fold_bounds, "cmplt %x 0", "false");
    fixture_check_rule(fixture, rule_fold_bounds, "cmplt %x 9", NULL);
    fixture_check_rule(fixture, rule_fold_bounds, "%x", NULL);
}

static Fixture *with_params(Arena *arena) {
    Fixture *fixture = fixture_new(arena, 1);
    fixture_read(fixture, "%slot0 = param [] slot=0 dtype=i32 addrspace=ALU\n"
                          "%slot1 = param [] slot=1 dtype=i32 addrspace=ALU");
    return fixture;
}

static void inlines_a_call(void **state) {
    Fixture *fixture = with_params(*state);
    const char *cases[][2] = {
        {"call 5", "5"},
        {"call %slot1 7 8 9", "8"},
        {"call (div %slot1 (add %slot0 %slot1)) 7 8", "div 8 (add 7 8)"},
        {"call (cast %slot0 dtype=bool) 7", "cast 7 dtype=bool"},
        {"call (index [1 2 3 4 %slot0] 0) 7", "index [1 2 3 4 7] 0"},
        {"call (div %slot0 %slot1) %slot1 %slot0", "div %slot1 %slot0"},
        {"call (call (add %slot0 1) (add %slot0 1)) 7", "call (add %slot0 1) (add 7 1)"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Node *got = rewrite_inline_call(fixture->graph, fixture_read(fixture, cases[i][0]));
        CHECK(got == fixture_read(fixture, cases[i][1]), "inlining %s: expected %s, got %s",
              cases[i][0], cases[i][1], fixture_show(fixture, got));
    }
}

static void inlines_a_deep_body_with_sharing(void **state) {
    fixture_shrink_stack();
    Fixture *fixture = with_params(*state);
    Graph *graph = fixture->graph;
    const Node *argument = graph_int(graph, 7);
    const Node *body = fixture_read(fixture, "%slot0"), *expected = argument;
    for (int i = 0; i < DEEP / 2; i++) {
        body = graph_binary(graph, OP_MAX, body, body);
        expected = graph_binary(graph, OP_MAX, expected, expected);
    }
    CHECK(rewrite_inline_call(graph, graph_binary(graph, OP_CALL, body, argument)) == expected,
          "inlining a long chain of max on a param did not give that chain on the argument");
}

int test_1_12(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folds_ops_on_literals),
        cmocka_unit_test(folds_what_bounds_decide),
        cmocka_unit_test(inlines_a_call),
        cmocka_unit_test(inlines_a_deep_body_with_sharing),
    };
    return RUN_TESTS(tests);
}
