// Random integers whose bounds matter: indices, arguments, and the sums, quotients and comparisons
// that rules rewrite by bounds, just inside and just outside the cases where they may.
#include "grow.h"

static int64_t width(Interval interval) {
    return interval.high - interval.low + 1;
}

static bool fits_i32(int64_t number) {
    return number >= INT32_MIN && number <= INT32_MAX;
}

Interval grow_interval(Random *random) {
    static const int64_t widths[] = {1, 2, 3, 4, 4, 5, 8, 8, 9, 16, 33, 100, 65536, 1 << 30};
    int64_t span = RANDOM_ITEM(random, widths) - 1;
    int64_t any = random_between(random, -40, 40);
    const int64_t lows[] = {0,        0, 0, 0, 1, -1, -span, -span / 2, any, any, INT32_MAX - span,
                            INT32_MIN};
    int64_t low = RANDOM_ITEM(random, lows);
    return (Interval){low, low + span};
}

static const Node *offset_by(Graph *graph, const Node *x, int64_t offset) {
    return offset == 0 ? x : sketch_with_int(graph, OP_ADD, x, offset);
}

// There is no `min`, but -max(-x, -high) is one.
static const Node *clamp(Graph *graph, const Node *x, Interval limits) {
    x = sketch_with_int(graph, OP_MAX, x, limits.low);
    x = sketch_with_int(graph, OP_MUL, x, -1);
    x = sketch_with_int(graph, OP_MAX, x, -limits.high);
    return sketch_with_int(graph, OP_MUL, x, -1);
}

// `x`, changed if need be so that its bounds lie inside `limits`.
static const Node *fit(Scope *scope, const Node *x, Interval limits) {
    Graph *graph = scope->graph;
    if (interval_contains(limits, x->bounds)) {
        return x;
    }
    if (width(x->bounds) <= width(limits) && fits_i32(limits.high - x->bounds.high)) {
        return offset_by(graph, x, limits.high - x->bounds.high);
    }
    int64_t count = width(limits) < INT32_MAX ? width(limits) : INT32_MAX;
    int way = random_below(scope->random, 10);
    if (way == 0 && limits.low > INT32_MIN) {
        return clamp(graph, x, limits);
    }
    if (way == 1) {
        return offset_by(graph, sketch_with_int(graph, OP_MOD, x, -count), limits.high);
    }
    if (way == 2 && x->bounds.low == 0) {
        int64_t divisor = x->bounds.high / count + 1;
        if (fits_i32(divisor)) {
            return offset_by(graph, sketch_with_int(graph, OP_DIV, x, divisor), limits.low);
        }
    }
    return offset_by(graph, sketch_with_int(graph, OP_MOD, x, count), limits.low);
}

static const Node *any_range(Scope *scope) {
    return scope->ranges.items[random_below(scope->random, scope->ranges.count)];
}

// An open range, perhaps reversed, flattened with another, or with no say in the value.
static const Node *from_ranges(Scope *scope) {
    Graph *graph = scope->graph;
    const Node *range = any_range(scope);
    const Node *other = any_range(scope);
    switch (random_below(scope->random, 10)) {
    case 0:
        return sketch_with_int(graph, OP_MUL, range, 0);
    case 1:
        return offset_by(graph, sketch_with_int(graph, OP_MUL, range, -1), range->bounds.high);
    case 2:
        return graph_binary(graph, OP_ADD, range, other);
    case 3:
    case 4:
        range = sketch_with_int(graph, OP_MUL, range, width(other->bounds));
        return graph_binary(graph, OP_ADD, range, other);
    default:
        return range;
    }
}

const Node *grow_within(Scope *scope, Interval limits, int depth) {
    if (scope->ranges.count > 0 && random_chance(scope->random, 65)) {
        return fit(scope, from_ranges(scope), limits);
    }
    const Node *x = grow_scalar(scope, DTYPE_I32, depth);
    if (node_is_literal(x)) {
        int32_t inside = random_between(scope->random, limits.low, limits.high);
        const int64_t values[] = {limits.low, limits.high, inside, inside};
        return graph_int(scope->graph, (int32_t)RANDOM_ITEM(scope->random, values));
    }
    return fit(scope, x, limits);
}

// At depth 0 this must not load, or the load's own indices would go on for ever.
const Node *grow_index(Scope *scope, int32_t extent, int depth) {
    Interval axis = {0, extent - 1};
    if (scope->ranges.count > 0 && random_chance(scope->random, 75)) {
        return fit(scope, from_ranges(scope), axis);
    }
    if (depth > 0 && random_chance(scope->random, 45)) {
        return grow_within(scope, axis, depth - 1);
    }
    return graph_int(scope->graph, random_below(scope->random, extent));
}

static const Node *bounded(Scope *scope, int depth) {
    return random_chance(scope->random, 25)
               ? grow_scalar(scope, DTYPE_I32, depth)
               : grow_within(scope, grow_interval(scope->random), depth);
}

