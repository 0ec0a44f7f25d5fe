// Making marked nodes.
#include "made.h"

#include "floats.h"
#include "shapes.h"
#include "week06.h"

const Node *made(Graph *graph, Node draft) {
    draft.attributes[KEY_MADE] = 1;
    return graph_add(graph, &draft);
}

static const Node *made_from(Graph *graph, Op op, const Node *const *sources, int count) {
    return made(graph, (Node){.op = op, .source_count = count, .sources = sources});
}

const Node *made_unary(Graph *graph, Op op, const Node *x) {
    return made_from(graph, op, &x, 1);
}

const Node *made_binary(Graph *graph, Op op, const Node *x, const Node *y) {
    return made_from(graph, op, (const Node *[]){x, y}, 2);
}

const Node *made_where(Graph *graph, const Node *condition, const Node *x, const Node *y) {
    return made_from(graph, OP_WHERE, (const Node *[]){condition, x, y}, 3);
}

static const Node *made_literal(Graph *graph, Dtype dtype, int32_t value) {
    return made(
        graph, (Node){OP_CONST, .attributes = {[KEY_VALUE] = value, [KEY_DTYPE] = (int32_t)dtype}});
}

const Node *made_int(Graph *graph, int32_t value) {
    return made_literal(graph, DTYPE_I32, value);
}

const Node *made_list(Graph *graph, const Node *const *nodes, int count) {
    return made_from(graph, count > 0 ? OP_STACK : OP_EMPTY, nodes, count);
}

const Node *made_numbers(Graph *graph, const int32_t *numbers, int count) {
    const Node **nodes = NEW(graph->arena, const Node *, count);
    for (int i = 0; i < count; i++) {
        nodes[i] = made_int(graph, numbers[i]);
    }
    return made_list(graph, nodes, count);
}

static const Node *made_shape(Graph *graph, Shape shape) {
    return made_numbers(graph, shape.extents, shape.rank);
}

const Node *made_if_less(Graph *graph, const Node *x, const Node *y, const Node *then,
                         const Node *otherwise) {
    return made_where(graph, made_binary(graph, OP_CMPLT, x, y), then, otherwise);
}

const Node *made_filled(Graph *graph, float value, const Node *like) {
    return made_expand(graph, made_literal(graph, DTYPE_F32, float_to_bits(value)),
                       like->type.shape);
}

const Node *made_expand(Graph *graph, const Node *x, Shape front) {
    return front.rank == 0 ? x : made_binary(graph, OP_EXPAND, x, made_shape(graph, front));
}

const Node *made_reshape(Graph *graph, const Node *x, Shape shape) {
    return shapes_equal(x->type.shape, shape)
               ? x
               : made_binary(graph, OP_RESHAPE, x, made_shape(graph, shape));
}

const Node *made_permute(Graph *graph, const Node *x, const int32_t *order) {
    int rank = x->type.shape.rank;
    for (int axis = 0; axis < rank; axis++) {
        if (order[axis] != axis) {
            return made_binary(graph, OP_PERMUTE, x, made_numbers(graph, order, rank));
        }
    }
    return x;
}

const Node *made_as_f32(Graph *graph, const Node *x) {
    return x->type.dtype == DTYPE_F32
               ? x
               : made(graph, (Node){OP_CAST, 1, &x, .attributes = {[KEY_DTYPE] = DTYPE_F32}});
}

const Node *made_window(Graph *graph, Op op, const Node *x, const Node *offsets, Shape shape) {
    return made_from(graph, op, (const Node *[]){x, offsets, made_shape(graph, shape)}, 3);
}

const Node *made_reduce(Graph *graph, const Node *x, Op op, int outer, int pop) {
    return made(graph, (Node){OP_REDUCE, 1, &x,
                              .attributes = {[KEY_OP] = op, [KEY_OUTER] = outer, [KEY_POP] = pop}});
}

const Node *made_insert_axes(Graph *graph, const Node *x, int position, Shape axes) {
    int rank = x->type.shape.rank + axes.rank;
    int32_t *order = NEW(graph->arena, int32_t, rank);
    for (int axis = 0; axis < rank; axis++) {
        bool is_new = axis >= position && axis < position + axes.rank;
        order[axis] = axis < position ? axes.rank + axis : is_new ? axis - position : axis;
    }
    return made_permute(graph, made_expand(graph, x, axes), order);
}
