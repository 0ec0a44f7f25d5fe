// Exercise 1.11: patterns, and the rewrite engine. The rules here are this test's own.
#include "fixture.h"
#include "rules.h"

Exercise test_1_11;

// `x` and `a` are the texts of the captures X and A. A NULL `x` means that it must not match.
static void check_pattern(Arena *arena, const char *spelling, const Pattern *pattern,
                          const char *text, const char *x, const char *a) {
    Fixture *fixture = fixture_new(arena, 1);
    const Node *captures[CAPTURE_LIMIT] = {0};
    bool matches = pattern_match(pattern, fixture_read(fixture, text), captures);
    CHECK(matches == (x != NULL), "%s must%s match %s", spelling, x ? "" : " not", text);
    const char *expected[CAPTURE_LIMIT] = {[X] = x, [A] = a};
    for (int name = 0; matches && name < CAPTURE_LIMIT; name++) {
        const Node *wanted = expected[name] ? fixture_read(fixture, expected[name]) : NULL;
        CHECK(captures[name] == wanted, "capture %c of %s on %s: expected %s, got %s",
              "XYZAB"[name], spelling, text, fixture_show(fixture, wanted),
              fixture_show(fixture, captures[name]));
    }
}

#define MATCHES(pattern, text, x, a) check_pattern(*state, #pattern, pattern, text, x, a)
#define MISSES(pattern, text) check_pattern(*state, #pattern, pattern, text, NULL, NULL)

static void matches_leaves(void **state) {
    MATCHES(ANY(X), "add 1 2", "add 1 2", NULL);
    MATCHES(CONST(X), "true", "true", NULL);
    MISSES(CONST(X), "add 1 2");
    MATCHES(PAT(OP_ADD, ANY(X), LITERAL(0)), "add 5 0", "5", NULL);
    MATCHES(PAT(OP_ADD, LITERAL(1), ANY(X)), "add true false", "false", NULL);
    MISSES(LITERAL(0), "1");
    MISSES(LITERAL(0), "add 0 0");
}

static void matches_ops_exactly(void **state) {
    MATCHES(PAT(OP_ADD, PAT(OP_MUL, ANY(X), CONST(A)), LITERAL(4)), "add (mul 2 3) 4", "2", "3");
    MATCHES(PAT(OP_WHERE, ANY(X), LITERAL(1), ANY(A)), "where true 1 2", "true", "2");
    MISSES(PAT(OP_WHERE, ANY(X), ANY(Y), LITERAL(1)), "where true 1 2");
    MISSES(PAT(OP_ADD, ANY(X), ANY(Y)), "mul 1 2");
    MISSES(PAT(OP_ADD, ANY(X), LITERAL(0)), "add 0 5");
    MISSES(PAT(OP_STACK, ANY(X), ANY(Y)), "[1]");
    MISSES(PAT(OP_STACK, ANY(X), ANY(Y)), "[1 2 3]");
    MISSES(PAT(OP_STACK, ANY(X), ANY(Y), ANY(Z)), "[1 2 3 4]");
}

static void a_name_stands_for_one_node(void **state) {
    MATCHES(PAT(OP_XOR, ANY(X), ANY(X)), "xor 3 3", "3", NULL);
    MISSES(PAT(OP_XOR, ANY(X), ANY(X)), "xor 3 4");
    MISSES(PAT(OP_ADD, PAT(OP_MUL, ANY(X), CONST(A)), CONST(A)), "add (mul 2 3) 4");
}

// x + a becomes x + (a - 1). That is false, but it takes a known number of steps to end.
static const Node *count_down(const Match *match) {
    const Node *less = graph_int(match->graph, node_value(match->at[A]) - 1);
    return graph_binary(match->graph, OP_ADD, match->at[X], less);
}

// x * 2 becomes (x + 0) + x, whose first source is new and can be rewritten.
static const Node *spell_out(const Match *match) {
    Graph *graph = match->graph;
    const Node *x = match->at[X];
    return graph_binary(graph, OP_ADD, graph_binary(graph, OP_ADD, x, graph_int(graph, 0)), x);
}

