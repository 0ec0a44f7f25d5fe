// How week 1's ops meet f32, memory and effects.
#include "body.h"
#include "check.h"
#include "floats.h"
#include "memory.h"
#include "types.h"

const Verdict *memory_require(Graph *graph, const Node *node, const Node *source, Kind kind,
                              const char *role) {
    static const char *const kinds[] = {
        [KIND_VALUE] = "a value", [KIND_MEMORY] = "memory", [KIND_EFFECT] = "an effect"};
    if (source->type.kind == kind) {
        return NULL;
    }
    bool needs_load = kind == KIND_VALUE && source->type.kind == KIND_MEMORY;
    return REJECT(graph, node, "%s needs %s as %s, not %s%s", graph_op_name(graph, node),
                  kinds[kind], role, graph_type_name(graph, source),
                  needs_load ? ": load it first" : "");
}

const Verdict *memory_infer_alu(Graph *graph, const Node *node, Type *type) {
    const Verdict *verdict = types_require_scalars(graph, node);
    if (verdict) {
        return verdict;
    }
    return float_is_involved(node) ? float_infer(graph, node, type) : types_alu(graph, node, type);
}

const Verdict *memory_infer_param(Graph *graph, const Node *node, Type *type) {
    if (node->attributes[KEY_DTYPE] == DTYPE_F32 && node->source_count > 1) {
        return REJECT(graph, node, "an f32 has no bounds, so its param takes no limits");
    }
    return types_param(graph, node, type);
}

const Verdict *memory_infer_call(Graph *graph, const Node *node, Type *type) {
    *type = node->sources[0]->type;
    if (!type_is_scalar(*type) && type->kind != KIND_EFFECT) {
        return REJECT(graph, node, "a call's body must be a scalar value or an effect, not %s",
                      graph_type_name(graph, node->sources[0]));
    }
    Node arguments = *node;
    arguments.sources++;
    arguments.source_count--;
    return types_require_scalars(graph, &arguments);
}

// Week 1's check need not be able to tell an f32 from an i32.
const Verdict *memory_prove_call(Graph *graph, const Node *call) {
    const Verdict *verdict = check_call(graph, call);
    NodeList nodes = body_of(graph, call->sources[0])->nodes;
    for (int i = 0; !verdict && i < nodes.count; i++) {
        const Node *param = nodes.items[i];
        if (param->op == OP_PARAM) {
            verdict = types_require_match(graph, call,
                                          call->sources[1 + param->attributes[KEY_SLOT]], param);
        }
    }
    return verdict;
}

static bool is_made_of_literals(Graph *graph, const Node *root) {
    const Body *body = body_of(graph, root);
    for (int i = 0; i < body->count; i++) {
        if (!node_is_literal(body->steps[i].node) && body->steps[i].node->op != OP_STACK) {
            return false;
        }
    }
    return true;
}

const Verdict *memory_infer_assert(Graph *graph, const Node *node, Type *type) {
    *type = (Type){.kind = KIND_NOTHING};
    const Node *actual = node->sources[0];
    const Verdict *verdict =
        actual->type.kind == KIND_MEMORY
            ? NULL
            : memory_require(graph, node, actual, KIND_VALUE, "its first source");
    return verdict ? verdict : types_require_match(graph, node, actual, node->sources[1]);
}

const Verdict *memory_prove_assert(Graph *graph, const Node *node) {
    if (is_made_of_literals(graph, node->sources[1])) {
        return NULL;
    }
    return REJECT(graph, node, "an assert's expected value must be a literal or stacks of them");
}
