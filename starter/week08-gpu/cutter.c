// The tools for cutting kernels, and the splitting of those that run too long for the device.
#include <string.h>

#include "kernels.h"
#include "survey.h"
#include "week02.h"

// Besides each loop, there may be a kernel of one thread before it, and one at the end.
static int64_t most_kernels(Block block) {
    int64_t count = 1;
    for (int i = 0; i < block.count; i++) {
        count += block.items[i].kind == STATEMENT_LOOP ? 2 : 0;
    }
    return count;
}

Cutter cutter_new(Program *program, const Limits *limits, Block *whole) {
    *whole = program->kernels.items[0];
    program->kernels.count = 0;
    return (Cutter){program, limits, .host = {.arena = program->graph->arena},
                    .planned = most_kernels(*whole)};
}

bool cutter_reserve_launches(Cutter *cutter, int64_t launches) {
    for (int i = 0; i < cutter->host.open.count; i++) {
        launches = saturating_multiply(launches, loop_turns(&cutter->host.open.items[i]));
    }
    if (launches > LAUNCH_LIMIT - cutter->planned) {
        return false;
    }
    cutter->planned += launches;
    return true;
}

bool cutter_reserve(Cutter *cutter, const Statement *loop) {
    return cutter_reserve_launches(cutter, loop_turns(loop) * most_kernels(loop->body));
}

void cutter_wait(Cutter *cutter, Statement statement) {
    if (statement.kind == STATEMENT_DECLARE) {
        // Its loop has become a repeat, so several kernels may use it.
        statement.to.array->storage = STORAGE_SCRATCH;
    } else {
        PUSH(cutter->host.arena, &cutter->waiting, statement);
    }
}

void cutter_flush(Cutter *cutter) {
    Block kernel = cutter->waiting;
    cutter->waiting = (Block){0};
    if (kernel.count > 0) {
        cutter_launch(cutter, kernel);
    }
}

// Launches `turns` turns of `loop`, from turn `first` on.
static void launch_part(Cutter *cutter, const Statement *loop, const Node *first, int32_t turns) {
    Graph *graph = cutter->program->graph;
    Statement part = gpu_loop(cutter->program, turns, AXIS_LOOP);
    NodeMap values = {0};
    node_map_put(graph->arena, &values, loop->variable,
                 graph_binary(graph, OP_ADD, first, part.variable));
    part.body = gpu_substitute(graph, loop->body, values);
    cutter_launch(cutter, block_of(graph->arena, part));
}

static void split_loop(Cutter *cutter, const Statement *loop) {
    Graph *graph = cutter->program->graph;
    int64_t one_turn = saturating_add(gpu_turns(cutter->limits, loop->body), 1);
    int32_t turns = loop_turns(loop), part = (int32_t)((cutter->limits->turns - 1) / one_turn);
    if (loop->axis == AXIS_SPREAD || part < 2) {
        builder_open(&cutter->host,
                     (Statement){STATEMENT_LOOP, loop->variable, .value = loop->value});
        kernels_cut(cutter, loop->body);
        builder_close(&cutter->host);
        return;
    }
    Statement repeat = gpu_loop(cutter->program, turns / part, AXIS_LOOP);
    builder_open(&cutter->host, repeat);
    launch_part(cutter, loop, graph_binary(graph, OP_MUL, repeat.variable, graph_int(graph, part)),
                part);
    builder_close(&cutter->host);
    if (turns % part > 0) {
        launch_part(cutter, loop, graph_int(graph, turns - turns % part), turns % part);
    }
}

static Block part_of(Block block, int first, int end) {
    return (Block){block.items + first, end - first, end - first};
}

void cutter_launch(Cutter *cutter, Block kernel) {
    Program *program = cutter->program;
    if (gpu_turns(cutter->limits, kernel) <= cutter->limits->turns) {
        builder_emit(&cutter->host, (Statement){STATEMENT_LAUNCH, .count = program->kernels.count});
        PUSH(cutter->host.arena, &program->kernels, kernel);
    } else if (kernel.count > 1) {
        cutter_launch(cutter, part_of(kernel, 0, kernel.count / 2));
        cutter_launch(cutter, part_of(kernel, kernel.count / 2, kernel.count));
    } else {
        split_loop(cutter, kernel.items);
    }
}

static void recut_host(Cutter *cutter, Block host, const Block *kernels, Recut *recut) {
    for (int i = 0; i < host.count; i++) {
        const Statement *step = &host.items[i];
        if (step->kind == STATEMENT_LAUNCH) {
            recut(cutter, kernels[step->count]);
        } else {
            builder_open(&cutter->host, *step);
            recut_host(cutter, step->body, kernels, recut);
            builder_close(&cutter->host);
        }
    }
}

void cutter_recut(Program *program, const Limits *limits, Recut *recut) {
    const Block *kernels = program->kernels.items;
    memset(&program->kernels, 0, sizeof program->kernels);
    Cutter cutter = {program, limits, .host = {.arena = program->graph->arena},
                     .planned = gpu_launches(program->host)};
    recut_host(&cutter, program->host, kernels, recut);
    program->host = cutter.host.top;
}
