// The WGSL target's tables, and the frame of its module.
#include <inttypes.h>

#include "gpu_render.h"

enum { WORDS_PER_LINE = 8 };

const char *wgsl_type(Dtype dtype) {
    return dtype == DTYPE_BOOL ? "bool" : wgsl_element_type(dtype);
}

const char *wgsl_element_type(Dtype dtype) {
    return dtype == DTYPE_BOOL ? "u32" : dtype == DTYPE_I32 ? "i32" : "f32";
}

static const char *render_arithmetic(Renderer *renderer, const Node *node,
                                     const char *const *operands) {
    bool is_float = node->sources[0]->type.dtype == DTYPE_F32;
    return (is_float ? wgsl_float_op : wgsl_integer_op)(renderer, node, operands);
}

static void declare_array(Renderer *renderer, const char *keyword, const Array *array) {
    renderer_line(renderer, "%s %s: array<%s, %" PRId64 ">;", keyword, array->name,
                  wgsl_element_type(array->dtype), array->count);
}

// A shared array is declared outside the function.
static void render_declare(Renderer *renderer, const Statement *statement) {
    if (statement->to.array->storage == STORAGE_PRIVATE) {
        declare_array(renderer, "var", statement->to.array);
    }
}

static void render_barrier(Renderer *renderer, const Statement *statement) {
    (void)statement;
    renderer_line(renderer, "workgroupBarrier();");
}

// A table holds bits, since no constant may be an infinity or a NaN.
static void declare_table(Renderer *renderer, const Array *array) {
    text_print(&renderer->code, "var<private> %s = array<u32, %" PRId64 ">(", array->name,
               array->count);
    for (int64_t i = 0; i < array->count; i++) {
        text_print(&renderer->code, "%s0x%08" PRIx32 ",", i % WORDS_PER_LINE == 0 ? "\n    " : " ",
                   (uint32_t)array->contents[i]);
    }
    renderer_line(renderer, "\n);");
}

static void render_load(Renderer *renderer, const Statement *load) {
    const Array *array = load->from.array;
    if (array->storage != STORAGE_CONSTANT || array->dtype == DTYPE_BOOL) {
        wgsl_load(renderer, load);
        return;
    }
    renderer_line(renderer, "let %s = bitcast<%s>(%s);",
                  renderer_name(renderer, load->variable, 'v'), wgsl_type(array->dtype),
                  renderer_element(renderer, load->from));
}

static void render_program(Renderer *renderer, const Program *program) {
    NodeList counters = {0};
    const Launch *launches = gpu_plan(renderer, program, &wgsl_limits, &counters);
    renderer_line(renderer, "%s", "");
    ArrayList arrays = gpu_plan_arrays(program);
    for (int i = 0; i < arrays.count; i++) {
        wgsl_binding(renderer, i, arrays.items[i]);
    }
    for (int i = 0; i < counters.count; i++) {
        renderer_line(renderer, "@group(0) @binding(%d) var<uniform> %s: i32;", arrays.count + i,
                      renderer_operand(renderer, counters.items[i]));
    }
    for (int i = 0; i < program->locals.count; i++) {
        const Array *array = program->locals.items[i];
        if (array->storage == STORAGE_CONSTANT && array->is_used) {
            declare_table(renderer, array);
        } else if (array->storage == STORAGE_SHARED && array->is_used) {
            declare_array(renderer, "var<workgroup>", array);
        }
    }
    for (int i = 0; i < program->kernels.count; i++) {
        renderer_line(renderer, "%s", "");
        wgsl_open_kernel(renderer, &launches[i]);
        gpu_render_body(renderer, &launches[i]);
    }
}

Target wgsl_target(void) {
    Dialect dialect = {
        .helper_prefix = "fn",
        .literal = wgsl_literal,
        .expressions = {[OP_ADD] = render_arithmetic,
                        [OP_MUL] = render_arithmetic,
                        [OP_MAX] = render_arithmetic,
                        [OP_CMPLT] = render_arithmetic,
                        [OP_DIV] = wgsl_integer_op,
                        [OP_MOD] = wgsl_integer_op,
                        [OP_XOR] = wgsl_integer_op,
                        [OP_SHL] = wgsl_integer_op,
                        [OP_RECIP] = wgsl_float_op,
                        [OP_SQRT] = wgsl_float_op,
                        [OP_WHERE] = wgsl_where,
                        [OP_CAST] = wgsl_cast,
                        [OP_BITCAST] = wgsl_bitcast},
        .statements = {[STATEMENT_LET] = wgsl_let,
                       [STATEMENT_LOAD] = render_load,
                       [STATEMENT_STORE] = wgsl_store,
                       [STATEMENT_LOOP] = wgsl_loop,
                       [STATEMENT_IF] = gpu_if,
                       [STATEMENT_DECLARE] = render_declare,
                       [STATEMENT_BARRIER] = render_barrier},
    };
    return (Target){"wgsl", dialect, render_program};
}
