// Random expressions. Each form is a row of the table at the end.
#include "grow.h"

#include <math.h>

#include "binary32.h"
#include "week05.h"

enum { MOST_DECLARED = 72 }; // elements, which may each be written out

Dtype grow_dtype(const Grower *grower) {
    static const Dtype dtypes[] = {DTYPE_BOOL, DTYPE_I32, DTYPE_I32, DTYPE_I32,
                                   DTYPE_F32,  DTYPE_F32, DTYPE_F32, DTYPE_F32};
    return dtypes[random_below(grower->random, grower->week >= 2 ? 8 : 4)];
}

int32_t grow_element(const Grower *grower, Dtype dtype) {
    Random *random = grower->random;
    if (random_chance(random, grower->edge_percent)) {
        return random_edge(random, dtype);
    }
    if (dtype == DTYPE_BOOL || random_chance(random, 60)) {
        return random_moderate(random, dtype);
    }
    int32_t small = random_between(random, -4, 9);
    return dtype == DTYPE_F32 ? binary32_bits((float)small / 2) : small;
}

const Node *grow_literal(Scope *scope, Dtype dtype) {
    return graph_literal(scope->graph, dtype, grow_element(scope->grower, dtype));
}

Type grow_type(const Grower *grower, Dtype dtype, int rank) {
    static const int longest[MOST_RANK + 1] = {0, 6, 4, 3, 2};
    int32_t *extents = NEW(grower->graph->arena, int32_t, MOST_RANK);
    for (int axis = 0, size = 1; axis < rank && grower->week >= 4; size *= extents[axis++]) {
        extents[axis] = grow_extent(grower);
        extents[axis] = size * extents[axis] > MOST_DECLARED ? 1 : extents[axis];
    }
    for (int axis = 0; axis < rank && grower->week < 4; axis++) {
        extents[axis] = random_chance(grower->random, 10)
                            ? 1
                            : random_between(grower->random, 2, longest[rank]);
    }
    return (Type){.kind = KIND_VALUE, .dtype = dtype, .shape = {rank, extents}};
}

const Node *grow_reuse(Scope *scope, Type type) {
    const Node *chosen = NULL;
    int matches = 0;
    for (int i = 0; i < scope->values.count; i++) {
        const Node *value = scope->values.items[i];
        if (type_matches(value->type, type) && random_below(scope->random, ++matches) == 0) {
            chosen = value;
        }
    }
    return chosen;
}

const Node *grow_remember(Scope *scope, const Node *value) {
    if (!node_is_literal(value)) {
        PUSH(scope->graph->arena, &scope->values, value);
    }
    return value;
}

// An input of `type`, or a value that is likely to come from one. NULL if there is none.
static const Node *input(Scope *scope, Type type, int depth) {
    const Node *value = random_chance(scope->random, 40) ? grow_reuse(scope, type) : NULL;
    if (!value) {
        value = grow_load(scope, type, depth);
    }
    return value ? value : grow_reuse(scope, type);
}

static const Node *leaf(Scope *scope, Dtype dtype, int depth) {
    if (random_chance(scope->random, 10)) {
        return grow_literal(scope, dtype);
    }
    const Node *value = input(scope, type_scalar(dtype), depth);
    if (!value) {
        value = input(scope, type_scalar(grow_dtype(scope->grower)), depth);
    }
    if (!value) {
        return grow_literal(scope, dtype);
    }
    return value->type.dtype == dtype ? value : sketch_cast(scope->graph, value, dtype);
}

Op grow_binary_op(Scope *scope, Dtype dtype) {
    static const Op ops[] = {OP_ADD, OP_MUL, OP_ADD, OP_MUL, OP_MAX,
                             OP_XOR, OP_ADD, OP_DIV, OP_MOD, OP_SHL};
    static const int counts[] = {[DTYPE_F32] = 5, [DTYPE_BOOL] = 6, [DTYPE_I32] = COUNT_OF(ops)};
    return ops[random_below(scope->random, counts[dtype])];
}

const Node *grow_either_way(Scope *scope, Op op, const Node *x, const Node *y) {
    return random_chance(scope->random, 75) ? graph_binary(scope->graph, op, x, y)
                                            : graph_binary(scope->graph, op, y, x);
}

static const Node *apply(Scope *scope, Op op, Dtype dtype, int depth) {
    const Node *x = grow_scalar(scope, dtype, depth);
    if (random_chance(scope->random, 4)) {
        return graph_binary(scope->graph, op, x, x);
    }
    const Node *y = dtype != DTYPE_BOOL && random_chance(scope->random, 35)
                        ? grow_literal(scope, dtype)
                        : grow_scalar(scope, dtype, depth);
    return grow_either_way(scope, op, x, y);
}

