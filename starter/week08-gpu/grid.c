// Dealing turns out to blocks and threads. The contracts are in grid.h.
#include "grid.h"

#include "survey.h"

// Exercise 8.5: the shape of a block.
void grid_choose_lanes(const Limits *limits, Block loops, int32_t *lanes) {
    (void)limits, (void)loops, (void)lanes;
    TODO("8.5");
}

// Exercise 8.6: split each loop into blocks and lanes.
Block grid_map(Program *program, Spread spread, const int32_t *lanes) {
    (void)program, (void)spread, (void)lanes;
    TODO("8.6");
}

// Exercise 8.6: read a kernel's sizes off its loops.
void grid_measure(const Limits *limits, Block block, Configuration *configuration) {
    (void)limits, (void)block, (void)configuration;
    TODO("8.6");
}
