// Random shaped values. These grow from the leaves up, a step at a time, so that each op may have
// whatever shape comes of it. Every step is remembered, and using one again makes a diamond.
#include "grow.h"

#include "binary32.h"
#include "week06.h"

static int64_t size_of(const Node *x) {
    return shape_size(x->type.shape);
}

static const Node *as_f32(Scope *scope, const Node *x) {
    return x->type.dtype == DTYPE_F32 ? x : sketch_cast(scope->graph, x, DTYPE_F32);
}

// The scalar x in every element of the shape of `like`. From week 6 a broadcast can do that.
static const Node *spread(Scope *scope, const Node *x, const Node *like) {
    return like->type.shape.rank == 0 || grow_wants_sugar(scope)
               ? x
               : sketch_shaped(scope->graph, OP_EXPAND, x, like->type.shape);
}

const Node *grow_with_float(Scope *scope, Op op, const Node *x, float y) {
    const Node *literal = graph_literal(scope->graph, DTYPE_F32, binary32_bits(y));
    return graph_binary(scope->graph, op, x, spread(scope, literal, x));
}

bool grow_wants_sugar(Scope *scope) {
    return scope->grower->week >= 6 && random_chance(scope->random, 60);
}

const Node *grow_unloaded(Scope *scope, const Node *x) {
    return x->op == OP_LOAD && grow_wants_sugar(scope) ? x->sources[0] : x;
}

const Node *grow_uncast(Scope *scope, const Node *x) {
    bool is_promotion =
        x->op == OP_CAST && x->type.dtype == DTYPE_F32 && x->sources[0]->type.dtype == DTYPE_I32;
    return grow_unloaded(scope, is_promotion && grow_wants_sugar(scope) ? x->sources[0] : x);
}

static const Node *earlier_tensor(Scope *scope) {
    const Node *chosen = NULL;
    int count = 0;
    for (int i = 0; i < scope->values.count; i++) {
        const Node *value = scope->values.items[i];
        if (value->type.shape.rank > 0 && random_below(scope->random, ++count) == 0) {
            chosen = value;
        }
    }
    return chosen;
}

static const Node *source(Scope *scope) {
    int way = random_below(scope->random, 20);
    const Node *x = way < 7 ? earlier_tensor(scope) : NULL;
    if (way == 7) {
        x = grow_value(scope, grow_type(scope->grower, grow_dtype(scope->grower), 1), 0);
    } else if (way == 8 && scope->grower->week >= 5) {
        x = sketch_unary(scope->graph, OP_ARANGE,
                         graph_int(scope->graph, grow_extent(scope->grower)));
    }
    return x ? x : grow_remember(scope, grow_load_view(scope, ANY_MEMORY));
}

// Something to combine with x, of `type`: a value that exists, one made from x, or a new one.
static const Node *partner(Scope *scope, const Node *x, Type type) {
    int way = random_below(scope->random, 10);
    const Node *y = way < 3 ? grow_reuse(scope, type) : way < 6 ? grow_load(scope, type, 1) : NULL;
    if (!y) {
        y = random_chance(scope->random, 50) ? grow_steps(scope, x, 1) : grow_tensor(scope, 1);
    }
    return grow_remember(scope, grow_fit(scope, y, type));
}

// A shape that broadcasts with x's, where either side may stretch.
static Shape shape_beside(Scope *scope, const Node *x) {
    Shape shape = x->type.shape;
    shape = shape_drop(shape, random_below(scope->random, shape.rank / 2 + 1));
    int32_t *extents = NEW(scope->graph->arena, int32_t, shape.rank);
    for (int axis = 0; axis < shape.rank; axis++) {
        bool changes = random_chance(scope->random, 45);
        extents[axis] = !changes                  ? shape.extents[axis]
                        : shape.extents[axis] > 1 ? 1
                                                  : random_between(scope->random, 2, 3);
    }
    return (Shape){shape.rank, extents};
}

// The other source of an ALU op on x. Only a broadcast that is left out differs from x in shape.
static const Node *operand(Scope *scope, const Node *x, Dtype dtype) {
    Type type = {.kind = KIND_VALUE, .dtype = dtype, .shape = x->type.shape};
    if (random_chance(scope->random, 25)) {
        const Node *scalar = random_chance(scope->random, 50)
                                 ? grow_literal(scope, dtype)
                                 : grow_scalar(scope, dtype, scope->losses == 0);
        return spread(scope, scalar, x);
    }
    if (grow_wants_sugar(scope)) {
        type.shape = shape_beside(scope, x);
    }
    return partner(scope, x, type);
}

