// The coefficients of exp2 and log2, tools for their formulas, and the rules that apply them.
#include <math.h>

#include "floats.h"
#include "maths.h"
#include "week05.h"

// Each was fitted for least largest relative error, and rounded to f32 one coefficient at a time.
// This is 2^f, for f from -1/2 to 1/2.
const float exp2_coefficients[EXP2_TERMS] = {1.0f,         0.6931472f,    0.24022648f,   0.0555036f,
                                             0.009618506f, 0.0013390806f, 0.00015326461f};

// This is log2(1 + f) / f - 1, for 1 + f from the square root of 1/2 to that of 2.
const float log2_coefficients[LOG2_TERMS] = {0.44269505f, -0.7213475f,  0.4808965f,  -0.36068258f,
                                             0.2886188f,  -0.23995215f, 0.20415677f, -0.18825443f,
                                             0.18686533f, -0.11639452f};

const Node *maths_float(Graph *graph, float value) {
    return graph_literal(graph, DTYPE_F32, isnan(value) ? FLOAT_NAN_BITS : float_to_bits(value));
}

const Node *maths_convert(Graph *graph, Op op, const Node *x, Dtype dtype) {
    return graph_add(graph, &(Node){op, 1, &x, .attributes = {[KEY_DTYPE] = (int32_t)dtype}});
}

const Node *maths_if_less(Graph *graph, const Node *x, const Node *y, const Node *then,
                          const Node *otherwise) {
    const Node *sources[] = {graph_binary(graph, OP_CMPLT, x, y), then, otherwise};
    return graph_add(graph, &(Node){.op = OP_WHERE, .source_count = 3, .sources = sources});
}

static const Node *expand_exp2(const Match *match) {
    return maths_exp2(match->graph, match->at[X]);
}

static const Node *expand_log2(const Match *match) {
    return maths_log2(match->graph, match->at[X]);
}

static const Node *fold_sqrt(const Match *match) {
    return maths_float(match->graph, sqrtf(float_from_bits(node_value(match->at[A]))));
}

// An f32 literal that is a NaN always has FLOAT_NAN_BITS, and this keeps it so.
static const Node *fold_bitcast(const Match *match) {
    int32_t bits = node_value(match->at[A]);
    return match->node->type.dtype == DTYPE_I32 ? graph_int(match->graph, bits)
                                                : maths_float(match->graph, float_from_bits(bits));
}

static const Rule rows[] = {
    {"exp2 x -> its formula", PAT(OP_EXP2, ANY(X)), expand_exp2},
    {"log2 x -> its formula", PAT(OP_LOG2, ANY(X)), expand_log2},
    {"fold a sqrt", PAT(OP_SQRT, CONST(A)), fold_sqrt},
    {"fold a bitcast", PAT(OP_BITCAST, CONST(A)), fold_bitcast},
};

static bool is_scalar(const Node *node) {
    return type_is_scalar(node->type);
}

const RuleSet maths_rules = {rows, COUNT_OF(rows), is_scalar, NULL};
