// The C target's tables, and the frame of the kernel: its scratch arrays and constant tables.
#include <inttypes.h>
#include <string.h>

#include "render_c.h"
#include "week02.h"

// Small scratch arrays go on the stack, where clang can turn them into registers.
enum { STACK_ARRAY_ELEMENTS = 256, STACK_ELEMENTS = 16384, LITERALS_PER_LINE = 8 };

const char *c_type(Dtype dtype) {
    static const char *const names[DTYPE_LIMIT] = {
        [DTYPE_BOOL] = "bool", [DTYPE_I32] = "int32_t", [DTYPE_F32] = "float"};
    return names[dtype];
}

const char *c_initialiser(Arena *arena, const Array *array) {
    Text text = text_new(arena);
    for (int64_t i = 0; i < array->count; i++) {
        const char *separator = i == 0 ? "{" : i % LITERALS_PER_LINE == 0 ? ",\n        " : ", ";
        text_print(&text, "%s%s", separator, c_literal(arena, array->dtype, array->contents[i]));
    }
    text_print(&text, "}");
    return text.data;
}

const char *c_allocation(Renderer *renderer, const Array *array) {
    renderer_include(renderer, "stdlib.h");
    const char *type = c_type(array->dtype);
    if (!array->is_aligned) {
        return text_format(renderer->arena, "malloc(%" PRId64 " * sizeof(%s))", array->count, type);
    }
    // The size must be a multiple of the alignment.
    return text_format(renderer->arena, "aligned_alloc(%d, %" PRId64 " * sizeof(%s))", CACHE_LINE,
                       (array->count + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE, type);
}

// Returns those that it put on the heap.
static ArrayList declare_locals(Renderer *renderer, const Program *program) {
    ArrayList on_heap = {0};
    int64_t stack_room = STACK_ELEMENTS;
    for (int i = 0; i < program->locals.count; i++) {
        Array *array = program->locals.items[i];
        const char *type = c_type(array->dtype);
        if (!array->is_used || array->storage == STORAGE_PRIVATE) {
            continue;
        }
        if (array->storage == STORAGE_CONSTANT) {
            renderer_line(renderer, "static const %s %s[%" PRId64 "] = %s;", type, array->name,
                          array->count, c_initialiser(renderer->arena, array));
        } else if (array->count <= STACK_ARRAY_ELEMENTS && array->count <= stack_room) {
            renderer_line(renderer, "%s %s[%" PRId64 "];", type, array->name, array->count);
            stack_room -= array->count;
        } else {
            renderer_line(renderer, "%s *restrict %s = %s;", type, array->name,
                          c_allocation(renderer, array));
            renderer_line(renderer, "if (!%s) __builtin_trap();", array->name);
            PUSH(renderer->arena, &on_heap, array);
        }
    }
    return on_heap;
}

static void render_program(Renderer *renderer, const Program *program) {
    renderer_include(renderer, "stdbool.h");
    renderer_include(renderer, "stdint.h");
    c_open_kernel(renderer, program);
    renderer->indent++;
    ArrayList on_heap = declare_locals(renderer, program);
    renderer->indent--;
    for (int i = 0; i < program->kernels.count; i++) {
        renderer_block(renderer, program->kernels.items[i]);
    }
    for (int i = 0; i < on_heap.count; i++) {
        renderer_line(renderer, "    free(%s);", on_heap.items[i]->name);
    }
    renderer_line(renderer, "}");
}

static const char *render_literal(Renderer *renderer, Dtype dtype, int32_t value) {
    return c_literal(renderer->arena, dtype, value);
}

bool c_may_lose_sign(const Node *a, const Node *b) {
    return a->type.dtype == DTYPE_F32 && (!node_is_literal(a) || node_value(a) == INT32_MIN) &&
           (!node_is_literal(b) || node_value(b) == INT32_MIN);
}

const char *c_disguise(Renderer *renderer, const char *operand) {
    if (!strstr(renderer->helpers.data, "uir_one")) {
        text_print(&renderer->helpers,
                   "\n// Multiplying by this keeps clang 14 from losing the sign of a zero.\n"
                   "__attribute__((weak)) float uir_one = 1.0f;\n");
    }
    return text_format(renderer->arena, "(%s * uir_one)", operand);
}

static const char *render_arithmetic(Renderer *renderer, const Node *node,
                                     const char *const *operands) {
    if (node->op == OP_MAX && c_may_lose_sign(node->sources[0], node->sources[1])) {
        const char *disguised[] = {c_disguise(renderer, operands[0]),
                                   c_disguise(renderer, operands[1])};
        return c_float_op(renderer, node, disguised);
    }
    bool is_float = node->sources[0]->type.dtype == DTYPE_F32;
    return (is_float ? c_float_op : c_integer_op)(renderer, node, operands);
}

static const char *render_where(Renderer *renderer, const Node *node, const char *const *operands) {
    bool is_at_risk = c_may_lose_sign(node->sources[1], node->sources[2]);
    return text_format(renderer->arena, "%s ? %s : %s", operands[0],
                       is_at_risk ? c_disguise(renderer, operands[1]) : operands[1], operands[2]);
}

Target c_target(void) {
    Dialect dialect = {
        .helper_prefix = "static inline",
        .literal = render_literal,
        .expressions = {[OP_CAST] = c_cast,
                        [OP_ADD] = render_arithmetic,
                        [OP_MUL] = render_arithmetic,
                        [OP_MAX] = render_arithmetic,
                        [OP_CMPLT] = render_arithmetic,
                        [OP_DIV] = c_integer_op,
                        [OP_MOD] = c_integer_op,
                        [OP_XOR] = c_integer_op,
                        [OP_SHL] = c_integer_op,
                        [OP_RECIP] = c_float_op,
                        [OP_WHERE] = render_where},
        .statements = {[STATEMENT_LET] = c_let,
                       [STATEMENT_LOAD] = c_load,
                       [STATEMENT_STORE] = c_store,
                       [STATEMENT_COPY] = c_copy,
                       [STATEMENT_CLEAR] = c_clear},
    };
    return (Target){"c", dialect, render_program};
}