static const Node *binary(Scope *scope, Dtype dtype, int depth) {
    return apply(scope, grow_binary_op(scope, dtype), dtype, depth);
}

static const Node *comparison(Scope *scope, Dtype dtype, int depth) {
    (void)dtype;
    return apply(scope, OP_CMPLT, grow_dtype(scope->grower), depth);
}

// The operands that tempt a rewrite rule, whether or not it would be right: x + 0.0 is not x.
static const Node *identity(Scope *scope, Dtype dtype, int depth) {
    static const int32_t integers[] = {0, 0, 1, 1, -1, 2, 32, INT32_MIN, INT32_MAX};
    static const float floats[] = {0.0f, 0.0f, -0.0f, 1.0f, 1.0f, -1.0f, 2.0f, -INFINITY};
    int32_t element = dtype == DTYPE_F32   ? binary32_bits(RANDOM_ITEM(scope->random, floats))
                      : dtype == DTYPE_I32 ? RANDOM_ITEM(scope->random, integers)
                                           : random_below(scope->random, 2);
    const Node *x = grow_scalar(scope, dtype, depth);
    return grow_either_way(scope, grow_binary_op(scope, dtype), x,
                           graph_literal(scope->graph, dtype, element));
}

// (x op a) op b, whose constants may merge only for some ops and dtypes.
static const Node *two_constants(Scope *scope, Dtype dtype, int depth) {
    Op op = grow_binary_op(scope, dtype);
    const Node *x = grow_scalar(scope, dtype, depth);
    x = grow_either_way(scope, op, x, grow_literal(scope, dtype));
    op = random_chance(scope->random, 70) ? op : grow_binary_op(scope, dtype);
    return grow_either_way(scope, op, x, grow_literal(scope, dtype));
}

static const Node *multiply_add(Scope *scope, Dtype dtype, int depth) {
    const Node *product = apply(scope, OP_MUL, dtype, depth / 2);
    return grow_either_way(scope, OP_ADD, product, grow_scalar(scope, dtype, depth));
}

static const Node *reciprocal(Scope *scope, Dtype dtype, int depth) {
    const Node *x = grow_scalar(scope, dtype, depth);
    x = sketch_unary(scope->graph, OP_RECIP, x);
    return random_chance(scope->random, 15) ? sketch_unary(scope->graph, OP_RECIP, x) : x;
}

static const Node *conversion(Scope *scope, Dtype dtype, int depth) {
    const Node *x = grow_scalar(scope, grow_dtype(scope->grower), depth);
    if (x->type.dtype == dtype) {
        x = sketch_cast(scope->graph, x, grow_dtype(scope->grower)); // there and back
    }
    return sketch_cast(scope->graph, x, dtype);
}

static const Node *choice(Scope *scope, Dtype dtype, int depth) {
    const Node *condition = grow_scalar(scope, DTYPE_BOOL, depth);
    const Node *x = grow_scalar(scope, dtype, depth);
    const Node *y = grow_scalar(scope, dtype, depth);
    return SKETCH(scope->graph, OP_WHERE, condition, x, y);
}

const Node *grow_element_of(Scope *scope, const Node *value, int depth) {
    while (value->type.shape.rank > 0) {
        const Node *sources[1 + MOST_RANK] = {value};
        int count = random_between(scope->random, 1, value->type.shape.rank);
        for (int axis = 0; axis < count; axis++) {
            sources[1 + axis] = grow_index(scope, value->type.shape.extents[axis], depth);
        }
        value = sketch_node(scope->graph, OP_INDEX, 1 + count, sources);
    }
    return value;
}

static const Node *selection(Scope *scope, Dtype dtype, int depth) {
    static const int ranks[] = {1, 1, 1, 1, 1, 2, 2, 3};
    int rank = scope->grower->week >= 2 ? RANDOM_ITEM(scope->random, ranks) : 1;
    const Node *whole = grow_value(scope, grow_type(scope->grower, dtype, rank), depth);
    return grow_element_of(scope, whole, depth);
}

static const Node *call(Scope *scope, Dtype dtype, int depth) {
    const Node *value = grow_call(scope, dtype, 0, depth);
    if (!value) {
        return binary(scope, dtype, depth);
    }
    // A second call is likely to have the same body, whose allocs must start from zero again.
    const Node *again = random_chance(scope->random, 40) ? grow_call(scope, dtype, 0, depth) : NULL;
    return again ? graph_binary(scope->graph, OP_ADD, value, again) : value;
}

// The effect happens even where the value is not wanted, as on the other side of a `where`.
static const Node *with_effect(Scope *scope, Dtype dtype, int depth) {
    const Node *effect = grow_statement(scope, depth);
    return grow_after(scope, grow_scalar(scope, dtype, depth), effect);
}

static const Node *from_tensor(Scope *scope, Dtype dtype, int depth) {
    return grow_fit(scope, grow_tensor(scope, depth), type_scalar(dtype));
}

