// f32's rows in the language's tables: how it is written and compared, and its rewrite rules.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "floats.h"
#include "rules.h"
#include "week02.h"

bool float_is_involved(const Node *node) {
    bool involved = node->op == OP_RECIP || node->attributes[KEY_DTYPE] == DTYPE_F32;
    for (int i = 0; i < node->source_count; i++) {
        involved |= node->sources[i]->type.dtype == DTYPE_F32;
    }
    return involved;
}

// The fewest digits that read back as the same float. Nine are always enough.
static void print_float(Text *out, int32_t bits) {
    float value = float_from_bits(bits);
    if (!isfinite(value)) {
        text_print(out, "%s", isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
        return;
    }
    char digits[32];
    // If a normal float needs fewer than FLT_DIG digits, the rest come out as zeros, which %g
    // drops.
    for (int precision = isnormal(value) ? FLT_DIG : 1; precision <= 9; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        bool is_needlessly_scientific = strchr(digits, '+') && fabsf(value) < 1e9f;
        if (strtof(digits, NULL) == value && !is_needlessly_scientific) {
            break;
        }
    }
    text_print(out, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static bool numerically_equal(int32_t a, int32_t b) {
    return float_from_bits(a) == float_from_bits(b);
}

// Processors differ in the sign and payload of the NaNs that they make.
static int32_t canonical(int32_t bits) {
    return isnan(float_from_bits(bits)) ? FLOAT_NAN_BITS : bits;
}

static const Node *fold_floats(const Match *match) {
    const Node *node = match->node;
    for (int i = 0; i < node->source_count; i++) {
        if (!node_is_literal(node->sources[i])) {
            return NULL;
        }
    }
    int32_t value = float_apply(node);
    Dtype dtype = node->type.dtype;
    return graph_literal(match->graph, dtype, dtype == DTYPE_F32 ? canonical(value) : value);
}

// Folding is tried first, so x is not a literal too.
static const Node *swap_sources(const Match *match) {
    return graph_binary(match->graph, match->node->op, match->at[X], match->at[A]);
}

#define ONE LITERAL(0x3f800000)
#define MINUS_ONE LITERAL(INT32_MIN + 0x3f800000)
#define MINUS_ZERO LITERAL(INT32_MIN)
#define MINUS_INFINITY LITERAL(INT32_MIN + 0x7f800000)

// Only what keeps every bit, for every x. So x + 0.0 stays, since -0.0 + 0.0 is 0.0; x * 0.0 stays,
// since x may be negative, infinite or NaN; and nothing is regrouped.
static const Rule float_rows[] = {
    {"fold f32 literals", ANY(X), fold_floats},
    {"a + x -> x + a", PAT(OP_ADD, CONST(A), ANY(X)), swap_sources},
    {"a * x -> x * a", PAT(OP_MUL, CONST(A), ANY(X)), swap_sources},
    {"max a x -> max x a", PAT(OP_MAX, CONST(A), ANY(X)), swap_sources},
    {"x + -0.0 -> x", PAT(OP_ADD, ANY(X), MINUS_ZERO), rule_keep_x},
    {"x * 1.0 -> x", PAT(OP_MUL, ANY(X), ONE), rule_keep_x},
    {"(x * -1.0) * -1.0 -> x", PAT(OP_MUL, PAT(OP_MUL, ANY(X), MINUS_ONE), MINUS_ONE), rule_keep_x},
    {"max x -inf -> x", PAT(OP_MAX, ANY(X), MINUS_INFINITY), rule_keep_x},
    {"max x x -> x", PAT(OP_MAX, ANY(X), ANY(X)), rule_keep_x},
};

static bool is_float_code(const Node *node) {
    bool computes = node->op == OP_CAST || node->op == OP_ADD || node->op == OP_MUL ||
                    node->op == OP_MAX || node->op == OP_CMPLT || node->op == OP_RECIP;
    return computes && type_is_scalar(node->type) && float_is_involved(node);
}

static const RuleSet float_rules = {float_rows, COUNT_OF(float_rows), is_float_code, NULL};

void floats_install(Language *language) {
    language->dtypes[DTYPE_F32] =
        (DtypeInfo){"f32", float_parse, print_float, numerically_equal, canonical};
    PUSH(language->arena, &language->rule_sets, &float_rules);
}
