// A grid has three dimensions, and a nest may have more.
#include "grid.h"
#include "survey.h"

Block grid_assign(Program *program, Block loops, int axis, NodeMap *values) {
    Graph *graph = program->graph;
    int merged = loops.count > DIMENSIONS ? loops.count - (DIMENSIONS - 1) : 0;
    Block assigned = {0};
    if (merged > 0) {
        int32_t stride = (int32_t)spread_threads((Spread){.loops = {loops.items, merged, merged}});
        Statement z = gpu_loop(program, stride, axis + DIMENSIONS - 1);
        PUSH(graph->arena, &assigned, z);
        for (int i = 0; i < merged; i++) {
            stride /= loop_turns(&loops.items[i]);
            const Node *digit = z.variable;
            digit =
                stride > 1 ? graph_binary(graph, OP_DIV, digit, graph_int(graph, stride)) : digit;
            digit = i > 0 ? graph_binary(graph, OP_MOD, digit, loops.items[i].value) : digit;
            node_map_put(graph->arena, values, loops.items[i].variable, digit);
        }
    }
    for (int i = merged; i < loops.count; i++) {
        Statement loop = loops.items[i];
        loop.axis = axis + loops.count - 1 - i;
        PUSH(graph->arena, &assigned, loop);
    }
    return assigned;
}
