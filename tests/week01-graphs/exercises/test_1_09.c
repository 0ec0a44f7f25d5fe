// Exercise 1.9: unused nodes and free params.
#include "check.h"
#include "fixture.h"

Exercise test_1_09;

#define PARAM "%p = param [] slot=0 dtype=i32 addrspace=ALU\n"

// `blamed` is the text of the node at fault, or NULL if there is none.
static void check(Arena *arena, const Verdict *(*rule)(Graph *, const Node *), const char *text,
                  const char *blamed) {
    Fixture *fixture = fixture_new(arena, 1);
    const Verdict *verdict = rule(fixture->graph, fixture_read(fixture, text));
    fixture_check_verdict(text, verdict, blamed ? fixture_read(fixture, blamed) : NULL);
}

static void accepts_a_graph_that_is_all_used(void **state) {
    check(*state, check_all_reachable, "%a = 1", NULL);
    check(*state, check_all_reachable, "%a = add 1 2\n%b = mul %a %a", NULL);
    check(*state, check_all_reachable, "%a = 1\n%b = add 1 1", NULL);
    check(*state, check_all_reachable, PARAM "%body = add %p 1\n%c = call %body 2 3", NULL);
}

static void blames_the_newest_unused_node(void **state) {
    check(*state, check_all_reachable, "%a = 7\n%b = add 1 2", "%a");
    check(*state, check_all_reachable, "%a = 7\n%b = mul %a 8\n%c = add 1 2", "%b");
    check(*state, check_all_reachable, "%a = 7\n%b = 8\n%c = 9\n%d = add %b %b", "%c");
    check(*state, check_all_reachable, "%a = 7\n%b = add %a %a\n%c = %a", "%b");
}

static void accepts_params_in_bodies(void **state) {
    check(*state, check_no_free_params, "%a = add 1 2", NULL);
    check(*state, check_no_free_params, PARAM "%c = call %p 2", NULL);
    check(*state, check_no_free_params, PARAM "%inner = call %p %p\n%c = call %inner 2", NULL);
}

static void blames_a_free_param(void **state) {
    check(*state, check_no_free_params, PARAM, "%p");
    check(*state, check_no_free_params, PARAM "%a = add 1 (mul %p 2)", "%p");
    check(*state, check_no_free_params, PARAM "%c = call 1 %p", "%p");
    check(*state, check_no_free_params, PARAM "%a = add (call %p 2) %p", "%p");
}

static void walks_a_deep_graph_with_sharing(void **state) {
    fixture_shrink_stack();
    Fixture *fixture = fixture_new(*state, 1);
    const Node *node = graph_int(fixture->graph, 1);
    for (int i = 0; i < DEEP; i++) {
        node = graph_binary(fixture->graph, OP_ADD, node, node);
    }
    const char *text = "a long chain of adds, each of the one before with itself";
    fixture_check_verdict(text, check_all_reachable(fixture->graph, node), NULL);
    fixture_check_verdict(text, check_no_free_params(fixture->graph, node), NULL);
}

int test_1_09(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepts_a_graph_that_is_all_used),
        cmocka_unit_test(blames_the_newest_unused_node),
        cmocka_unit_test(accepts_params_in_bodies),
        cmocka_unit_test(blames_a_free_param),
        cmocka_unit_test(walks_a_deep_graph_with_sharing),
    };
    return RUN_TESTS(tests);
}
