// The typing rules of week 1's computations. The contracts and some tools are in types.h.
#include "types.h"

// Exercise 1.5: the type of an ALU op.
const Verdict *types_alu(Graph *graph, const Node *node, Type *type) {
    const Verdict *verdict = types_require_scalars(graph, node);
    if (verdict) {
        return verdict;
    }
    const Node *first = node->sources[0];
    const Node *last = node->sources[node->source_count - 1];
    *type = type_scalar(node->op == OP_CMPLT ? DTYPE_BOOL : last->type.dtype);
    switch (node->op) {
    case OP_CAST:
        type->dtype = (Dtype)node->attributes[KEY_DTYPE];
        return NULL;
    case OP_WHERE:
        verdict = types_require(graph, node, first, DTYPE_BOOL, "its condition");
        return verdict ? verdict : types_require_match(graph, node, node->sources[1], last);
    case OP_DIV:
    case OP_MOD:
    case OP_SHL:
        verdict = types_require(graph, node, first, DTYPE_I32, "each source");
        return verdict ? verdict : types_require_match(graph, node, first, last);
    default:
        return types_require_match(graph, node, first, last);
    }
}

// Exercise 1.5: the type of a stack of scalars.
const Verdict *types_stack(Graph *graph, const Node *node, Type *type) {
    const Verdict *verdict = types_require_scalars(graph, node);
    for (int i = 1; !verdict && i < node->source_count; i++) {
        verdict = types_require_match(graph, node, node->sources[0], node->sources[i]);
    }
    *type = node->sources[0]->type;
    type->shape = shape_prepend(graph->arena, node->source_count, type->shape);
    return verdict;
}

// Exercise 1.5: the type of one element of a stack.
const Verdict *types_index(Graph *graph, const Node *node, Type *type) {
    const Node *vector = node->sources[0];
    if (vector->type.shape.rank != 1 || node->source_count != 2) {
        return REJECT(graph, node, "index takes a vector and one position, not %s and %d",
                      graph_type_name(graph, vector), node->source_count - 1);
    }
    *type = type_scalar(vector->type.dtype);
    return types_require(graph, node, node->sources[1], DTYPE_I32, "its position");
}