static const Rule rows[] = {
    {"x + 0 -> x", PAT(OP_ADD, ANY(X), LITERAL(0)), rule_keep_x},
    {"x + a -> x + (a - 1)", PAT(OP_ADD, ANY(X), CONST(A)), count_down},
    {"x * 2 -> (x + 0) + x", PAT(OP_MUL, ANY(X), LITERAL(2)), spell_out},
    {"max x x -> x", PAT(OP_MAX, ANY(X), ANY(X)), rule_keep_x},
};
static const RuleSet rules = {rows, COUNT_OF(rows), NULL, NULL};

static Fixture *with_our_rules(Arena *arena) {
    Fixture *fixture = fixture_new(arena, 1);
    fixture->language->rule_sets.count = 0;
    PUSH(arena, &fixture->language->rule_sets, &rules);
    fixture->language->ops[OP_CALL].is_impure = true; // so that none is inlined: that comes later
    fixture_param(fixture, "%x", INT32_MIN, INT32_MAX);
    return fixture;
}

static void check_rewrite(Fixture *fixture, Rewriter *rewriter, const char *text,
                          const char *expected) {
    const Node *got = rewrite(rewriter, fixture_read(fixture, text));
    CHECK(got == fixture_read(fixture, expected),
          "rewriting %s with this test's rules: expected %s, got %s", text, expected,
          fixture_show(fixture, got));
    CHECK(node_map_get(&rewriter->finished, got) == got,
          "after rewriting %s, its final form must map to itself in `finished`", text);
    check_number(rewriter->stack.count, 0, "the size of the stack after rewriting %s", text);
}

static void rewrites_until_no_rule_applies(void **state) {
    Fixture *fixture = with_our_rules(*state);
    Rewriter rewriter = rewriter_new(fixture->graph, REWRITE_INLINE, NULL);
    check_rewrite(fixture, &rewriter, "xor %x 5", "xor %x 5");
    check_rewrite(fixture, &rewriter, "add %x 0", "%x");
    check_rewrite(fixture, &rewriter, "add %x 0", "%x");
    check_rewrite(fixture, &rewriter, "xor (add %x 0) (add %x 3)", "xor %x %x");
    check_rewrite(fixture, &rewriter, "max (add %x 0) %x", "%x");
    check_rewrite(fixture, &rewriter, "mul (xor %x 7) 2", "add (xor %x 7) (xor %x 7)");
}

static void enters_bodies_only_in_place(void **state) {
    Fixture *fixture = with_our_rules(*state);
    const char *call = "call (add %x 0) (max 1 1)";
    Rewriter inlining = rewriter_new(fixture->graph, REWRITE_INLINE, NULL);
    check_rewrite(fixture, &inlining, call, "call (add %x 0) 1");
    CHECK(!node_map_get(&inlining.finished, fixture_read(fixture, "add %x 0")),
          "in REWRITE_INLINE, the body of %s must be left alone", call);
    Rewriter in_place = rewriter_new(fixture->graph, REWRITE_IN_PLACE, NULL);
    check_rewrite(fixture, &in_place, call, "call %x 1");
}

static void rewrites_a_deep_graph_with_sharing(void **state) {
    fixture_shrink_stack();
    Fixture *fixture = with_our_rules(*state);
    const Node *node = fixture_read(fixture, "add %x 0");
    for (int i = 0; i < DEEP; i++) {
        node = graph_binary(fixture->graph, OP_MAX, node, node);
    }
    parser_bind(&fixture->parser, slice_of("%long_chain_of_max"), node);
    Rewriter rewriter = rewriter_new(fixture->graph, REWRITE_INLINE, NULL);
    check_rewrite(fixture, &rewriter, "%long_chain_of_max", "%x");
}

static void follows_a_long_run_of_rewrites(void **state) {
    fixture_shrink_stack();
    Fixture *fixture = with_our_rules(*state);
    Rewriter rewriter = rewriter_new(fixture->graph, REWRITE_INLINE, NULL);
    check_rewrite(fixture, &rewriter, "add %x 30000", "%x");
}

int test_1_11(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_leaves),
        cmocka_unit_test(matches_ops_exactly),
        cmocka_unit_test(a_name_stands_for_one_node),
        cmocka_unit_test(rewrites_until_no_rule_applies),
        cmocka_unit_test(enters_bodies_only_in_place),
        cmocka_unit_test(rewrites_a_deep_graph_with_sharing),
        cmocka_unit_test(follows_a_long_run_of_rewrites),
    };
    return RUN_TESTS(tests);
}
