// What the typing rules share, and the rules of the ops that are not computations.
#include "types.h"

const Verdict *types_require_scalars(Graph *graph, const Node *node) {
    for (int i = 0; i < node->source_count; i++) {
        const Node *source = node->sources[i];
        if (!type_is_scalar(source->type)) {
            return REJECT(graph, node, "%s takes scalar values, but source %d is %s%s",
                          graph_op_name(graph, node), i + 1, graph_type_name(graph, source),
                          source->type.kind == KIND_MEMORY ? ": load it first" : "");
        }
    }
    return NULL;
}

const Verdict *types_require_match(Graph *graph, const Node *node, const Node *a, const Node *b) {
    if (type_matches(a->type, b->type)) {
        return NULL;
    }
    return REJECT(graph, node, "%s needs one dtype and shape, but has %s and %s",
                  graph_op_name(graph, node), graph_type_name(graph, a), graph_type_name(graph, b));
}

const Verdict *types_require(Graph *graph, const Node *node, const Node *source, Dtype dtype,
                             const char *role) {
    if (type_is_scalar(source->type) && source->type.dtype == dtype) {
        return NULL;
    }
    return REJECT(graph, node, "%s needs a scalar %s as %s, not %s", graph_op_name(graph, node),
                  graph->language->dtypes[dtype].name, role, graph_type_name(graph, source));
}

const Verdict *types_const(Graph *graph, const Node *node, Type *type) {
    (void)graph;
    *type = type_scalar((Dtype)node->attributes[KEY_DTYPE]);
    return NULL;
}

static bool is_pair_of_literals(const Node *node) {
    return node->op == OP_STACK && node->source_count == 2 && node_is_literal(node->sources[0]) &&
           node_is_literal(node->sources[1]);
}

const Verdict *types_param(Graph *graph, const Node *node, Type *type) {
    *type = type_scalar((Dtype)node->attributes[KEY_DTYPE]);
    if (node->sources[0]->op != OP_EMPTY) {
        return REJECT(graph, node, "a param is a scalar, so its shape is written []");
    }
    if (node->source_count == 1) {
        return NULL;
    }
    const Node *limits = node->sources[1];
    if (!is_pair_of_literals(limits) || limits->type.dtype != type->dtype) {
        return REJECT(graph, node, "a param's limits are [lo hi], two literals of its dtype");
    }
    if (node_value(limits->sources[0]) > node_value(limits->sources[1])) {
        return REJECT(graph, node, "this param's lower limit is above its upper limit");
    }
    return NULL;
}

const Verdict *types_call(Graph *graph, const Node *node, Type *type) {
    *type = node->sources[0]->type;
    return types_require_scalars(graph, node);
}

const Verdict *types_assert(Graph *graph, const Node *node, Type *type) {
    *type = (Type){.kind = KIND_NOTHING};
    const Verdict *verdict = types_require_scalars(graph, node);
    if (!verdict && !node_is_literal(node->sources[1])) {
        verdict = REJECT(graph, node, "an assert's expected value must be a literal");
    }
    return verdict ? verdict : types_require_match(graph, node, node->sources[0], node->sources[1]);
}
