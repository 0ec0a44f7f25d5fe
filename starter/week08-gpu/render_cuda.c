// Writing launches and CUDA kernels. The contracts are in gpu_render.h.
#include "gpu_render.h"

#include "render_c.h"
#include "survey.h"

// Exercise 8.7: a line of the launch plan.
void gpu_plan_launch(Renderer *renderer, const Launch *launch) {
    (void)renderer, (void)launch;
    TODO("8.7");
}

// Exercise 8.7: a guard.
void gpu_if(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("8.7");
}

// Exercise 8.7: a kernel's first line.
void cuda_open_kernel(Renderer *renderer, const Launch *launch) {
    (void)renderer, (void)launch;
    TODO("8.7");
}

// Exercise 8.7: a thread finds its turns.
void cuda_grid_loop(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("8.7");
}
