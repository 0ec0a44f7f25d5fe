// Writing launches and CUDA kernels. The contracts are in gpu_render.h.
#include "gpu_render.h"

#include "render_c.h"
#include "survey.h"

// Exercise 8.7: a line of the launch plan.
void gpu_plan_launch(Renderer *renderer, const Launch *launch) {
    Text names = text_new(renderer->arena);
    for (int i = 0; i < launch->arrays.count; i++) {
        text_print(&names, " %s", launch->arrays.items[i]->name);
    }
    for (int i = 0; i < launch->counters.count; i++) {
        text_print(&names, " %s", renderer_operand(renderer, launch->counters.items[i]));
    }
    const int32_t *grid = launch->configuration.grid, *block = launch->configuration.block;
    renderer_line(renderer, "// plan: launch %s grid %d %d %d block %d %d %d%s%s", launch->name,
                  grid[0], grid[1], grid[2], block[0], block[1], block[2],
                  names.length > 0 ? " with" : "", names.data);
}

// Exercise 8.7: a guard.
void gpu_if(Renderer *renderer, const Statement *statement) {
    renderer_line(renderer, "if (%s) {", renderer_operand(renderer, statement->value));
    renderer_block(renderer, statement->body);
    renderer_line(renderer, "}");
}

// Exercise 8.7: a kernel's first line.
void cuda_open_kernel(Renderer *renderer, const Launch *launch) {
    Text list = text_new(renderer->arena);
    for (int i = 0; i < launch->arrays.count; i++) {
        const Array *array = launch->arrays.items[i];
        text_print(&list, ", %s *__restrict__ %s", c_type(array->dtype), array->name);
    }
    for (int i = 0; i < launch->counters.count; i++) {
        text_print(&list, ", int %s", renderer_operand(renderer, launch->counters.items[i]));
    }
    const int32_t *block = launch->configuration.block;
    renderer_line(renderer, "extern \"C\" __global__ void __launch_bounds__(%d)",
                  block[0] * block[1] * block[2]);
    renderer_line(renderer, "%s(%s) {", launch->name, list.length > 0 ? list.data + 2 : "");
}

// Exercise 8.7: a thread finds its turns.
void cuda_grid_loop(Renderer *renderer, const Statement *statement) {
    bool is_lane = statement->axis >= AXIS_LANE;
    int dimension = statement->axis - (is_lane ? AXIS_LANE : AXIS_BLOCK);
    int32_t turns = loop_turns(statement);
    char letter = "xyz"[dimension];
    const char *i = renderer_name(renderer, statement->variable, 'i');
    if (is_lane || turns <= cuda_limits.grid[dimension]) {
        renderer_line(renderer, "int32_t %s = %s.%c;", i, is_lane ? "threadIdx" : "blockIdx",
                      letter);
        gpu_render_flat(renderer, statement->body);
        return;
    }
    renderer_line(renderer, "for (int32_t %s = blockIdx.%c; %s < %d; %s += gridDim.%c) {", i,
                  letter, i, turns, i, letter);
    renderer_block(renderer, statement->body);
    renderer_line(renderer, "}");
}
