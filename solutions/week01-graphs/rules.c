// What week 1's rules replace their matches with. The contracts are in rules.h, and the patterns
// in rules_table.c.
#include "rules.h"

#include "bounds.h"
#include "integers.h"

// Exercise 1.12: compute an ALU op on literals.
const Node *rule_fold_literals(const Match *match) {
    const Node *node = match->node;
    if (!match->graph->language->ops[node->op].is_alu) {
        return NULL;
    }
    int32_t values[3] = {0};
    for (int i = 0; i < node->source_count; i++) {
        if (!node_is_literal(node->sources[i])) {
            return NULL;
        }
        values[i] = node_value(node->sources[i]);
    }
    Dtype dtype = node->type.dtype;
    return graph_literal(match->graph, dtype, integer_apply(node->op, dtype, values));
}

// Exercise 1.12: replace a value that its bounds decide.
const Node *rule_fold_bounds(const Match *match) {
    const Node *node = match->node;
    if (!interval_is_fixed(node->bounds)) {
        return NULL;
    }
    return graph_literal(match->graph, node->type.dtype, (int32_t)node->bounds.low);
}

// Exercise 1.13: move a literal to the right.
const Node *rule_literal_right(const Match *match) {
    const Node *x = match->at[X];
    return node_is_literal(x) ? NULL : graph_binary(match->graph, match->node->op, x, match->at[A]);
}

// Exercise 1.13: bring two literals together.
const Node *rule_merge_literals(const Match *match) {
    Op op = match->node->op;
    Dtype dtype = match->node->type.dtype;
    int32_t values[] = {node_value(match->at[A]), node_value(match->at[B])};
    const Node *merged = graph_literal(match->graph, dtype, integer_apply(op, dtype, values));
    return graph_binary(match->graph, op, match->at[X], merged);
}

// Exercise 1.13: decide a max from bounds.
const Node *rule_max_by_bounds(const Match *match) {
    const Node *x = match->at[X], *y = match->at[Y];
    if (x->bounds.low >= y->bounds.high) {
        return x;
    }
    return y->bounds.low >= x->bounds.high ? y : NULL;
}

// Exercise 1.14: drop a mod that changes nothing.
const Node *rule_mod_in_range(const Match *match) {
    Interval x = match->at[X]->bounds;
    return x.low >= 0 && x.high < node_value(match->at[B]) ? match->at[X] : NULL;
}

// Exercise 1.14: take a multiple of the divisor out of a div or mod.
const Node *rule_divide_multiple(const Match *match) {
    Graph *graph = match->graph;
    int32_t a = node_value(match->at[A]), b = node_value(match->at[B]);
    Interval x = match->at[X]->bounds;
    const Node *y = match->at[Y] ? match->at[Y] : graph_int(graph, 0);
    Interval product = bounds_between(x.low * a, x.high * a);
    Interval sum = {product.low + y->bounds.low, product.high + y->bounds.high};
    if (b <= 0 || a % b != 0 || !interval_contains(INTERVAL_FULL, interval_hull(product, sum))) {
        return NULL;
    }
    const Node *rest = graph_binary(graph, match->node->op, y, match->at[B]);
    if (match->node->op == OP_MOD) {
        return rest;
    }
    const Node *multiple = graph_binary(graph, OP_MUL, match->at[X], graph_int(graph, a / b));
    return graph_binary(graph, OP_ADD, multiple, rest);
}

// Exercise 1.14: make two divisions one.
const Node *rule_divide_twice(const Match *match) {
    int64_t a = node_value(match->at[A]), b = node_value(match->at[B]);
    if (a <= 0 || b <= 0 || a * b > INT32_MAX) {
        return NULL;
    }
    return graph_binary(match->graph, OP_DIV, match->at[X],
                        graph_int(match->graph, (int32_t)(a * b)));
}

// Exercise 1.14: make two remainders one.
const Node *rule_modulo_twice(const Match *match) {
    int32_t a = node_value(match->at[A]), b = node_value(match->at[B]);
    if (a <= 0 || b <= 0 || a % b != 0) {
        return NULL;
    }
    return graph_binary(match->graph, OP_MOD, match->at[X], match->at[B]);
}

// Rules of your own go here. No test needs any.
static const Rule own_rows[] = {
    {"(x xor y) xor y -> x", PAT(OP_XOR, PAT(OP_XOR, ANY(X), ANY(Y)), ANY(Y)), rule_keep_x},
};

const RuleSet own_rules = {own_rows, COUNT_OF(own_rows), rules_is_integer_code, rules_is_integer};
