// One element of each op, and the loops that ask for them. The contracts, and the tools to write
// them with, are in tensor.h.
#include "tensor.h"

#include <math.h>

#include "floats.h"
#include "shapes.h"
#include "week04.h"

// Exercise 4.3: from indices to an offset.
Address tensor_address(Fusion *fusion, Address start, Shape shape, Indices indices) {
    for (int axis = 0; axis < shape.rank; axis++) {
        int64_t stride = shape_size(shape_drop(shape, axis + 1));
        start = lowering_advance(&fusion->lowering, start, indices[axis], stride);
    }
    return start;
}

// Exercise 4.3: an expand forgets its new axes.
Indices locate_expand(Fusion *fusion, Tensor *tensor, Indices indices) {
    (void)fusion;
    const Node *node = tensor->node;
    return tensor_skip(indices, node->type.shape.rank - node->sources[0]->type.shape.rank);
}

// Exercise 4.3: an index supplies the first axes.
Indices locate_index(Fusion *fusion, Tensor *tensor, Indices indices) {
    int count = tensor->node->source_count - 1;
    const Node **positions = NEW(fusion->lowering.graph->arena, const Node *, count);
    for (int i = 0; i < count; i++) {
        positions[i] = tensor->inputs[i + 1]->scalar;
    }
    return tensor_join(fusion, positions, count, indices, tensor->node->type.shape.rank);
}

// Exercise 4.3: a window adds its offset.
Indices locate_window(Fusion *fusion, Tensor *tensor, Indices indices) {
    const Node *moved =
        lowering_binary(&fusion->lowering, OP_ADD, indices[0], tensor->inputs[1]->scalar);
    return tensor_join(fusion, &moved, 1, NULL, 0);
}

// Exercise 4.4: an element of an ALU op.
const Node *element_alu(Fusion *fusion, Tensor *tensor, Indices indices) {
    Lowered elements[3] = {0};
    for (int i = 0; i < tensor->node->source_count; i++) {
        elements[i].scalar = tensor_element(fusion, tensor->inputs[i], indices);
    }
    return lower_alu(&fusion->lowering, tensor->node, elements).scalar;
}

// Exercise 4.4: an element of a stack.
const Node *element_stack(Fusion *fusion, Tensor *tensor, Indices indices) {
    const Node *row = indices[0];
    if (node_is_literal(row)) {
        return tensor_element(fusion, tensor->inputs[node_value(row)], indices + 1);
    }
    int last = tensor->node->source_count - 1;
    const Node *chosen = tensor_element(fusion, tensor->inputs[last], indices + 1);
    for (int i = last - 1; i >= 0; i--) {
        const Node *limit = graph_int(fusion->lowering.graph, i + 1);
        const Node *is_this = lowering_binary(&fusion->lowering, OP_CMPLT, row, limit);
        chosen = tensor_where(fusion, is_this,
                              tensor_element(fusion, tensor->inputs[i], indices + 1), chosen);
    }
    return chosen;
}

// Exercise 4.5: open a nest of loops.
Indices tensor_open_loops(Fusion *fusion, Shape shape) {
    Lowering *lowering = &fusion->lowering;
    const Node **indices = NEW(lowering->graph->arena, const Node *, shape.rank);
    for (int axis = 0; axis < shape.rank; axis++) {
        int32_t extent = shape.extents[axis];
        if (extent == 1) {
            indices[axis] = graph_int(lowering->graph, 0);
            continue;
        }
        indices[axis] =
            program_variable(lowering->program, type_scalar(DTYPE_I32), (Interval){0, extent - 1});
        builder_open(&lowering->builder, (Statement){STATEMENT_LOOP, indices[axis],
                                                     .value = graph_int(lowering->graph, extent)});
    }
    scope_open(fusion);
    return indices;
}