static const Node *combine(Scope *scope, const Node *x, const Node *y) {
    Op op = grow_binary_op(scope, x->type.dtype);
    x = grow_unloaded(scope, x);
    return grow_either_way(scope, op, x, grow_uncast(scope, y));
}

static const Node *binary(Scope *scope, const Node *x) {
    return combine(scope, x, operand(scope, x, x->type.dtype));
}

static const Node *choice(Scope *scope, const Node *x) {
    const Node *limit = operand(scope, x, x->type.dtype);
    const Node *condition = grow_either_way(scope, OP_CMPLT, x, grow_uncast(scope, limit));
    const Node *other = grow_uncast(scope, operand(scope, condition, x->type.dtype));
    return random_chance(scope->random, 50) ? SKETCH(scope->graph, OP_WHERE, condition, x, other)
                                            : SKETCH(scope->graph, OP_WHERE, condition, other, x);
}

static const Node *conversion(Scope *scope, const Node *x) {
    Dtype dtype = grow_dtype(scope->grower);
    return sketch_cast(scope->graph, grow_unloaded(scope, x), dtype);
}

static const Node *reciprocal(Scope *scope, const Node *x) {
    return sketch_unary(scope->graph, OP_RECIP, grow_unloaded(scope, as_f32(scope, x)));
}

// Most arguments are first brought to where the function is finite.
const Node *grow_maths(Scope *scope, const Node *x) {
    static const Op ops[] = {OP_SQRT, OP_SQRT, OP_EXP2, OP_EXP2, OP_LOG2, OP_LOG2, OP_BITCAST};
    Op op = RANDOM_ITEM(scope->random, ops);
    if (op == OP_BITCAST && x->type.dtype != DTYPE_BOOL) {
        return sketch_bitcast(scope->graph, x);
    }
    op = op == OP_BITCAST ? OP_EXP2 : op;
    x = as_f32(scope, x);
    if (!random_chance(scope->random, 10 + scope->grower->edge_percent)) {
        x = op == OP_EXP2
                ? grow_with_float(scope, OP_MUL, x, -0.125f)
                : grow_with_float(scope, OP_ADD, graph_binary(scope->graph, OP_MUL, x, x), 0.25f);
    }
    return sketch_unary(scope->graph, op, grow_unloaded(scope, x));
}

static const Node *reduction(Scope *scope, const Node *x) {
    int rank = x->type.shape.rank;
    int pop = rank == 0 || random_chance(scope->random, 6) ? 0
              : random_chance(scope->random, 70)           ? 1
                                                           : random_between(scope->random, 1, rank);
    int outer = random_between(scope->random, 0, rank - pop);
    return grow_reduce(scope, grow_unloaded(scope, x), outer, pop);
}

// A reduce under an expand, met again by its own source, as in a softmax.
static const Node *normalisation(Scope *scope, const Node *x) {
    if (x->type.shape.rank == 0 || x->type.dtype == DTYPE_BOOL) {
        return binary(scope, x);
    }
    int axis = scope->grower->week >= 5 ? random_below(scope->random, x->type.shape.rank) : 0;
    const Node *folded = grow_remember(scope, grow_reduce(scope, x, axis, 1));
    Shape shape = x->type.shape;
    if (!grow_wants_sugar(scope)) {
        return combine(scope, x, grow_repeat(scope, folded, axis, shape.extents[axis]));
    }
    int32_t *kept =
        arena_copy(scope->graph->arena, shape.extents, shape.rank, shape.rank, sizeof *kept);
    kept[axis] = 1;
    return combine(scope, x,
                   sketch_shaped(scope->graph, OP_RESHAPE, folded, (Shape){shape.rank, kept}));
}

static const Node *expansion(Scope *scope, const Node *x) {
    int32_t front[2] = {grow_extent(scope->grower)};
    front[1] = random_between(scope->random, 1, 3);
    int rank = random_chance(scope->random, 80) ? 1 : random_below(scope->random, 3);
    return sketch_shaped(scope->graph, OP_EXPAND, grow_unloaded(scope, x), (Shape){rank, front});
}

// A matrix product, or in week 4 an outer product that is folded along its new axis.
static const Node *contraction(Scope *scope, const Node *x) {
    int position = scope->grower->week >= 5 ? x->type.shape.rank : 0;
    x = grow_repeat(scope, x, position, grow_extent(scope->grower));
    Type type = x->type;
    type.shape = shape_drop(type.shape, position > 1 ? position - 1 : 0);
    const Node *y = grow_fit(scope, partner(scope, x, type), x->type);
    const Node *product = graph_binary(scope->graph, OP_MUL, x, y);
    return grow_reduce(scope, product, position > 0 ? position - 1 : 0, 1);
}

