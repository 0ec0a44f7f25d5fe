// The movement ops as index arithmetic. The contracts and some tools are in movement.h.
#include "movement.h"

#include "shapes.h"
#include "wide_index.h"

static const Node *with_literal(Fusion *fusion, Op op, const Node *x, int64_t literal) {
    return lowering_binary(&fusion->lowering, op, x,
                           graph_int(fusion->lowering.graph, (int32_t)literal));
}

// Exercise 5.4: a permute sends each index to its axis.
Indices locate_permute(Fusion *fusion, Tensor *tensor, Indices indices) {
    const Node *order = tensor->node->sources[1];
    const Node **located = movement_new_indices(fusion, tensor->node->type.shape);
    for (int k = 0; k < order->source_count; k++) {
        located[node_value(order->sources[k])] = indices[k];
    }
    return located;
}

// Exercise 5.4: a shrink adds its offsets.
Indices locate_shrink(Fusion *fusion, Tensor *tensor, Indices indices) {
    const Node **located = movement_new_indices(fusion, tensor->node->type.shape);
    for (int axis = 0; axis < tensor->node->type.shape.rank; axis++) {
        const Node *offset = movement_lowered_offset(fusion, tensor, axis);
        located[axis] = lowering_binary(&fusion->lowering, OP_ADD, indices[axis], offset);
    }
    return located;
}

static void reshape_run(Fusion *fusion, Indices indices, Shape result, Shape source,
                        const Node **located) {
    bool is_wide = shape_size(source) > INT32_MAX;
    Address flat = {.offset = graph_int(fusion->lowering.graph, 0)};
    flat = is_wide ? flat : tensor_address(fusion, flat, result, indices);
    for (int axis = 0; axis < source.rank; axis++) {
        if (is_wide) {
            located[axis] = wide_index(fusion, indices, result, source, axis);
            continue;
        }
        const Node *digits =
            with_literal(fusion, OP_DIV, flat.offset, shape_size(shape_drop(source, axis + 1)));
        located[axis] =
            axis == 0 ? digits : with_literal(fusion, OP_MOD, digits, source.extents[axis]);
    }
}

// Exercise 5.5: a reshape flattens, then divides.
Indices locate_reshape(Fusion *fusion, Tensor *tensor, Indices indices) {
    Shape result = tensor->node->type.shape, source = tensor->node->sources[0]->type.shape;
    const Node **located = movement_new_indices(fusion, source);
    for (int from = 0, to = 0; from < source.rank;) {
        Shape source_run = shapes_slice(source, from, 1), result_run = shapes_slice(result, to, 0);
        while (shape_size(source_run) != shape_size(result_run)) {
            (shape_size(source_run) < shape_size(result_run) ? &source_run : &result_run)->rank++;
        }
        reshape_run(fusion, tensor_skip(indices, to), result_run, source_run, located + from);
        from += source_run.rank;
        to += result_run.rank;
    }
    return located;
}

// There is no min op, but min(x, m) is -max(-x, -m).
static const Node *clamp(Fusion *fusion, const Node *x, int32_t most) {
    const Node *negated = with_literal(fusion, OP_MUL, with_literal(fusion, OP_MAX, x, 0), -1);
    return with_literal(fusion, OP_MUL, with_literal(fusion, OP_MAX, negated, -most), -1);
}

// Exercise 5.6: a pad reads somewhere safe, then chooses.
const Node *element_pad(Fusion *fusion, Tensor *tensor, Indices indices) {
    Lowering *lowering = &fusion->lowering;
    Shape source = tensor->node->sources[0]->type.shape;
    const Node **located = movement_new_indices(fusion, source);
    const Node *is_inside = graph_literal(lowering->graph, DTYPE_BOOL, true);
    for (int axis = 0; axis < source.rank; axis++) {
        const Node *back =
            with_literal(fusion, OP_MUL, movement_lowered_offset(fusion, tensor, axis), -1);
        const Node *index = lowering_binary(lowering, OP_ADD, indices[axis], back);
        const Node *from_start =
            lowering_binary(lowering, OP_CMPLT, graph_int(lowering->graph, -1), index);
        const Node *before_end = with_literal(fusion, OP_CMPLT, index, source.extents[axis]);
        is_inside = lowering_binary(lowering, OP_MUL, is_inside,
                                    lowering_binary(lowering, OP_MUL, from_start, before_end));
        located[axis] = clamp(fusion, index, source.extents[axis] - 1);
    }
    const Node *element = tensor_element(fusion, tensor->inputs[0], located);
    return tensor_where(fusion, is_inside, element,
                        graph_literal(lowering->graph, element->type.dtype, 0));
}

// Exercise 5.6: an arange is its own index.
const Node *element_arange(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion, (void)tensor;
    return indices[0];
}

// Exercise 5.6: a gather looks its first index up.
const Node *element_gather(Fusion *fusion, Tensor *tensor, Indices indices) {
    int used = tensor->node->sources[1]->type.shape.rank;
    const Node *row = tensor_element(fusion, tensor->inputs[1], indices);
    Indices located = tensor_join(fusion, &row, 1, tensor_skip(indices, used),
                                  tensor->node->type.shape.rank - used);
    return tensor_element(fusion, tensor->inputs[0], located);
}