// Exercise 4.5: close it.
void tensor_close_loops(Fusion *fusion, Shape shape) {
    scope_close(fusion);
    for (int axis = 0; axis < shape.rank; axis++) {
        if (shape.extents[axis] > 1) {
            builder_close(&fusion->lowering.builder);
        }
    }
}

// Exercise 4.5: the loops of one store.
void tensor_write_loops(Fusion *fusion, Tensor *target, Indices prefix, int prefix_count,
                        Tensor *value) {
    Shape shape = value->node->type.shape;
    Indices indices = tensor_open_loops(fusion, shape);
    Address to =
        tensor_aim(fusion, target, tensor_join(fusion, prefix, prefix_count, indices, shape.rank));
    const Node *element = tensor_element(fusion, value, indices);
    builder_emit(&fusion->lowering.builder,
                 (Statement){STATEMENT_STORE, .value = element, .to = to});
    tensor_close_loops(fusion, shape);
}

// Exercise 4.5: write a whole value.
void tensor_write(Fusion *fusion, Tensor *target, Tensor *value) {
    if (!value->is_in_rows) {
        tensor_write_loops(fusion, target, NULL, 0, value);
        return;
    }
    for (int i = 0; i < value->node->source_count; i++) {
        const Node *row = graph_int(fusion->lowering.graph, i);
        tensor_write_loops(fusion, target, &row, 1, value->inputs[i]);
    }
}

// Exercise 4.5: hold a value in memory.
Tensor *tensor_hold(Fusion *fusion, Tensor *value) {
    Tensor *held =
        tensor_at(fusion, value->node, lowering_scratch(&fusion->lowering, value->node->type));
    tensor_write(fusion, held, value);
    return held;
}

// Exercise 4.5: store a value that may read its own target.
void tensor_store(Fusion *fusion, Tensor *target, Tensor *value) {
    Builder *builder = &fusion->lowering.builder;
    Builder outer = *builder;
    *builder = (Builder){.arena = outer.arena};
    fusion->is_clashing = false;
    tensor_write(fusion, target, value);
    Block attempt = builder->top;
    *builder = outer;
    if (fusion->is_clashing && shape_size(target->node->type.shape) > 1) {
        tensor_write(fusion, target, tensor_hold(fusion, value));
    } else {
        builder_emit_all(builder, attempt);
    }
}

// Exercise 4.6: where a fold starts.
const Node *reduce_identity(Graph *graph, const Node *reduce) {
    Op op = reduce->attributes[KEY_OP];
    if (reduce->type.dtype == DTYPE_I32) {
        return graph_int(graph, op == OP_ADD ? 0 : op == OP_MUL ? 1 : INT32_MIN);
    }
    float identity = op == OP_ADD ? 0.0f : op == OP_MUL ? 1.0f : -INFINITY;
    return graph_literal(graph, DTYPE_F32, float_to_bits(identity));
}

// Exercise 4.6: an element of a reduce.
const Node *element_reduce(Fusion *fusion, Tensor *tensor, Indices indices) {
    Lowering *lowering = &fusion->lowering;
    const Node *node = tensor->node;
    Address total = lowering_scratch(lowering, type_scalar(node->type.dtype));
    lower_write(lowering, total, (Lowered){.scalar = reduce_identity(lowering->graph, node)}, 1);

    Shape folded = shapes_folded(node);
    int outer = node->attributes[KEY_OUTER];
    Indices front =
        tensor_join(fusion, indices, outer, tensor_open_loops(fusion, folded), folded.rank);
    Indices all = tensor_join(fusion, front, outer + folded.rank, tensor_skip(indices, outer),
                              node->type.shape.rank - outer);
    const Node *element = tensor_element(fusion, tensor->inputs[0], all);
    const Node *so_far = lowering_read(lowering, total, node);
    const Node *next = lowering_binary(lowering, node->attributes[KEY_OP], so_far, element);
    lower_write(lowering, total, (Lowered){.scalar = next}, 1);
    tensor_close_loops(fusion, folded);
    return lowering_read(lowering, total, node);
}