static const Node *maths(Scope *scope, Dtype dtype, int depth) {
    const Node *x = grow_maths(scope, grow_scalar(scope, DTYPE_F32, depth));
    return grow_fit(scope, x, type_scalar(dtype));
}

static const struct {
    const Node *(*grow)(Scope *scope, Dtype dtype, int depth);
    int first_week;
    int weights[DTYPE_LIMIT]; // void, bool, i32, f32
} forms[] = {
    {binary, 1, {0, 4, 12, 12}},
    {comparison, 1, {0, 10, 0, 0}},
    {identity, 1, {0, 1, 3, 3}},
    {two_constants, 1, {0, 0, 2, 2}},
    {multiply_add, 1, {0, 0, 1, 3}},
    {grow_division, 1, {0, 0, 5, 0}},
    {grow_near_bound, 1, {0, 4, 2, 0}},
    {conversion, 1, {0, 2, 2, 2}},
    {choice, 1, {0, 1, 3, 3}},
    {selection, 1, {0, 1, 2, 2}},
    {call, 1, {0, 2, 3, 2}},
    {reciprocal, 2, {0, 0, 0, 2}},
    {with_effect, 2, {0, 1, 2, 2}},
    {leaf, 2, {0, 2, 4, 4}},
    {from_tensor, 4, {0, 4, 12, 16}},
    {grow_linear_division, 5, {0, 0, 14, 0}},
    {maths, 5, {0, 0, 1, 5}},
};

const Node *grow_scalar(Scope *scope, Dtype dtype, int depth) {
    if (depth <= 0 || scope->grower->fuel <= 0) {
        return leaf(scope, dtype, 0);
    }
    scope->grower->fuel--;
    int chosen = 0;
    int total = 0;
    for (int i = 0; i < COUNT_OF(forms); i++) {
        int weight = forms[i].first_week <= scope->grower->week ? forms[i].weights[dtype] : 0;
        total += weight;
        if (weight > 0 && random_below(scope->random, total) < weight) {
            chosen = i;
        }
    }
    return grow_remember(scope, forms[chosen].grow(scope, dtype, depth - 1));
}

const Node *grow_formula(Scope *scope, Dtype dtype) {
    const Node *x = scope->values.items[0];
    const Node *y = scope->values.items[1];
    if (scope->grower->week >= 5 && random_chance(scope->random, 50)) {
        static const Op ops[] = {OP_SQRT, OP_EXP2, OP_LOG2, OP_BITCAST};
        Op op = dtype == DTYPE_F32 ? RANDOM_ITEM(scope->random, ops) : OP_BITCAST;
        x = graph_binary(scope->graph, grow_binary_op(scope, dtype), x, y);
        return op == OP_BITCAST ? sketch_bitcast(scope->graph, x)
                                : sketch_unary(scope->graph, op, x);
    }
    switch (random_below(scope->random, 12)) {
    case 0:
        return sketch_cast(scope->graph, x, grow_dtype(scope->grower));
    case 1:
        return sketch_cast(scope->graph, x, dtype == DTYPE_F32 ? DTYPE_I32 : DTYPE_BOOL);
    case 2:
        return apply(scope, OP_CMPLT, dtype, 0);
    case 3:
        return two_constants(scope, dtype, 0);
    case 4:
        return multiply_add(scope, dtype, 0);
    case 5:
        return dtype == DTYPE_F32 ? reciprocal(scope, dtype, 0) : grow_division(scope, dtype, 0);
    case 6:
    case 7:
    case 8:
        return graph_binary(scope->graph, grow_binary_op(scope, dtype), x, y);
    default:
        return identity(scope, dtype, 0);
    }
}

const Node *grow_value(Scope *scope, Type type, int depth) {
    if (type.shape.rank == 0) {
        return grow_scalar(scope, type.dtype, depth);
    }
    if (scope->grower->week >= 4 && depth > 0 && scope->grower->fuel > 0 &&
        random_chance(scope->random, 60)) {
        return grow_remember(scope, grow_fit(scope, grow_tensor(scope, depth), type));
    }
    const Node *value = random_chance(scope->random, 65) ? input(scope, type, depth / 2) : NULL;
    if (value) {
        return grow_remember(scope, value);
    }
    NodeList rows = {0};
    int count = type.shape.extents[0];
    type.shape = shape_drop(type.shape, 1);
    for (int i = 0; i < count; i++) {
        bool is_literal = type.shape.rank == 0 && random_chance(scope->random, 40);
        const Node *row =
            is_literal ? grow_literal(scope, type.dtype) : grow_value(scope, type, depth / 2);
        PUSH(scope->graph->arena, &rows, row);
    }
    return grow_remember(scope, sketch_node(scope->graph, OP_STACK, count, rows.items));
}
