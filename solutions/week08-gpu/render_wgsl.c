// Writing literals, expressions and statements in WGSL. The contracts are in gpu_render.h.
#include "gpu_render.h"

#include <math.h>

#include "floats.h"
#include "survey.h"

// A function's result is never a constant expression, so it may be anything.
static const char from_bits[] = "uir_from_bits(bits: u32) -> f32 { return bitcast<f32>(bits); }\n";

// Exercise 8.11: a literal in WGSL.
const char *wgsl_literal(Renderer *renderer, Dtype dtype, int32_t value) {
    if (dtype == DTYPE_BOOL) {
        return value ? "true" : "false";
    }
    if (dtype == DTYPE_I32) {
        return value == INT32_MIN ? "i32(-2147483648)" : text_format(renderer->arena, "%di", value);
    }
    if (isfinite(float_from_bits(value))) {
        return text_format(renderer->arena, "%.9gf", float_from_bits(value));
    }
    renderer_helper(renderer, from_bits);
    return text_format(renderer->arena, "uir_from_bits(0x%xu)", (unsigned)value);
}

static const char *infix(Renderer *renderer, const char *symbol, const char *const *operands) {
    return text_format(renderer->arena, "%s %s %s", operands[0], symbol, operands[1]);
}

static const char *call(Renderer *renderer, const char *name, const char *const *operands) {
    return text_format(renderer->arena, "%s(%s, %s)", name, operands[0], operands[1]);
}

// WGSL's x / 0 and -2147483648 / -1 are both x. The second is UIR's answer too.
static const char divide[] = "uir_div(x: i32, y: i32) -> i32 {\n"
                             "    if (y == 0) { return -1; }\n"
                             "    let q = x / y;\n"
                             "    return q - i32(q * y != x && (x < 0) != (y < 0));\n"
                             "}\n";

static const char modulo[] = "uir_mod(x: i32, y: i32) -> i32 { return x - uir_div(x, y) * y; }\n";

static const char shift[] = "uir_shl(x: i32, y: i32) -> i32 { return x << (u32(y) & 31u); }\n";

// Exercise 8.11: an op on integers in WGSL.
const char *wgsl_integer_op(Renderer *renderer, const Node *node, const char *const *operands) {
    bool is_bool = node->sources[0]->type.dtype == DTYPE_BOOL;
    switch (node->op) {
    case OP_ADD:
        return infix(renderer, is_bool ? "|" : "+", operands);
    case OP_MUL:
        return infix(renderer, is_bool ? "&" : "*", operands);
    case OP_MAX:
        return is_bool ? infix(renderer, "|", operands) : call(renderer, "max", operands);
    case OP_XOR:
        return infix(renderer, is_bool ? "!=" : "^", operands);
    case OP_CMPLT:
        return is_bool ? text_format(renderer->arena, "!%s", infix(renderer, "&", operands))
                       : infix(renderer, "<", operands);
    case OP_SHL:
        renderer_helper(renderer, shift);
        return call(renderer, "uir_shl", operands);
    default:
        if (node->sources[0]->bounds.low >= 0 && node->sources[1]->bounds.low > 0) {
            return infix(renderer, node->op == OP_DIV ? "/" : "%", operands);
        }
        renderer_helper(renderer, divide);
        renderer_helper(renderer, node->op == OP_DIV ? divide : modulo);
        return call(renderer, node->op == OP_DIV ? "uir_div" : "uir_mod", operands);
    }
}

// Exercise 8.12: an op on floats in WGSL.
const char *wgsl_float_op(Renderer *renderer, const Node *node, const char *const *operands) {
    switch (node->op) {
    case OP_RECIP:
        return text_format(renderer->arena, "1f / %s", operands[0]);
    case OP_SQRT:
        return text_format(renderer->arena, "sqrt(%s)", operands[0]);
    case OP_MAX:
        return call(renderer, "max", operands);
    default:
        return infix(renderer, node->op == OP_ADD ? "+" : node->op == OP_MUL ? "*" : "<", operands);
    }
}