static const Node *staging(Scope *scope, const Node *x) {
    return sketch_unary(scope->graph, OP_STAGE, grow_unloaded(scope, x));
}

// A long stack has few different rows, in a random order.
static const Node *stacking(Scope *scope, const Node *x) {
    enum { KINDS = 3, LONGEST = 40 };
    bool is_long = size_of(x) <= 12 && random_chance(scope->random, 30);
    int count = random_between(scope->random, is_long ? 5 : 1, is_long ? LONGEST : KINDS);
    const Node *rows[LONGEST] = {x};
    for (int i = 1; i < count; i++) {
        rows[i] = i < KINDS ? grow_unloaded(scope, partner(scope, x, x->type))
                            : rows[random_below(scope->random, KINDS)];
    }
    return sketch_node(scope->graph, OP_STACK, count, rows);
}

static const Node *selection(Scope *scope, const Node *x) {
    int rank = x->type.shape.rank;
    return grow_rows(scope, x, rank > 2 ? random_between(scope->random, 1, 2) : rank > 0);
}

static const Node *gathering(Scope *scope, const Node *x) {
    Graph *graph = scope->graph;
    if (x->type.shape.rank == 0) {
        return expansion(scope, x);
    }
    Type type = grow_type(scope->grower, DTYPE_I32, random_below(scope->random, 3));
    const Node *indices = partner(scope, x, type);
    const Node *rows = spread(scope, graph_int(graph, x->type.shape.extents[0]), indices);
    indices = graph_binary(graph, OP_MOD, indices, rows);
    return graph_binary(graph, OP_GATHER, grow_unloaded(scope, x), indices);
}

// A gradient cannot pass through an `after`, and that of a huge value would take too long.
static const Node *with_effect(Scope *scope, const Node *x) {
    return scope->losses > 0 ? binary(scope, x) : grow_after(scope, x, grow_statement(scope, 1));
}

static const Node *through_huge(Scope *scope, const Node *x) {
    return scope->losses > 0 ? binary(scope, x) : grow_through_huge(scope, x);
}

static const Node *gradient(Scope *scope, const Node *x) {
    return scope->losses > 1 ? binary(scope, x) : grow_gradient(scope, as_f32(scope, x), false);
}

static const Node *detachment(Scope *scope, const Node *x) {
    const Node *detached = sketch_unary(scope->graph, OP_DETACH, grow_unloaded(scope, x));
    return random_chance(scope->random, 70) ? combine(scope, x, detached) : detached;
}

static const struct {
    const Node *(*take)(Scope *scope, const Node *x);
    int first_week, weight;
    bool enlarges;
} steps[] = {
    {binary, 4, 14, false},     {choice, 4, 3, false},       {conversion, 4, 1, false},
    {reciprocal, 4, 1, false},  {reduction, 4, 5, false},    {normalisation, 4, 4, false},
    {expansion, 4, 4, true},    {contraction, 4, 3, true},   {staging, 4, 2, false},
    {stacking, 4, 3, true},     {selection, 4, 2, false},    {with_effect, 4, 1, false},
    {through_huge, 4, 1, true}, {grow_reshape, 5, 7, false}, {grow_permute, 5, 7, false},
    {grow_shrink, 5, 5, false}, {grow_pad, 5, 5, true},      {grow_sliding_windows, 5, 3, true},
    {gathering, 5, 3, true},    {grow_maths, 5, 7, false},   {gradient, 6, 12, false},
    {detachment, 6, 2, false},
};

static const Node *step(Scope *scope, const Node *x) {
    bool has_room = size_of(x) <= MOST_ELEMENTS && x->type.shape.rank < MOST_TENSOR_RANK - 1;
    int chosen = 0;
    int total = 0;
    for (int i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i].first_week <= scope->grower->week && (has_room || !steps[i].enlarges)) {
            total += steps[i].weight;
            chosen = random_below(scope->random, total) < steps[i].weight ? i : chosen;
        }
    }
    return steps[chosen].take(scope, x);
}

const Node *grow_steps(Scope *scope, const Node *x, int count) {
    for (; count > 0 && scope->grower->fuel > 0; count--) {
        scope->grower->fuel--;
        x = grow_remember(scope, step(scope, x));
    }
    return x;
}

const Node *grow_tensor(Scope *scope, int depth) {
    const Node *x = source(scope);
    return grow_steps(scope, x, random_between(scope->random, depth / 2, depth + depth));
}
