// The execution configuration: how a kernel's turns are dealt out to blocks, and to their threads.
#ifndef GRID_H
#define GRID_H

#include "spread.h"

// For each of a spread's `loops`, sets `lanes` to how many of its turns go in one block. It starts
// at 1, and at most DIMENSIONS of them are more, with a block that fits the limits.
//
// Requests come first, from the innermost loop out: each loop whose `count` is above 1 gets that
// many, if it fits as the block's next dimension. If any does, that is all. Otherwise the innermost
// DIMENSIONS loops whose `count` is not 1 grow, in this order: x to at most WARP_THREADS, then y,
// then z, then x again. To grow is to double, or to go to the loop's turns if those are fewer, for
// as long as the block stays within BLOCK_THREADS and the limit on that dimension.
void grid_choose_lanes(const Limits *limits, Block loops, int32_t *lanes);

// The kernel in which each of the spread's loops is split into blocks of `lanes` turns. From the
// outside in, it is:
// - an AXIS_BLOCK loop for each that needs more than one block, as grid_assign leaves them;
// - an AXIS_LANE loop for each that has more than one lane, likewise;
// - an if for each whose last block has threads to spare;
// - the spread's body, with each old counter replaced.
Block grid_map(Program *program, Spread spread, const int32_t *lanes);

// Gives `loops` their dimensions: `axis` plus 0 for the last, 1 for the one before, and 2 for the
// rest, which become one loop if there are several. Their counters then get an expression in
// `values`.
Block grid_assign(Program *program, Block loops, int axis, NodeMap *values);

typedef struct {
    int32_t grid[DIMENSIONS], block[DIMENSIONS];
} Configuration;

// Sets the sizes in `configuration`, which start at 1, to those of the AXIS_BLOCK and AXIS_LANE
// loops anywhere in `block`. The grid stops at the device's limit.
void grid_measure(const Limits *limits, Block block, Configuration *configuration);

#endif