// Exercise 8.12: a choice in WGSL.
const char *wgsl_where(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)node;
    return text_format(renderer->arena, "select(%s, %s, %s)", operands[2], operands[1],
                       operands[0]);
}

// WGSL's own conversion stops at the last float below 2^31.
static const char to_int[] =
    "uir_to_int(x: f32) -> i32 { return select(i32(x), 2147483647i, x >= 2147483648f); }\n";

// Exercise 8.12: a cast in WGSL.
const char *wgsl_cast(Renderer *renderer, const Node *node, const char *const *operands) {
    if (node->sources[0]->type.dtype == DTYPE_F32 && node->type.dtype == DTYPE_I32) {
        renderer_helper(renderer, to_int);
        return text_format(renderer->arena, "uir_to_int(%s)", operands[0]);
    }
    return text_format(renderer->arena, "%s(%s)", wgsl_type(node->type.dtype), operands[0]);
}

// Exercise 8.12: a bitcast in WGSL.
const char *wgsl_bitcast(Renderer *renderer, const Node *node, const char *const *operands) {
    return text_format(renderer->arena, "bitcast<%s>(%s)", wgsl_type(node->type.dtype),
                       operands[0]);
}

// Exercise 8.13: name a computed value.
void wgsl_let(Renderer *renderer, const Statement *statement) {
    const char *value = renderer_expression(renderer, statement->value);
    renderer_line(renderer, "let %s = %s;", renderer_name(renderer, statement->value, 'v'), value);
}

// Exercise 8.13: read an element.
void wgsl_load(Renderer *renderer, const Statement *statement) {
    renderer_line(renderer, "let %s = %s%s;", renderer_name(renderer, statement->variable, 'v'),
                  renderer_element(renderer, statement->from),
                  statement->from.array->dtype == DTYPE_BOOL ? " != 0u" : "");
}

// Exercise 8.13: write an element.
void wgsl_store(Renderer *renderer, const Statement *statement) {
    bool is_bool = statement->to.array->dtype == DTYPE_BOOL;
    renderer_line(renderer, is_bool ? "%s = u32(%s);" : "%s = %s;",
                  renderer_element(renderer, statement->to),
                  renderer_operand(renderer, statement->value));
}

// Exercise 8.13: any loop.
void wgsl_loop(Renderer *renderer, const Statement *statement) {
    const char *j = renderer_name(renderer, statement->variable, 'j'), *first = "0i", *step = "1i";
    if (statement->axis >= AXIS_BLOCK) {
        bool is_lane = statement->axis >= AXIS_LANE;
        int dimension = statement->axis - (is_lane ? AXIS_LANE : AXIS_BLOCK);
        char letter = "xyz"[dimension];
        first = text_format(renderer->arena, "i32(%s.%c)", is_lane ? "lane" : "group", letter);
        step = text_format(renderer->arena, "i32(groups.%c)", letter);
        if (is_lane || loop_turns(statement) <= wgsl_limits.grid[dimension]) {
            renderer_line(renderer, "let %s = %s;", j, first);
            gpu_render_flat(renderer, statement->body);
            return;
        }
    }
    renderer_line(renderer, "for (var %s = %s; %s < %s; %s += %s) {", j, first, j,
                  renderer_operand(renderer, statement->value), j, step);
    renderer_block(renderer, statement->body);
    renderer_line(renderer, "}");
}

// Exercise 8.13: declare an array of the plan.
void wgsl_binding(Renderer *renderer, int number, const Array *array) {
    renderer_line(renderer, "@group(0) @binding(%d) var<storage, read_write> %s: array<%s>;",
                  number, array->name, wgsl_element_type(array->dtype));
}

// Exercise 8.13: an entry point's first lines.
void wgsl_open_kernel(Renderer *renderer, const Launch *launch) {
    const int32_t *block = launch->configuration.block;
    renderer_line(renderer, "@compute @workgroup_size(%d, %d, %d)", block[0], block[1], block[2]);
    renderer_line(
        renderer,
        "fn %s(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,\n"
        "      @builtin(local_invocation_id) lane: vec3u) {",
        launch->name);
}
