// What the two GPU targets have in common: their loops, and the limits of their devices.
//
// A kernel goes through three forms. As cut, it is code for one thread, or a nest of AXIS_SPREAD
// loops (spread.h). Once mapped, the nest is AXIS_BLOCK loops around AXIS_LANE loops (grid.h).
// Rendered, those are no longer loops: each thread finds its own turn of them (gpu_render.h).
//
// Kernels share no variables. So each may set the same one, though only once.
#ifndef GPU_H
#define GPU_H

#include "backend.h"
#include "week07.h"

enum { DIMENSIONS = 3 }; // x, y and z are 0, 1 and 2

enum {
    // The turns are independent, and each is to have a thread. The statement's `count` is how many
    // of them the program asked to have in one block, or 0 if it did not say.
    AXIS_SPREAD = WEEK07_AXIS_END,

    // Plus a dimension: the turns are blocks of the grid, or threads of a block.
    AXIS_BLOCK,
    AXIS_LANE = AXIS_BLOCK + DIMENSIONS,
    WEEK08_AXIS_END = AXIS_LANE + DIMENSIONS
};

// The threads that a GPU runs in step, and the size of block that we aim for.
enum { WARP_THREADS = 32, BLOCK_THREADS = 256 };

// Each is the most that is allowed.
typedef struct {
    const char *owner;         // for messages
    int32_t grid[DIMENSIONS];  // blocks along each dimension
    int32_t block[DIMENSIONS]; // threads of a block along each dimension
    int32_t threads;           // in a block
    int32_t arrays, counters;  // that one launch is given
    int32_t names;             // of arrays and counters in a whole plan
    int64_t array_elements, table_elements, shared_bytes;
    int64_t turns; // of one thread's loops in one launch, as gpu_turns counts them
    bool has_64_bits;
} Limits;

extern const Limits cuda_limits, wgsl_limits;

// In a whole plan, on either target: launches, counting repeats; the depth of repeats; and elements
// of scratch.
enum { LAUNCH_LIMIT = 100000, REPEAT_DEPTH_LIMIT = 64, SCRATCH_LIMIT = 1 << 28 };

// Those of the target that is being compiled for, or NULL if that is C.
const Limits *gpu_limits(const Compilation *compilation);

// The pass that refuses a program, and exits, if it is still past a limit when all else is done.
const Verdict *gpu_check_limits(Compilation *compilation);

// The most loop turns that one thread takes in `block`, and one more each time it enters a loop.
int64_t gpu_turns(const Limits *limits, Block block);

// How many launches a program's `host` makes, counting repeats.
int64_t gpu_launches(Block host);

// A loop of that many turns, with a new counter and no body yet.
Statement gpu_loop(Program *program, int32_t turns, int axis);

// A new list of the same statements. Their bodies are not copied.
Block gpu_copy_top(Arena *arena, Block block);

// A copy of `block`, in which each variable that `values` has is replaced by its expression.
Block gpu_substitute(Graph *graph, Block block, NodeMap values);

// What `block` needs from outside, each in the order of first use: the nodes with this op that it
// uses and does not set, and its buffers and scratch.
NodeList gpu_free_nodes(Graph *graph, Block block, Op op);
ArrayList gpu_arrays(Graph *graph, Block block);

// The arrays that `block` declares with this storage.
ArrayList gpu_declared(Arena *arena, Block block, Storage storage);

#endif
