// Making and taking apart sums of multiples, and the rewrite rules that use them.
#include "linear.h"

// Index expressions are small. This keeps a long chain of adds from being walked at every link.
enum { EFFORT = 64 };

static bool fits(int64_t number) {
    return number >= INT32_MIN && number <= INT32_MAX;
}

bool linear_add_term(Linear *sum, const Node *node, int64_t factor) {
    if (!fits(factor)) {
        return false;
    }
    if (node_is_literal(node)) {
        sum->constant += factor * node_value(node);
        return fits(sum->constant);
    }
    int i = 0;
    while (i < sum->count && sum->terms[i].node != node) {
        i++;
    }
    if (i == TERM_LIMIT) {
        return false;
    }
    if (i == sum->count) {
        sum->terms[sum->count++] = (Term){node, 0};
    }
    int64_t total = sum->terms[i].factor += factor;
    if (total == 0) {
        sum->terms[i] = sum->terms[--sum->count];
    }
    return fits(total);
}

const Node *linear_build(Graph *graph, const Linear *sum) {
    const Node *total = NULL;
    for (int i = 0; i < sum->count; i++) {
        Term term = sum->terms[i];
        const Node *product =
            term.factor == 1
                ? term.node
                : graph_binary(graph, OP_MUL, term.node, graph_int(graph, (int32_t)term.factor));
        total = total ? graph_binary(graph, OP_ADD, total, product) : product;
    }
    const Node *constant = graph_int(graph, (int32_t)sum->constant);
    return !total               ? constant
           : sum->constant == 0 ? total
                                : graph_binary(graph, OP_ADD, total, constant);
}

bool linear_is_exact(const Node *node) {
    bool is_linear =
        node->op == OP_ADD || (node->op == OP_MUL && node_is_literal(node->sources[1]));
    return is_linear && !interval_contains(node->bounds, INTERVAL_FULL);
}

const Node *linear_quotient(Graph *graph, const Node *y, int32_t n) {
    if (y->op == OP_DIV && node_is_literal(y->sources[1])) {
        int64_t both = (int64_t)node_value(y->sources[1]) * n;
        if (both > 0 && fits(both)) {
            return graph_binary(graph, OP_DIV, y->sources[0], graph_int(graph, (int32_t)both));
        }
    }
    return graph_binary(graph, OP_DIV, y, graph_int(graph, n));
}

static const Node *divide(const Match *match) {
    Linear sum = {0};
    int effort = EFFORT;
    int32_t divisor = node_value(match->at[B]);
    return divisor > 1 && linear_collect(&sum, match->at[X], 1, &effort)
               ? linear_divide(match->graph, match->node->op, &sum, divisor)
               : NULL;
}

// Whether a mod is among the terms of the sum at `node`. Most sums have none.
static bool has_remainder(const Node *node, int *effort) {
    if (!linear_is_exact(node) || --*effort < 0) {
        return node->op == OP_MOD;
    }
    return has_remainder(node->sources[0], effort) || has_remainder(node->sources[1], effort);
}

static const Node *recombine(const Match *match) {
    Linear sum = {0};
    int effort = EFFORT;
    return has_remainder(match->node, &(int){EFFORT}) &&
                   linear_collect(&sum, match->node, 1, &effort)
               ? linear_recombine(match->graph, &sum)
               : NULL;
}

static const Rule rows[] = {
    {"divide a sum of multiples", PAT(OP_DIV, ANY(X), CONST(B)), divide},
    {"the remainder of a sum of multiples", PAT(OP_MOD, ANY(X), CONST(B)), divide},
    {"(y div n) * n + y mod n -> y, inside a sum", PAT(OP_ADD, ANY(X), ANY(Y)), recombine},
};

static bool is_scalar_i32(const Node *node) {
    return type_is_scalar(node->type) && node->type.dtype == DTYPE_I32;
}

const RuleSet linear_rules = {rows, COUNT_OF(rows), is_scalar_i32, NULL};
