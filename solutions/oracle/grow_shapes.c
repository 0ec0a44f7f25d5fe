// Random ways to change a value's shape: movement, views of memory, and fitting to a given type.
#include "grow.h"

#include "week05.h"

// A shape that can be edited. There is room for the axes that one step adds to the most there are.
typedef struct {
    int rank;
    int32_t extents[2 * MOST_TENSOR_RANK];
} Axes;

static Axes axes_of(const Node *x) {
    Axes axes = {.rank = x->type.shape.rank};
    for (int axis = 0; axis < axes.rank; axis++) {
        axes.extents[axis] = x->type.shape.extents[axis];
    }
    return axes;
}

static Shape as_shape(const Axes *axes) {
    return (Shape){axes->rank, axes->extents};
}

static const Node *flatten(Graph *graph, const Node *x) {
    int32_t size = (int32_t)shape_size(x->type.shape);
    return x->type.shape.rank == 1 ? x : sketch_shaped(graph, OP_RESHAPE, x, (Shape){1, &size});
}

int32_t grow_extent(const Grower *grower) {
    return random_chance(grower->random, 8) ? 1 : RANDOM_ITEM(grower->random, grower->extents);
}

const Node *grow_reduce(Scope *scope, const Node *x, int outer, int pop) {
    static const Op folds[] = {OP_ADD, OP_ADD, OP_ADD, OP_ADD, OP_MAX, OP_MAX, OP_MUL};
    x = x->type.dtype == DTYPE_BOOL ? sketch_cast(scope->graph, x, DTYPE_I32) : x;
    return sketch_reduce(scope->graph, x, RANDOM_ITEM(scope->random, folds), outer, pop);
}

// Indices and offsets have depth 1, so they may load but have no effects.
const Node *grow_rows(Scope *scope, const Node *x, int count) {
    const Node *sources[1 + 2 * MOST_TENSOR_RANK] = {x};
    for (int axis = 0; axis < count; axis++) {
        sources[1 + axis] = grow_index(scope, x->type.shape.extents[axis], 1);
    }
    return count > 0 ? sketch_node(scope->graph, OP_INDEX, 1 + count, sources) : x;
}

const Node *grow_repeat(Scope *scope, const Node *x, int position, int32_t extent) {
    x = sketch_shaped(scope->graph, OP_EXPAND, x, (Shape){1, &extent});
    Axes order = axes_of(x);
    for (int axis = 0; axis < order.rank; axis++) {
        order.extents[axis] = axis < position ? axis + 1 : axis == position ? 0 : axis;
    }
    return position == 0 ? x : sketch_permute(scope->graph, x, order.extents);
}

// A shrink or a pad to `shape`, at random offsets.
static const Node *window(Scope *scope, Op op, const Node *x, Shape shape) {
    Graph *graph = scope->graph;
    const Node *offsets[2 * MOST_TENSOR_RANK];
    for (int axis = 0; axis < shape.rank; axis++) {
        int32_t slack =
            (x->type.shape.extents[axis] - shape.extents[axis]) * (op == OP_PAD ? -1 : 1);
        offsets[axis] = slack > 0 ? grow_index(scope, slack + 1, 1) : graph_int(graph, 0);
    }
    bool is_bare = shape.rank == 1 && (scope->grower->week < 5 || random_chance(scope->random, 40));
    const Node *list = is_bare ? offsets[0] : sketch_list(graph, shape.rank, offsets);
    return SKETCH(graph, op, x, list, sketch_shape(graph, shape));
}

const Node *grow_shrink(Scope *scope, const Node *x) {
    Axes axes = axes_of(x);
    for (int axis = 0; axis < axes.rank; axis++) {
        if (axes.extents[axis] > 1 && random_chance(scope->random, 60)) {
            int32_t most = axes.extents[axis] - 1;
            axes.extents[axis] = random_between(scope->random, (most + 1) / 2, most);
        }
    }
    return window(scope, OP_SHRINK, x, as_shape(&axes));
}

const Node *grow_pad(Scope *scope, const Node *x) {
    Axes axes = axes_of(x);
    for (int axis = 0; axis < axes.rank; axis++) {
        bool grows =
            shape_size(as_shape(&axes)) < MOST_ELEMENTS && random_chance(scope->random, 60);
        axes.extents[axis] += grows ? random_between(scope->random, 1, 3) : 0;
    }
    return window(scope, OP_PAD, x, as_shape(&axes));
}

// The size's prime factors are dealt out at random, so old and new axes seldom line up.
const Node *grow_reshape(Scope *scope, const Node *x) {
    int64_t size = shape_size(x->type.shape);
    Axes axes = {random_between(scope->random, size > 1, 4), {1, 1, 1, 1}};
    for (int32_t factor = 2; size > 1; factor++) {
        for (; size % factor == 0; size /= factor) {
            axes.extents[random_below(scope->random, axes.rank)] *= factor;
        }
    }
    return sketch_shaped(scope->graph, OP_RESHAPE, x, as_shape(&axes));
}

const Node *grow_permute(Scope *scope, const Node *x) {
    int32_t order[2 * MOST_TENSOR_RANK] = {0};
    bool moves_all = random_chance(scope->random, 60);
    for (int axis = 1; axis < x->type.shape.rank; axis++) {
        int other = random_below(scope->random, axis + !moves_all);
        order[axis] = order[other];
        order[other] = axis;
    }
    return sketch_permute(scope->graph, x, order);
}

