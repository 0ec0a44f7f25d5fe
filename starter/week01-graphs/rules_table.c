// Week 1's rewrite rules, in the order in which they are tried.
#include "rules.h"

const Node *rule_keep_x(const Match *match) {
    return match->at[X];
}

const Node *rule_keep_y(const Match *match) {
    return match->at[Y];
}

static const Node *zero(const Match *match) {
    return graph_literal(match->graph, match->node->type.dtype, 0);
}

#define PRODUCT PAT(OP_MUL, ANY(X), CONST(A))
#define QUOTIENT PAT(OP_DIV, ANY(X), CONST(A))
#define REMAINDER PAT(OP_MOD, ANY(X), CONST(A))

// Integers only: regrouping a float sum changes its rounding, and a NaN is not equal to itself.
static const Rule integer_rows[] = {
    {"fold literals", ANY(X), rule_fold_literals},
    {"fold fixed bounds", ANY(X), rule_fold_bounds},

    {"a + x -> x + a", PAT(OP_ADD, CONST(A), ANY(X)), rule_literal_right},
    {"a * x -> x * a", PAT(OP_MUL, CONST(A), ANY(X)), rule_literal_right},
    {"max a x -> max x a", PAT(OP_MAX, CONST(A), ANY(X)), rule_literal_right},
    {"a xor x -> x xor a", PAT(OP_XOR, CONST(A), ANY(X)), rule_literal_right},

    {"x + 0 -> x", PAT(OP_ADD, ANY(X), LITERAL(0)), rule_keep_x},
    {"x * 1 -> x", PAT(OP_MUL, ANY(X), LITERAL(1)), rule_keep_x},
    {"x xor 0 -> x", PAT(OP_XOR, ANY(X), LITERAL(0)), rule_keep_x},
    {"x shl 0 -> x", PAT(OP_SHL, ANY(X), LITERAL(0)), rule_keep_x},
    {"x div 1 -> x", PAT(OP_DIV, ANY(X), LITERAL(1)), rule_keep_x},
    {"x xor x -> 0", PAT(OP_XOR, ANY(X), ANY(X)), zero},
    {"x < x -> false", PAT(OP_CMPLT, ANY(X), ANY(X)), zero},
    {"max x x -> x", PAT(OP_MAX, ANY(X), ANY(X)), rule_keep_x},
    {"max x y -> the larger", PAT(OP_MAX, ANY(X), ANY(Y)), rule_max_by_bounds},

    {"(x + a) + b -> x + (a + b)", PAT(OP_ADD, PAT(OP_ADD, ANY(X), CONST(A)), CONST(B)),
     rule_merge_literals},
    {"(x * a) * b -> x * (a * b)", PAT(OP_MUL, PRODUCT, CONST(B)), rule_merge_literals},

    {"x mod b -> x", PAT(OP_MOD, ANY(X), CONST(B)), rule_mod_in_range},
    {"(x * a) div b -> x * (a div b)", PAT(OP_DIV, PRODUCT, CONST(B)), rule_divide_multiple},
    {"(x * a) mod b -> 0", PAT(OP_MOD, PRODUCT, CONST(B)), rule_divide_multiple},
    {"(x * a + y) div b -> x * (a div b) + y div b",
     PAT(OP_DIV, PAT(OP_ADD, PRODUCT, ANY(Y)), CONST(B)), rule_divide_multiple},
    {"(y + x * a) div b -> x * (a div b) + y div b",
     PAT(OP_DIV, PAT(OP_ADD, ANY(Y), PRODUCT), CONST(B)), rule_divide_multiple},
    {"(x * a + y) mod b -> y mod b", PAT(OP_MOD, PAT(OP_ADD, PRODUCT, ANY(Y)), CONST(B)),
     rule_divide_multiple},
    {"(y + x * a) mod b -> y mod b", PAT(OP_MOD, PAT(OP_ADD, ANY(Y), PRODUCT), CONST(B)),
     rule_divide_multiple},
    {"(x div a) div b -> x div (a * b)", PAT(OP_DIV, QUOTIENT, CONST(B)), rule_divide_twice},
    {"(x mod a) mod b -> x mod b", PAT(OP_MOD, REMAINDER, CONST(B)), rule_modulo_twice},
    {"(x div a) * a + x mod a -> x", PAT(OP_ADD, PAT(OP_MUL, QUOTIENT, CONST(A)), REMAINDER),
     rule_keep_x},
    {"x mod a + (x div a) * a -> x", PAT(OP_ADD, REMAINDER, PAT(OP_MUL, QUOTIENT, CONST(A))),
     rule_keep_x},
};

bool rules_is_integer(const Node *node) {
    return type_is_scalar(node->type) && node->type.dtype != DTYPE_F32;
}

// Some ops make an integer from floats. Rules may use such a node, but not look into it.
bool rules_is_integer_code(const Node *node) {
    return node->op < WEEK01_OP_END && rules_is_integer(node) &&
           (node->source_count == 0 || node->sources[0]->type.dtype != DTYPE_F32);
}

const RuleSet integer_rules = {integer_rows, COUNT_OF(integer_rows), rules_is_integer_code,
                               rules_is_integer};

static const Node *drop_cast(const Match *match) {
    return match->at[X]->type.dtype == match->node->type.dtype ? match->at[X] : NULL;
}

static const Node *pick_element(const Match *match) {
    const Node *stack = match->at[X];
    return stack->op == OP_STACK ? stack->sources[node_value(match->at[A])] : NULL;
}

// These only choose among values, so they are right for every dtype and shape.
static const Rule choice_rows[] = {
    {"index [.. x ..] a -> x", PAT(OP_INDEX, ANY(X), CONST(A)), pick_element},
    {"where true x y -> x", PAT(OP_WHERE, LITERAL(1), ANY(X), ANY(Y)), rule_keep_x},
    {"where false x y -> y", PAT(OP_WHERE, LITERAL(0), ANY(X), ANY(Y)), rule_keep_y},
    {"where z x x -> x", PAT(OP_WHERE, ANY(Z), ANY(X), ANY(X)), rule_keep_x},
    {"cast x to its own dtype -> x", PAT(OP_CAST, ANY(X)), drop_cast},
};

const RuleSet choice_rules = {choice_rows, COUNT_OF(choice_rows), NULL, NULL};
