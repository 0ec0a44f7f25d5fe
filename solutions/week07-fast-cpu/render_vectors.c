// The ALU ops on vectors, in C. The contracts and the tools are in render_vectors.h.
#include "render_vectors.h"

#include "week07.h"

static const char *infix(Renderer *renderer, const char *x, const char *symbol, const char *y) {
    return text_format(renderer->arena, "%s %s %s", x, symbol, y);
}

static const char *wrapping(Renderer *renderer, const Node *node, const char *x, const char *symbol,
                            const char *y) {
    VectorTypes types = c_vector_types(renderer, node);
    return text_format(renderer->arena, "(%s)((%s)%s %s (%s)%s)", types.ints, types.wrapping, x,
                       symbol, types.wrapping, y);
}

static const char *bool_op(Renderer *renderer, Op op, const char *x, const char *y) {
    if (op == OP_CMPLT) {
        return text_format(renderer->arena, "~%s & %s", x, y);
    }
    return infix(renderer, x, op == OP_MUL ? "&" : op == OP_XOR ? "^" : "|", y);
}

// Exercise 7.5: an op on vectors of integers.
const char *c_vector_integer_op(Renderer *renderer, const Node *node, const char *const *operands) {
    const char *x = operands[0], *y = operands[1];
    if (node->sources[0]->type.dtype == DTYPE_BOOL) {
        return bool_op(renderer, node->op, x, y);
    }
    switch (node->op) {
    case OP_ADD:
        return wrapping(renderer, node, x, "+", y);
    case OP_MUL:
        return wrapping(renderer, node, x, "*", y);
    case OP_SHL:
        return wrapping(renderer, node, x, "<<", text_format(renderer->arena, "(%s & 31)", y));
    case OP_MAX:
        return c_vector_choose(renderer, node, infix(renderer, x, ">", y), x, y);
    case OP_DIV: {
        // clang and gcc both shift a negative number arithmetically, which rounds down.
        int shift = __builtin_ctz((unsigned)node_value(c_vector_literal(node->sources[1])));
        return text_format(renderer->arena, "%s >> %d", x, shift);
    }
    case OP_MOD:
        return text_format(renderer->arena, "%s & (%s - 1)", x, y);
    default:
        return infix(renderer, x, node->op == OP_XOR ? "^" : "<", y);
    }
}

static const char *maximum(Renderer *renderer, const Node *node, const char *x, const char *y) {
    const Node *literal = c_vector_literal(node->sources[1]);
    if (literal && node_value(literal) == 0) {
        return c_vector_choose(renderer, node, infix(renderer, x, "<=", y), y, x);
    }
    // Equal floats have equal bits, apart from the two zeros, and +0.0 is the AND of those.
    const char *ints = c_vector_types(renderer, node).ints;
    const char *common = text_format(renderer->arena, "(%s)((%s)%s & (%s)%s)",
                                     c_vector_types(renderer, node).floats, ints, x, ints, y);
    const char *x_wins = text_format(renderer->arena, "(%s > %s) | (%s != %s)", x, y, x, x);
    return c_vector_choose(renderer, node, infix(renderer, x, "==", y), common,
                           c_vector_choose(renderer, node, x_wins, x, y));
}

// Exercise 7.5: an op on vectors of floats.
const char *c_vector_float_op(Renderer *renderer, const Node *node, const char *const *operands) {
    switch (node->op) {
    case OP_RECIP:
        return infix(renderer, "1.0f", "/", operands[0]);
    case OP_MAX:
        return maximum(renderer, node, operands[0], operands[1]);
    case OP_CMPLT:
        return infix(renderer, operands[0], "<", operands[1]);
    default:
        return infix(renderer, operands[0], node->op == OP_ADD ? "+" : "*", operands[1]);
    }
}

// Exercise 7.5: a cast of a vector.
const char *c_vector_cast(Renderer *renderer, const Node *node, const char *const *operands) {
    if (node->type.dtype == DTYPE_BOOL) {
        return infix(renderer, operands[0], "!=", "0");
    }
    bool is_mask = node->sources[0]->type.dtype == DTYPE_BOOL;
    const char *number = is_mask ? infix(renderer, operands[0], "&", "1") : operands[0];
    return node->type.dtype == DTYPE_F32
               ? text_format(renderer->arena, "__builtin_convertvector(%s, %s)", number,
                             c_vector_types(renderer, node).floats)
               : number;
}
