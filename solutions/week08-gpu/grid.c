// Dealing turns out to blocks and threads. The contracts are in grid.h.
#include "grid.h"

#include "survey.h"

// Doubles *lanes, up to `most`. Returns the block's new size.
static int32_t grow(int32_t *lanes, int64_t most, int32_t threads) {
    int32_t others = threads / *lanes;
    while (*lanes < most && others * smaller(2L * *lanes, most) <= BLOCK_THREADS) {
        *lanes = (int32_t)smaller(2L * *lanes, most);
    }
    return others * *lanes;
}

// Exercise 8.5: the shape of a block.
void grid_choose_lanes(const Limits *limits, Block loops, int32_t *lanes) {
    int32_t threads = 1;
    int growing[DIMENSIONS], growing_count = 0, granted = 0;
    for (int i = loops.count - 1; i >= 0; i--) {
        int64_t asked = loops.items[i].count;
        lanes[i] = 1;
        if (asked > 1 && granted < DIMENSIONS && asked <= limits->block[granted] &&
            asked * threads <= limits->threads) {
            lanes[i] = (int32_t)asked;
            threads *= lanes[i];
            granted++;
        } else if (asked != 1 && growing_count < DIMENSIONS) {
            growing[growing_count++] = i;
        }
    }
    for (int step = 0; granted == 0 && growing_count > 0 && step <= growing_count; step++) {
        int dimension = step % growing_count, i = growing[dimension];
        int32_t most = step == 0 ? WARP_THREADS : limits->block[dimension];
        threads = grow(&lanes[i], smaller(most, loop_turns(&loops.items[i])), threads);
    }
}

// Exercise 8.6: split each loop into blocks and lanes.
Block grid_map(Program *program, Spread spread, const int32_t *lanes) {
    Graph *graph = program->graph;
    Block block_loops = {0}, lane_loops = {0}, guards = {0};
    NodeMap indices = {0}, merged = {0};
    for (int i = 0; i < spread.loops.count; i++) {
        Statement loop = spread.loops.items[i];
        int32_t turns = loop_turns(&loop), blocks = (int32_t)pieces_in(turns, lanes[i]);
        if (blocks == 1 || lanes[i] == 1) {
            PUSH(graph->arena, blocks == 1 ? &lane_loops : &block_loops, loop);
            continue;
        }
        Statement block = gpu_loop(program, blocks, AXIS_BLOCK);
        Statement lane = gpu_loop(program, lanes[i], AXIS_LANE);
        PUSH(graph->arena, &block_loops, block);
        PUSH(graph->arena, &lane_loops, lane);
        const Node *start = graph_binary(graph, OP_MUL, block.variable, lane.value);
        const Node *index = graph_binary(graph, OP_ADD, start, lane.variable);
        node_map_put(graph->arena, &indices, loop.variable, index);
        if (turns % lanes[i] != 0) {
            const Node *is_inside = graph_binary(graph, OP_CMPLT, index, loop.value);
            PUSH(graph->arena, &guards, ((Statement){STATEMENT_IF, .value = is_inside}));
        }
    }
    block_loops = grid_assign(program, block_loops, AXIS_BLOCK, &merged);
    lane_loops = grid_assign(program, lane_loops, AXIS_LANE, &merged);
    Block body = spread_wrap(graph->arena, guards, gpu_substitute(graph, spread.body, indices));
    body = spread_wrap(graph->arena, lane_loops, gpu_substitute(graph, body, merged));
    return spread_wrap(graph->arena, block_loops, body);
}

// Exercise 8.6: read a kernel's sizes off its loops.
void grid_measure(const Limits *limits, Block block, Configuration *configuration) {
    for (int i = 0; i < block.count; i++) {
        const Statement *loop = &block.items[i];
        if (loop->axis >= AXIS_LANE) {
            configuration->block[loop->axis - AXIS_LANE] = loop_turns(loop);
        } else if (loop->axis >= AXIS_BLOCK) {
            int dimension = loop->axis - AXIS_BLOCK;
            configuration->grid[dimension] =
                (int32_t)smaller(loop_turns(loop), limits->grid[dimension]);
        }
        grid_measure(limits, loop->body, configuration);
    }
}
