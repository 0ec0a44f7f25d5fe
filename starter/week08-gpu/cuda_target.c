// The CUDA target's tables, and the frame of its text.
#include <inttypes.h>

#include "gpu_render.h"
#include "loops.h"
#include "render_c.h"

static void render_loop(Renderer *renderer, const Statement *loop) {
    (loop->axis >= AXIS_BLOCK ? cuda_grid_loop : c_loop)(renderer, loop);
}

static void render_declare(Renderer *renderer, const Statement *statement) {
    const Array *array = statement->to.array;
    renderer_line(renderer, "%s%s %s[%" PRId64 "];",
                  array->storage == STORAGE_SHARED ? "__shared__ " : "", c_type(array->dtype),
                  array->name, array->count);
}

static void render_barrier(Renderer *renderer, const Statement *statement) {
    (void)statement;
    renderer_line(renderer, "__syncthreads();");
}

// These two are C's, less the disguise that clang needs on a CPU.
static const char *render_max(Renderer *renderer, const Node *node, const char *const *operands) {
    return (node->type.dtype == DTYPE_F32 ? c_float_op : c_integer_op)(renderer, node, operands);
}

static const char *render_where(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)node;
    return text_format(renderer->arena, "%s ? %s : %s", operands[0], operands[1], operands[2]);
}

// A GPU has no C library, so C's way to ask for a square root finds nothing to call.
static const char *render_sqrt(Renderer *renderer, const Node *node, const char *const *operands) {
    (void)node;
    return text_format(renderer->arena, "__fsqrt_rn(%s)", operands[0]);
}

static void render_program(Renderer *renderer, const Program *program) {
    renderer_include(renderer, "stdint.h");
    const Launch *launches = gpu_plan(renderer, program, &cuda_limits, &(NodeList){0});
    for (int i = 0; i < program->locals.count; i++) {
        const Array *array = program->locals.items[i];
        if (array->storage == STORAGE_CONSTANT && array->is_used) {
            renderer_line(renderer, "\nstatic __device__ const %s %s[%" PRId64 "] = %s;",
                          c_type(array->dtype), array->name, array->count,
                          c_initialiser(renderer->arena, array));
        }
    }
    for (int i = 0; i < program->kernels.count; i++) {
        renderer_line(renderer, "%s", "");
        cuda_open_kernel(renderer, &launches[i]);
        gpu_render_body(renderer, &launches[i]);
    }
}

Target cuda_target(const Dialect *c) {
    Dialect dialect = *c;
    dialect.helper_prefix = "static __device__";
    dialect.expressions[OP_MAX] = render_max;
    dialect.expressions[OP_WHERE] = render_where;
    dialect.expressions[OP_SQRT] = render_sqrt;
    dialect.statements[STATEMENT_LOOP] = render_loop;
    dialect.statements[STATEMENT_IF] = gpu_if;
    dialect.statements[STATEMENT_DECLARE] = render_declare;
    dialect.statements[STATEMENT_BARRIER] = render_barrier;
    return (Target){"cuda", dialect, render_program};
}
