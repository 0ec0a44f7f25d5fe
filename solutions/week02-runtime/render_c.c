// Writing literals, expressions and statements in C. The contracts are in render_c.h, and the tools
// in render.h.
#include "render_c.h"

#include <inttypes.h>
#include <math.h>

#include "floats.h"
#include "week02.h"

// Exercise 2.8: a literal in C.
const char *c_literal(Arena *arena, Dtype dtype, int32_t value) {
    if (dtype == DTYPE_BOOL) {
        return value ? "true" : "false";
    }
    if (dtype == DTYPE_I32) {
        // In C, -2147483648 is the negation of a number that is too large for an int.
        return value == INT32_MIN ? "INT32_MIN" : text_format(arena, "%" PRId32, value);
    }
    float number = float_from_bits(value);
    if (isnan(number)) {
        return "__builtin_nanf(\"\")";
    }
    if (isinf(number)) {
        return number > 0 ? "__builtin_inff()" : "-__builtin_inff()";
    }
    return text_format(arena, "%af", number);
}

static const char *infix(Renderer *renderer, const char *symbol, const char *const *operands) {
    return text_format(renderer->arena, "%s %s %s", operands[0], symbol, operands[1]);
}

static const char *call(Renderer *renderer, const char *name, const char *definition,
                        const char *const *operands) {
    renderer_helper(renderer, definition);
    return text_format(renderer->arena, "%s(%s, %s)", name, operands[0], operands[1]);
}

// Signed overflow is undefined, and unsigned wraps. Where the bounds rule overflow out, the plain
// form is easier to read and easier for clang to optimise.
static const char *wrapping(Renderer *renderer, const Node *node, const char *symbol,
                            const char *const *operands) {
    if (!interval_contains(node->bounds, INTERVAL_FULL)) {
        return infix(renderer, symbol, operands);
    }
    return text_format(renderer->arena, "(int32_t)((uint32_t)%s %s (uint32_t)%s)", operands[0],
                       symbol, operands[1]);
}

static const char divide[] = "int32_t uir_div(int32_t x, int32_t y) {\n"
                             "    if (y == 0) return -1;\n"
                             "    if (y == -1) return (int32_t)(0u - (uint32_t)x);\n"
                             "    return x / y - (x % y != 0 && (x < 0) != (y < 0));\n"
                             "}\n";

static const char modulo[] = "int32_t uir_mod(int32_t x, int32_t y) {\n"
                             "    if (y == 0) return x;\n"
                             "    if (y == -1) return 0;\n"
                             "    return x % y + (x % y != 0 && (x < 0) != (y < 0) ? y : 0);\n"
                             "}\n";

// Exercise 2.9: an op on integers in C.
const char *c_integer_op(Renderer *renderer, const Node *node, const char *const *operands) {
    bool is_bool = node->type.dtype == DTYPE_BOOL;
    bool c_agrees = node->sources[0]->bounds.low >= 0 && node->sources[1]->bounds.low > 0;
    switch (node->op) {
    case OP_ADD:
        return is_bool ? infix(renderer, "|", operands) : wrapping(renderer, node, "+", operands);
    case OP_MUL:
        return is_bool ? infix(renderer, "&", operands) : wrapping(renderer, node, "*", operands);
    case OP_MAX:
        return text_format(renderer->arena, "%s ? %s : %s", infix(renderer, ">", operands),
                           operands[0], operands[1]);
    case OP_DIV:
        return c_agrees ? infix(renderer, "/", operands)
                        : call(renderer, "uir_div", divide, operands);
    case OP_MOD:
        return c_agrees ? infix(renderer, "%", operands)
                        : call(renderer, "uir_mod", modulo, operands);
    case OP_SHL:
        return text_format(renderer->arena, "(int32_t)((uint32_t)%s << ((uint32_t)%s %% 32))",
                           operands[0], operands[1]);
    default:
        return infix(renderer, node->op == OP_XOR ? "^" : "<", operands);
    }
}

// What is left after the comparisons is a NaN or two zeros, and their sum is right for both.
static const char maximum[] = "float uir_max(float x, float y) {\n"
                              "    return x > y || (x == y && x != 0) ? x : y > x ? y : x + y;\n"
                              "}\n";

// Exercise 2.10: an op on floats in C.
const char *c_float_op(Renderer *renderer, const Node *node, const char *const *operands) {
    switch (node->op) {
    case OP_RECIP:
        return text_format(renderer->arena, "1.0f / %s", operands[0]);
    case OP_MAX:
        return call(renderer, "uir_max", maximum, operands);
    default:
        return infix(renderer, node->op == OP_ADD ? "+" : node->op == OP_MUL ? "*" : "<", operands);
    }
}

static const char to_int[] =
    "int32_t uir_to_int(float x) {\n"
    "    return x != x ? 0 : x >= 0x1p31f ? INT32_MAX : x <= -0x1p31f ? INT32_MIN : (int32_t)x;\n"
    "}\n";

// Exercise 2.10: a cast in C.
const char *c_cast(Renderer *renderer, const Node *node, const char *const *operands) {
    if (node->sources[0]->type.dtype == DTYPE_F32 && node->type.dtype == DTYPE_I32) {
        renderer_helper(renderer, to_int);
        return text_format(renderer->arena, "uir_to_int(%s)", operands[0]);
    }
    return text_format(renderer->arena, "(%s)%s", c_type(node->type.dtype), operands[0]);
}

static void declare(Renderer *renderer, const Node *node, const char *value) {
    const char *type = c_type(node->type.dtype);
    renderer_line(renderer, "%s %s = %s;", type, renderer_name(renderer, node, 'v'), value);
}

// Exercise 2.11: name a computed value.
void c_let(Renderer *renderer, const Statement *statement) {
    declare(renderer, statement->value, renderer_expression(renderer, statement->value));
}

// Exercise 2.11: read an element.
void c_load(Renderer *renderer, const Statement *statement) {
    declare(renderer, statement->variable, renderer_element(renderer, statement->from));
}

// Exercise 2.11: write an element.
void c_store(Renderer *renderer, const Statement *statement) {
    renderer_line(renderer, "%s = %s;", renderer_element(renderer, statement->to),
                  renderer_operand(renderer, statement->value));
}

// Exercise 2.11: copy elements.
void c_copy(Renderer *renderer, const Statement *statement) {
    renderer_include(renderer, "string.h");
    renderer_line(renderer, "memcpy(&%s, &%s, %" PRId64 " * sizeof(%s));",
                  renderer_element(renderer, statement->to),
                  renderer_element(renderer, statement->from), statement->count,
                  c_type(statement->to.array->dtype));
}

// Exercise 2.11: zero elements.
void c_clear(Renderer *renderer, const Statement *statement) {
    renderer_include(renderer, "string.h");
    renderer_line(renderer, "memset(&%s, 0, %" PRId64 " * sizeof(%s));",
                  renderer_element(renderer, statement->to), statement->count,
                  c_type(statement->to.array->dtype));
}

// Exercise 2.11: the kernel's first line.
void c_open_kernel(Renderer *renderer, const Program *program) {
    Text list = text_new(renderer->arena);
    for (int i = 0; i < program->parameters.count; i++) {
        const Array *array = program->parameters.items[i];
        text_print(&list, "%s%s *restrict %s", i > 0 ? ", " : "", c_type(array->dtype),
                   array->name);
    }
    renderer_line(renderer, "void kernel(%s) {", list.length > 0 ? list.data : "void");
}
