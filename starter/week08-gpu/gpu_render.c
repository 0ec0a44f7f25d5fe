// What the two GPU targets render alike: the launch plan, and the frame of a kernel.
#include "gpu_render.h"

#include <inttypes.h>
#include <string.h>

#include "survey.h"

ArrayList gpu_plan_arrays(const Program *program) {
    Arena *arena = program->graph->arena;
    ArrayList arrays = {0};
    for (int i = 0; i < program->parameters.count; i++) {
        PUSH(arena, &arrays, program->parameters.items[i]);
    }
    for (int i = 0; i < program->locals.count; i++) {
        Array *array = program->locals.items[i];
        if (array->storage == STORAGE_SCRATCH && array->is_used) {
            PUSH(arena, &arrays, array);
        }
    }
    return arrays;
}

static void plan_host(Renderer *renderer, Block host, const Launch *launches, NodeList *counters) {
    for (int i = 0; i < host.count; i++) {
        const Statement *step = &host.items[i];
        if (step->kind == STATEMENT_LAUNCH) {
            gpu_plan_launch(renderer, &launches[step->count]);
            continue;
        }
        renderer_line(renderer, "// plan: repeat %s %" PRId32,
                      renderer_name(renderer, step->variable, 'r'), loop_turns(step));
        PUSH(renderer->arena, counters, step->variable);
        plan_host(renderer, step->body, launches, counters);
        renderer_line(renderer, "// plan: end");
    }
}

Launch *gpu_plan(Renderer *renderer, const Program *program, const Limits *limits,
                 NodeList *counters) {
    Graph *graph = program->graph;
    Launch *launches = NEW(renderer->arena, Launch, program->kernels.count);
    for (int i = 0; i < program->kernels.count; i++) {
        Block body = program->kernels.items[i];
        launches[i] = (Launch){.name = text_format(renderer->arena, "k%d", i),
                               .configuration = {{1, 1, 1}, {1, 1, 1}},
                               .arrays = gpu_arrays(graph, body),
                               .counters = gpu_free_nodes(graph, body, OP_VARIABLE),
                               .body = body};
        grid_measure(limits, body, &launches[i].configuration);
    }
    renderer_line(renderer, "// plan: format 1");
    ArrayList arrays = gpu_plan_arrays(program);
    for (int i = 0; i < arrays.count; i++) {
        const Array *array = arrays.items[i];
        renderer_line(renderer, "// plan: %s %s %s %" PRId64,
                      array->storage == STORAGE_SCRATCH ? "scratch" : "buffer", array->name,
                      graph->language->dtypes[array->dtype].name, array->count);
    }
    plan_host(renderer, program->host, launches, counters);
    return launches;
}

void gpu_render_body(Renderer *renderer, const Launch *launch) {
    memset(renderer->name_counts, 0, sizeof renderer->name_counts);
    renderer_block(renderer, launch->body);
    renderer_line(renderer, "}");
}

void gpu_render_flat(Renderer *renderer, Block block) {
    renderer->indent--;
    renderer_block(renderer, block);
    renderer->indent++;
}
