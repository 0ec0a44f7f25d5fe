// The types, bounds and proofs of the movement ops. The contracts and some tools are in movement.h.
#include <inttypes.h>

#include "memory.h"
#include "movement.h"
#include "shapes.h"
#include "week05.h"

// Exercise 5.1: the type of a reshape.
const Verdict *movement_infer_reshape(Graph *graph, const Node *node, Type *type) {
    const Node *source = node->sources[0];
    *type = source->type;
    const Verdict *verdict = movement_require_elements(graph, node);
    verdict = verdict ? verdict : shapes_read(graph, node, node->sources[1], &type->shape);
    if (!verdict && shape_size(type->shape) != shape_size(source->type.shape)) {
        return REJECT(graph, node, "reshape cannot make %s into %s: the numbers of elements differ",
                      graph_type_name(graph, source),
                      graph_type_name(graph, &(Node){.type = *type}));
    }
    return verdict;
}

// Exercise 5.1: the type of a permute.
const Verdict *movement_infer_permute(Graph *graph, const Node *node, Type *type) {
    const Node *order = node->sources[1];
    *type = node->sources[0]->type;
    int rank = type->shape.rank;
    int32_t *extents = NEW(graph->arena, int32_t, rank);
    bool *is_taken = NEW(graph->arena, bool, rank);
    bool is_valid = (order->op == OP_STACK || order->op == OP_EMPTY) && order->source_count == rank;
    for (int k = 0; is_valid && k < rank; k++) {
        const Node *axis = order->sources[k];
        is_valid = node_is_literal(axis) && axis->type.dtype == DTYPE_I32 &&
                   node_value(axis) >= 0 && node_value(axis) < rank && !is_taken[node_value(axis)];
        if (is_valid) {
            is_taken[node_value(axis)] = true;
            extents[k] = type->shape.extents[node_value(axis)];
        }
    }
    type->shape.extents = extents;
    return is_valid ? movement_require_elements(graph, node)
                    : REJECT(graph, node, "permute needs a list that holds each axis of %s once",
                             graph_type_name(graph, node->sources[0]));
}

// Exercise 5.2: the type of a shrink.
const Verdict *movement_infer_shrink(Graph *graph, const Node *node, Type *type) {
    const Node *source = node->sources[0];
    *type = source->type;
    const Verdict *verdict = movement_require_elements(graph, node);
    verdict = verdict ? verdict : shapes_read(graph, node, node->sources[2], &type->shape);
    if (!verdict && type->shape.rank != source->type.shape.rank) {
        return REJECT(graph, node, "%s cannot make %s into %s: the ranks differ",
                      graph_op_name(graph, node), graph_type_name(graph, source),
                      graph_type_name(graph, &(Node){.type = *type}));
    }
    return verdict ? verdict : movement_require_offsets(graph, node);
}

// Exercise 5.2: the type of a pad.
const Verdict *movement_infer_pad(Graph *graph, const Node *node, Type *type) {
    const Verdict *verdict =
        memory_require(graph, node, node->sources[0], KIND_VALUE, "its first source");
    return verdict ? verdict : movement_infer_shrink(graph, node, type);
}

// Exercise 5.2: the smaller must lie inside the larger.
const Verdict *movement_prove_offsets(Graph *graph, const Node *node) {
    const Node *inner = node->op == OP_PAD ? node->sources[0] : node;
    const Node *outer = node->op == OP_PAD ? node : node->sources[0];
    for (int axis = 0; axis < node->type.shape.rank; axis++) {
        Interval offset = movement_offset(node, axis)->bounds;
        if (offset.low < 0 ||
            offset.high + inner->type.shape.extents[axis] > outer->type.shape.extents[axis]) {
            return REJECT(graph, node,
                          "%s: at an offset in [%" PRId64 ", %" PRId64
                          "] on axis %d, %s may leave %s",
                          graph_op_name(graph, node), offset.low, offset.high, axis,
                          graph_type_name(graph, inner), graph_type_name(graph, outer));
        }
    }
    return NULL;
}

// Exercise 5.2: the bounds of a pad.
Interval movement_bounds_pad(const Node *node) {
    return interval_hull(node->sources[0]->bounds, (Interval){0, 0});
}

// Exercise 5.3: the type of an arange.
const Verdict *movement_infer_arange(Graph *graph, const Node *node, Type *type) {
    *type = type_scalar(DTYPE_I32);
    if (!node_is_literal(node->sources[0]) ||
        !memory_read_shape(graph->arena, node->sources[0], &type->shape)) {
        return REJECT(graph, node, "arange takes an i32 literal of at least 1");
    }
    return NULL;
}

// Exercise 5.3: the bounds of an arange.
Interval movement_bounds_arange(const Node *node) {
    return (Interval){0, node_value(node->sources[0]) - 1};
}

// Exercise 5.3: the type of a gather.
const Verdict *movement_infer_gather(Graph *graph, const Node *node, Type *type) {
    Type table = node->sources[0]->type, indices = node->sources[1]->type;
    if (table.kind != KIND_VALUE || table.shape.rank == 0 || indices.kind != KIND_VALUE ||
        indices.dtype != DTYPE_I32) {
        return REJECT(
            graph, node, "gather takes a value with an axis and an i32 value, not %s and %s",
            graph_type_name(graph, node->sources[0]), graph_type_name(graph, node->sources[1]));
    }
    *type = table;
    type->shape = shapes_join(graph->arena, indices.shape, shape_drop(table.shape, 1));
    return NULL;
}

// Exercise 5.3: a gather's indices must be in range.
const Verdict *movement_prove_gather(Graph *graph, const Node *node) {
    Interval indices = node->sources[1]->bounds;
    if (indices.low >= 0 && indices.high < node->sources[0]->type.shape.extents[0]) {
        return NULL;
    }
    return REJECT(graph, node,
                  "gather's indices have bounds [%" PRId64 ", %" PRId64 "], which may leave %s",
                  indices.low, indices.high, graph_type_name(graph, node->sources[0]));
}
