// Week 5's layer: movement ops, the algebra of their indices, and sqrt, bitcast, exp2 and log2.
#include "week05.h"

#include "bounds.h"
#include "linear.h"
#include "maths.h"
#include "memory.h"
#include "movement.h"
#include "recipes.h"
#include "safety.h"
#include "shapes.h"
#include "wide_index.h"

Layer week05_install;

static const Verdict *infer_shrink(Graph *graph, const Node *node, Type *type) {
    return (shapes_is_window(node) ? memory_infer_shrink : movement_infer_shrink)(graph, node,
                                                                                  type);
}

static const Verdict *prove_shrink(Graph *graph, const Node *node) {
    return (shapes_is_window(node) ? memory_prove_shrink : movement_prove_offsets)(graph, node);
}

static Indices locate_any_shrink(Fusion *fusion, Tensor *tensor, Indices indices) {
    return (shapes_is_window(tensor->node) ? locate_window : locate_shrink)(fusion, tensor,
                                                                            indices);
}

// A gather adds its sources' ranks, so a tower of them must be cut short.
static const Verdict *infer_gather(Graph *graph, const Node *node, Type *type) {
    const Verdict *verdict = safety_check_rank(graph, node, node->sources[0]);
    verdict = verdict ? verdict : safety_check_rank(graph, node, node->sources[1]);
    return verdict ? verdict : movement_infer_gather(graph, node, type);
}

static const Verdict *infer_maths(Graph *graph, const Node *node, Type *type) {
    return shapes_infer_alu(graph, node, type, maths_infer);
}

#define MATHS SOURCES(1, 1), .infer = infer_maths, .is_alu = true

static const OpInfo ops[] = {
    [OP_SHRINK] = {"shrink", SOURCES(3, 3), .infer = infer_shrink, .bounds = bounds_first,
                   .prove = prove_shrink},
    [OP_RESHAPE] = {"reshape", SOURCES(2, 2), .infer = movement_infer_reshape,
                    .bounds = bounds_first},
    [OP_PERMUTE] = {"permute", SOURCES(2, 2), .infer = movement_infer_permute,
                    .bounds = bounds_first},
    [OP_PAD] = {"pad", SOURCES(3, 3), .infer = movement_infer_pad, .bounds = movement_bounds_pad,
                .prove = movement_prove_offsets},
    [OP_ARANGE] = {"arange", SOURCES(1, 1), .infer = movement_infer_arange,
                   .bounds = movement_bounds_arange},
    [OP_GATHER] = {"gather", SOURCES(2, 2), .infer = infer_gather, .bounds = bounds_first,
                   .prove = movement_prove_gather},
    [OP_BITCAST] = {"bitcast", MATHS, .required_keys = KEY_BIT(KEY_DTYPE)},
    [OP_SQRT] = {"sqrt", MATHS},
    [OP_EXP2] = {"exp2", MATHS},
    [OP_LOG2] = {"log2", MATHS},
};

static const TensorRule tensor_rules[] = {
    [OP_RESHAPE] = {.locate = locate_reshape, .keeps_order = true},
    [OP_PERMUTE] = {.locate = locate_permute},
    [OP_PAD] = {.element = element_pad},
    [OP_ARANGE] = {.element = element_arange},
    [OP_GATHER] = {.element = element_gather},
    [OP_BITCAST] = {.element = element_alu, .cost = 1},
    [OP_SQRT] = {.element = element_alu, .cost = 8},
    [OP_EXP2] = {.element = element_alu, .cost = 25},
    [OP_LOG2] = {.element = element_alu, .cost = 40},
};

void week05_install(Language *language) {
    language_add_ops(language, ops, COUNT_OF(ops));
    wide_index_install(language);
    PUSH(language->arena, &language->rule_sets, &linear_rules);
    PUSH(language->arena, &language->rule_sets, &maths_rules);

    Backend *backend = language->backend;
    backend->tensor_rules[OP_SHRINK].locate = locate_any_shrink;
    for (Op op = WEEK04_OP_END; op < COUNT_OF(tensor_rules); op++) {
        backend->tensor_rules[op] = tensor_rules[op];
        backend->lower[op] = language->ops[op].is_alu ? lower_alu : NULL;
    }
    Dialect *c = &backend_find_target(language, "c")->dialect;
    c->expressions[OP_SQRT] = c_sqrt;
    c->expressions[OP_BITCAST] = c_bitcast;
    recipes_add_command(language);
}