// Copies of the last axis laid end to end, and read back in rows one longer, each start one later.
const Node *grow_sliding_windows(Scope *scope, const Node *x) {
    Graph *graph = scope->graph;
    x = x->type.shape.rank == 0 ? flatten(graph, x) : x;
    int last = x->type.shape.rank - 1;
    int32_t length = x->type.shape.extents[last];
    int32_t width = random_between(scope->random, 1, length < 3 ? length : 3);
    Axes axes = axes_of(x);
    const int32_t zeros[2 * MOST_TENSOR_RANK] = {0};

    axes.extents[last] = (width + 1) * length;
    x = sketch_shaped(graph, OP_RESHAPE, grow_repeat(scope, x, last, width + 1), as_shape(&axes));
    axes.extents[last] = width * (length + 1);
    x = SKETCH(graph, OP_SHRINK, x, sketch_numbers(graph, axes.rank, zeros),
               sketch_shape(graph, as_shape(&axes)));
    axes.extents[last] = width;
    axes.extents[axes.rank++] = length + 1;
    x = sketch_shaped(graph, OP_RESHAPE, x, as_shape(&axes));
    axes.extents[last + 1] = length - width + 1;
    return SKETCH(graph, OP_SHRINK, x, sketch_numbers(graph, axes.rank, zeros),
                  sketch_shape(graph, as_shape(&axes)));
}

// A few elements from far inside a value that is too large for any memory, or for an i32 index.
const Node *grow_through_huge(Scope *scope, const Node *x) {
    Graph *graph = scope->graph;
    static const int32_t front[] = {65536, 98304};
    const Node *huge = sketch_shaped(graph, OP_EXPAND, x, (Shape){2, front});
    if (x->type.dtype != DTYPE_BOOL && random_chance(scope->random, 50)) {
        huge = graph_binary(graph, OP_ADD, huge, huge);
    }
    if (scope->grower->week < 5) {
        return grow_rows(scope, huge, 2);
    }
    huge = random_chance(scope->random, 50) ? grow_permute(scope, huge) : huge;
    const int32_t recut[] = {(int32_t)shape_size(x->type.shape) * 3, 32768, 65536};
    const int32_t corner[] = {2, 2, 3};
    huge = sketch_shaped(graph, OP_RESHAPE, huge, (Shape){3, recut});
    return window(scope, OP_SHRINK, huge, (Shape){3, corner});
}

const Node *grow_view(Scope *scope, const Node *memory) {
    static const int counts[] = {0, 0, 0, 1, 1, 1, 2, 3};
    for (int count = RANDOM_ITEM(scope->random, counts); count > 0; count--) {
        int rank = memory->type.shape.rank;
        int way = random_below(scope->random, scope->grower->week >= 5 ? 7 : 2);
        if (way == 0) {
            memory = grow_rows(scope, memory, rank > 1);
        } else if (way <= 2) {
            memory = rank == 1 || scope->grower->week >= 5 ? grow_shrink(scope, memory) : memory;
        } else {
            memory = (way <= 4 ? grow_permute : grow_reshape)(scope, memory);
        }
    }
    return memory;
}

static const Node *drop_axes(Scope *scope, const Node *x, int first, int count) {
    if (count == 0) {
        return x;
    }
    return first == 0 && random_chance(scope->random, 30) ? grow_rows(scope, x, count)
                                                          : grow_reduce(scope, x, first, count);
}

// Keeps those of x's axes that the shape ends with, and expands by the rest of the shape.
static const Node *fit_by_folding(Scope *scope, const Node *x, Shape shape) {
    int unwanted = 0;
    for (int axis = x->type.shape.rank - 1; axis >= 0; axis--) {
        if (shape.rank > 0 && x->type.shape.extents[axis] == shape.extents[shape.rank - 1]) {
            x = drop_axes(scope, x, axis + 1, unwanted);
            unwanted = 0;
            shape.rank--;
        } else {
            unwanted++;
        }
    }
    x = drop_axes(scope, x, 0, unwanted);
    return shape.rank > 0 ? sketch_shaped(scope->graph, OP_EXPAND, x, shape) : x;
}

static const Node *fit_by_flattening(Scope *scope, const Node *x, Shape shape) {
    int32_t wanted = (int32_t)shape_size(shape);
    int32_t copies = (int32_t)((wanted - 1) / shape_size(x->type.shape) + 1);
    x = copies > 1 ? grow_repeat(scope, x, 0, copies) : x;
    if (shape_size(x->type.shape) > wanted) {
        x = window(scope, OP_SHRINK, flatten(scope->graph, x), (Shape){1, &wanted});
    }
    return sketch_shaped(scope->graph, OP_RESHAPE, x, shape);
}

static bool has_shape(const Node *x, Shape shape) {
    return type_matches(x->type, (Type){.dtype = x->type.dtype, .shape = shape});
}

static const Node *fit_by_windows(Scope *scope, const Node *x, Shape shape) {
    Axes common = axes_of(x);
    for (int axis = 0; axis < shape.rank; axis++) {
        if (shape.extents[axis] < common.extents[axis]) {
            common.extents[axis] = shape.extents[axis];
        }
    }
    x = has_shape(x, as_shape(&common)) ? x : window(scope, OP_SHRINK, x, as_shape(&common));
    return has_shape(x, shape) ? x : window(scope, OP_PAD, x, shape);
}

const Node *grow_fit(Scope *scope, const Node *x, Type type) {
    if (!has_shape(x, type.shape)) {
        int way =
            scope->grower->week >= 5 && type.shape.rank > 0 ? random_below(scope->random, 4) : 0;
        if (way == 1 && x->type.shape.rank == type.shape.rank) {
            x = fit_by_windows(scope, x, type.shape);
        } else {
            x = (way == 0 ? fit_by_folding : fit_by_flattening)(scope, x, type.shape);
        }
    }
    return x->type.dtype == type.dtype ? x : sketch_cast(scope->graph, x, type.dtype);
}
