// The algebra of sums of multiples. The contracts and some tools are in linear.h.
#include "linear.h"

#include <stdlib.h>

#include "bounds.h"
#include "integers.h"

// Exercise 5.7: see an expression as a sum of multiples.
bool linear_collect(Linear *sum, const Node *node, int64_t factor, int *effort) {
    if (!linear_is_exact(node) || llabs(factor) > INT32_MAX) {
        return linear_add_term(sum, node, factor);
    }
    if (--*effort < 0) {
        return false;
    }
    if (node->op == OP_MUL) {
        return linear_collect(sum, node->sources[0], factor * node_value(node->sources[1]), effort);
    }
    return linear_collect(sum, node->sources[0], factor, effort) &&
           linear_collect(sum, node->sources[1], factor, effort);
}

// Exercise 5.7: the bounds of such a sum.
Interval linear_bounds(const Linear *sum) {
    const Interval safe = {-((int64_t)1 << 40), (int64_t)1 << 40};
    Interval total = {sum->constant, sum->constant};
    for (const Term *term = sum->terms; term < sum->terms + sum->count; term++) {
        Interval part = bounds_between(term->node->bounds.low * term->factor,
                                       term->node->bounds.high * term->factor);
        if (!interval_contains(safe, part)) {
            return safe; // adding many such parts could overflow even 64 bits
        }
        total = (Interval){total.low + part.low, total.high + part.high};
    }
    return total;
}

// Exercise 5.8: take the multiples of a divisor out.
void linear_split(const Linear *sum, int64_t divisor, Linear *quotient, Linear *rest) {
    *quotient = (Linear){.constant = integer_floor_divide(sum->constant, divisor)};
    *rest = (Linear){.constant = integer_floor_modulo(sum->constant, divisor)};
    for (const Term *term = sum->terms; term < sum->terms + sum->count; term++) {
        linear_add_term(quotient, term->node, term->factor / divisor);
        linear_add_term(rest, term->node, term->factor % divisor);
    }
}

static int64_t common_divisor(int64_t a, int64_t b) {
    return b == 0 ? llabs(a) : common_divisor(b, a % b);
}

static const Node *plus(Graph *graph, const Linear *sum, const Node *x) {
    return graph_binary(graph, OP_ADD, linear_build(graph, sum), x);
}

static const Node *divide_by_part(Graph *graph, Op op, const Linear *quotient, const Linear *rest,
                                  int32_t divisor) {
    for (int i = 0; i < rest->count; i++) {
        int32_t part = (int32_t)common_divisor(divisor, rest->terms[i].factor);
        Linear high, low;
        linear_split(rest, part, &high, &low);
        if (part == 1 || !interval_contains((Interval){0, part - 1}, linear_bounds(&low))) {
            continue;
        }
        const Node *divided =
            graph_binary(graph, op, linear_build(graph, &high), graph_int(graph, divisor / part));
        return op == OP_DIV ? plus(graph, quotient, divided)
                            : plus(graph, &low,
                                   graph_binary(graph, OP_MUL, divided, graph_int(graph, part)));
    }
    return NULL;
}

// Exercise 5.8: simplify a div or mod of a sum.
const Node *linear_divide(Graph *graph, Op op, const Linear *sum, int32_t divisor) {
    Linear quotient, rest;
    linear_split(sum, divisor, &quotient, &rest);
    Interval bounds = linear_bounds(&rest);
    if (!interval_contains(INTERVAL_FULL, bounds)) {
        return NULL;
    }
    int64_t carry = integer_floor_divide(bounds.low, divisor);
    if (carry == integer_floor_divide(bounds.high, divisor)) {
        return op == OP_DIV ? plus(graph, &quotient, graph_int(graph, (int32_t)carry))
                            : plus(graph, &rest, graph_int(graph, integer_wrap(-carry * divisor)));
    }
    const Node *smaller = divide_by_part(graph, op, &quotient, &rest, divisor);
    if (smaller || quotient.count == 0) {
        return smaller;
    }
    const Node *divided =
        graph_binary(graph, op, linear_build(graph, &rest), graph_int(graph, divisor));
    return op == OP_DIV ? plus(graph, &quotient, divided) : divided;
}

// Exercise 5.9: put a quotient and its remainder back together.
const Node *linear_recombine(Graph *graph, const Linear *sum) {
    for (const Term *low = sum->terms; low < sum->terms + sum->count; low++) {
        const Node *const *parts = low->node->sources;
        if (low->node->op != OP_MOD || !node_is_literal(parts[1]) || node_value(parts[1]) <= 0) {
            continue;
        }
        const Node *quotient = linear_quotient(graph, parts[0], node_value(parts[1]));
        for (const Term *high = sum->terms; high < sum->terms + sum->count; high++) {
            if (high->node != quotient || high->factor != low->factor * node_value(parts[1])) {
                continue;
            }
            Linear whole = *sum;
            bool fits = linear_add_term(&whole, low->node, -low->factor) &&
                        linear_add_term(&whole, high->node, -high->factor) &&
                        linear_add_term(&whole, parts[0], low->factor);
            return fits ? linear_build(graph, &whole) : NULL;
        }
    }
    return NULL;
}
