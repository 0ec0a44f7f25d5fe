// Exercise 1.10: checking calls, and the cost of a body.
#include "check.h"
#include "fixture.h"

Exercise test_1_10;

static const char params[] = "%int0 = param [] slot=0 dtype=i32 addrspace=ALU\n"
                             "%int1 = param [] slot=1 dtype=i32 addrspace=ALU\n"
                             "%bool0 = param [] slot=0 dtype=bool addrspace=ALU\n"
                             "%digit0 = param [] [0 9] slot=0 dtype=i32 addrspace=ALU\n"
                             "%far = param [] slot=2147483647 dtype=i32 addrspace=ALU\n";

static void check(Arena *arena, const char *text, bool is_valid) {
    Fixture *fixture = fixture_new(arena, 1);
    const char *program = text_format(arena, "%s%%call = %s", params, text);
    const Node *call = fixture_read(fixture, program);
    fixture_check_verdict(program, check_call(fixture->graph, call), is_valid ? NULL : call);
}

static void every_param_needs_an_argument(void **state) {
    check(*state, "call 5", true);
    check(*state, "call (add %int0 %int1) 1 2", true);
    check(*state, "call %int1 true 2 3", true);
    check(*state, "call %int0", false);
    check(*state, "call (add %int0 %int1) 1", false);
    check(*state, "call %far 1", false);
}

static void arguments_must_suit_their_params(void **state) {
    check(*state, "call %bool0 true", true);
    check(*state, "call %bool0 1", false);
    check(*state, "call %int0 true", false);
    check(*state, "call (add %int0 %int1) true 2", false);
    check(*state, "call %digit0 0", true);
    check(*state, "call %digit0 (mod %int0 10)", true);
    check(*state, "call %digit0 (mod %int0 11)", false);
    check(*state, "call %digit0 -1", false);
}

static void a_slot_has_one_param(void **state) {
    check(*state, "call (add %int0 %int0) 1", true);
    check(*state, "call (add %int0 %digit0) 1", false);
}

static void a_nested_body_has_its_own_params(void **state) {
    check(*state, "call (call %int1 1 2)", true);
    check(*state, "call (add %int0 (call %digit0 1)) 50", true);
    check(*state, "call (call %int0 %int1) 1", false);
}

static void adds_up_costs(void **state) {
    const struct {
        const char *text;
        int64_t cost;
    } cases[] = {
        {"5", 0},
        {"[]", 1},
        {"add 1 2", 1},
        {"assert (add 1 2) 3", 1},
        {"index [1 2 3] 0", 4},
        {"mul (add 1 2) (add 1 2)", 2},
        {"add %int0 %int1", 2},
        {"%digit0", 3},
        {"call 5", 1},
        {"call (add %int0 1) (mul 2 3)", 4},
        {"add (call %digit0 1) (call %digit0 2)", 9},
        {"add (call %digit0 1) (call %digit0 1)", 5},
        {"add (add 1 2) (call (add 1 2))", 4},
        {"call (call (add 1 2))", 3},
    };
    Fixture *fixture = fixture_new(*state, 1);
    fixture_read(fixture, params);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_number(cost_of(fixture->graph, fixture_read(fixture, cases[i].text)), cases[i].cost,
                     "%sthe cost of %s", params, cases[i].text);
    }
}

static void cost_doubles_quickly_and_stops(void **state) {
    Fixture *fixture = fixture_new(*state, 1);
    Graph *graph = fixture->graph;
    const Node *body = graph_int(graph, 0);
    int64_t expected = 0;
    for (int level = 1; level <= 70; level++) {
        body = graph_binary(graph, OP_ADD, graph_binary(graph, OP_CALL, body, graph_int(graph, 1)),
                            graph_binary(graph, OP_CALL, body, graph_int(graph, 2)));
        expected = saturating_add(saturating_multiply(expected, 2), 3);
        check_number(cost_of(graph, body), expected,
                     "the cost of %d levels, each adding two calls of the level below", level);
    }
}

int test_1_10(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_param_needs_an_argument),
        cmocka_unit_test(arguments_must_suit_their_params),
        cmocka_unit_test(a_slot_has_one_param),
        cmocka_unit_test(a_nested_body_has_its_own_params),
        cmocka_unit_test(adds_up_costs),
        cmocka_unit_test(cost_doubles_quickly_and_stops),
    };
    return RUN_TESTS(tests);
}