// x * stride + y, where y stays below the stride or just fails to.
static const Node *flattened(Scope *scope, const Node *x, int64_t stride, int depth) {
    int64_t size = stride < 0 ? -stride : stride;
    const Interval choices[] = {{0, size - 1}, {0, size - 1}, {0, size}, {-1, size - 1}};
    const Node *y = grow_within(scope, RANDOM_ITEM(scope->random, choices), depth);
    x = sketch_with_int(scope->graph, OP_MUL, x, stride);
    return graph_binary(scope->graph, OP_ADD, x, y);
}

const Node *grow_division(Scope *scope, Dtype dtype, int depth) {
    static const int divisors[] = {2, 2, 3, 3, 4, 4, 5, 7, 8, 16, 65536, 1, -1, -2, -3, -4};
    static const int multiples[] = {1, 1, 1, 2, 3, 4, -1};
    (void)dtype;
    Graph *graph = scope->graph;
    int64_t divisor = RANDOM_ITEM(scope->random, divisors);
    int64_t multiple = divisor * RANDOM_ITEM(scope->random, multiples);
    Op op = random_chance(scope->random, 50) ? OP_DIV : OP_MOD;
    const Node *x = bounded(scope, depth);
    switch (random_below(scope->random, 8)) {
    case 0:
    case 1:
        x = flattened(scope, x, multiple, depth / 2);
        break;
    case 2:
        x = sketch_with_int(graph, OP_MUL, x, multiple);
        break;
    case 3:
        x = sketch_with_int(graph, OP_ADD, x, multiple);
        break;
    case 4:
        x = sketch_with_int(graph, OP_DIV, x, multiple);
        break;
    case 5:
        x = sketch_with_int(graph, OP_MOD, x, multiple + random_chance(scope->random, 25));
        break;
    case 6: { // x again, if the divisor and its multiple are the same
        const Node *rows = sketch_with_int(graph, OP_DIV, x, divisor);
        rows = sketch_with_int(graph, OP_MUL, rows, multiple);
        return graph_binary(graph, OP_ADD, rows, sketch_with_int(graph, OP_MOD, x, divisor));
    }
    default:
        break;
    }
    return sketch_with_int(graph, op, x, divisor);
}

const Node *grow_near_bound(Scope *scope, Dtype dtype, int depth) {
    static const Op ops[] = {OP_MAX, OP_MAX, OP_MOD, OP_DIV, OP_ADD};
    Op op = dtype == DTYPE_BOOL ? OP_CMPLT : RANDOM_ITEM(scope->random, ops);
    const Node *x = bounded(scope, depth);
    int64_t bound = random_chance(scope->random, 50) ? x->bounds.low : x->bounds.high;
    if (op == OP_ADD && x->bounds.high > 0) {
        bound = INT32_MAX - x->bounds.high; // the most that can be added without wrapping
    }
    int64_t near = bound + random_between(scope->random, -1, 1);
    const Node *y = graph_int(scope->graph, (int32_t)(fits_i32(near) ? near : bound));
    return dtype == DTYPE_BOOL && random_chance(scope->random, 50)
               ? graph_binary(scope->graph, op, y, x)
               : graph_binary(scope->graph, op, x, y);
}

// What a chain of movement ops leaves, and its near misses: factors that the divisor does and does
// not divide, of either sign, and quotients and remainders inside further sums.
const Node *grow_linear_division(Scope *scope, Dtype dtype, int depth) {
    static const int divisors[] = {2, 3, 4, 4, 5, 6, 8, 12, 16, -2, -3, -4};
    static const int factors[] = {1, 1, 1, -1, -1, 2, -2, 3, -3, 5};
    Graph *graph = scope->graph;
    int64_t divisor = RANDOM_ITEM(scope->random, divisors);
    const Node *sum = NULL;
    for (int terms = random_between(scope->random, 1, 3); terms > 0; terms--) {
        const Node *term = depth > 0 && random_chance(scope->random, 25)
                               ? grow_linear_division(scope, dtype, depth - 1)
                               : grow_within(scope, grow_interval(scope->random), 0);
        int64_t factor = RANDOM_ITEM(scope->random, factors);
        factor *=
            random_chance(scope->random, 50) ? divisor / random_between(scope->random, 1, 2) : 1;
        term = factor == 1 ? term : sketch_with_int(graph, OP_MUL, term, factor);
        sum = sum ? grow_either_way(scope, OP_ADD, sum, term) : term;
    }
    sum = offset_by(graph, sum,
                    random_chance(scope->random, 50) ? random_between(scope->random, -20, 20) : 0);
    const Node *quotient = sketch_with_int(graph, OP_DIV, sum, divisor);
    const Node *remainder = sketch_with_int(graph, OP_MOD, sum, divisor);
    if (random_chance(scope->random, 75)) {
        return random_chance(scope->random, 50) ? quotient : remainder;
    }
    int64_t factor = RANDOM_ITEM(scope->random, factors);
    quotient = sketch_with_int(graph, OP_MUL, quotient, factor * divisor);
    factor += random_chance(scope->random, 20);
    return graph_binary(graph, OP_ADD, quotient, sketch_with_int(graph, OP_MUL, remainder, factor));
}
