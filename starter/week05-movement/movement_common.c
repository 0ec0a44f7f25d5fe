// What the movement ops share: their operands.
#include "memory.h"
#include "movement.h"

const Verdict *movement_require_elements(Graph *graph, const Node *node) {
    const Node *source = node->sources[0];
    if (source->type.kind == KIND_VALUE || source->type.kind == KIND_MEMORY) {
        return NULL;
    }
    return REJECT(graph, node, "%s takes a value or memory, not %s", graph_op_name(graph, node),
                  graph_type_name(graph, source));
}

const Verdict *movement_require_offsets(Graph *graph, const Node *node) {
    const Node *offsets = node->sources[1];
    bool is_list = offsets->op == OP_STACK && offsets->type.shape.rank == 1;
    bool are_integers =
        (is_list || type_is_scalar(offsets->type)) && offsets->type.dtype == DTYPE_I32;
    int count = is_list || offsets->op == OP_EMPTY ? offsets->source_count : 1;
    if ((are_integers || offsets->op == OP_EMPTY) && count == node->sources[0]->type.shape.rank) {
        return NULL;
    }
    return REJECT(graph, node, "%s needs a list with an i32 offset for each axis of %s",
                  graph_op_name(graph, node), graph_type_name(graph, node->sources[0]));
}

const Node *movement_offset(const Node *node, int axis) {
    const Node *offsets = node->sources[1];
    return offsets->op == OP_STACK ? offsets->sources[axis] : offsets;
}

const Node *movement_lowered_offset(Fusion *fusion, Tensor *tensor, int axis) {
    const Node *position = graph_int(fusion->lowering.graph, axis);
    return tensor_element(fusion, tensor->inputs[1], &position);
}

const Node **movement_new_indices(Fusion *fusion, Shape shape) {
    return NEW(fusion->lowering.graph->arena, const Node *, shape.rank);
}
