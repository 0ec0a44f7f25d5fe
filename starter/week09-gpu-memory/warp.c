// Counting what a warp's accesses cost. The contracts are in warp.h.
#include "warp.h"

// Exercise 9.1: count the sectors that a warp touches.
int warp_sectors(const Warp *warp, int element_bytes) {
    (void)warp, (void)element_bytes;
    TODO("9.1");
}

// Exercise 9.1: what an order of the axes costs.
double warp_cost(const Job *job, Accesses accesses, Axes axes) {
    (void)job, (void)accesses, (void)axes;
    TODO("9.1");
}

// Exercise 9.2: choose the axes that a warp runs along.
Axes warp_coalesce(const Job *job, Accesses accesses, Axes axes) {
    (void)job, (void)accesses, (void)axes;
    TODO("9.2");
}

// Exercise 9.3: count the passes through shared memory.
int warp_passes(const Warp *warp) {
    (void)warp;
    TODO("9.3");
}

// Exercise 9.3: pad a tile's rows until a warp meets no conflict.
int warp_pitch(int height, int width) {
    (void)height, (void)width;
    TODO("9.3");
}
