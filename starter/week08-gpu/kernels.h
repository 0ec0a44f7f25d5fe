// Cutting the loop form into kernels. The threads of a grid cannot wait for one another, so
// wherever a statement needs what another thread wrote, one kernel must end and the next begin.
#ifndef KERNELS_H
#define KERNELS_H

#include "spread.h"

typedef struct {
    Program *program; // its `kernels` grow
    const Limits *limits;
    Builder host;    // open a loop here to make it a repeat
    Block waiting;   // statements for one thread that are in no kernel yet
    int64_t planned; // a bound on the launches so far, counting repeats
} Cutter;

// Whether `block` holds, at any depth, a loop whose spread is wide.
bool kernels_has_wide(Graph *graph, Block block);

// Cuts a block with no copies or clears into kernels, in order. Each loop goes the first way that
// it can:
// - a repeat, with its body cut in the same way: if its spread is not wide, its body holds one that
//   is, and cutter_reserve agrees;
// - a kernel of its own, if it has loops to spread;
// - to wait with all other statements.
// Nothing is left waiting across a launch, the start or end of a repeat, or the end of the block.
void kernels_cut(Cutter *cutter, Block block);

// Takes over a program of one kernel, and returns that kernel in *whole.
Cutter cutter_new(Program *program, const Limits *limits, Block *whole);

// Adds a statement to those that are waiting.
void cutter_wait(Cutter *cutter, Statement statement);

// Launches those that are waiting, if there are any, as a kernel of one thread.
void cutter_flush(Cutter *cutter);

// Adds a kernel and its launch. One that takes too many turns for the device becomes several.
void cutter_launch(Cutter *cutter, Block kernel);

// Whether the plan has room to make `loop` a repeat. If so, that room is now taken.
bool cutter_reserve(Cutter *cutter, const Statement *loop);

// The same for that many more launches in each turn of the open repeats.
bool cutter_reserve_launches(Cutter *cutter, int64_t launches);

// For later passes: has `recut` launch something in place of each kernel, in the same repeats.
typedef void Recut(Cutter *cutter, Block kernel);
void cutter_recut(Program *program, const Limits *limits, Recut *recut);

// A value that one kernel loads is gone when it ends. This is how it reaches the later ones.
typedef struct {
    Program *program;
    NodeMap written; // by array key: the arrays that any kernel writes
    Array *cells[DTYPE_LIMIT];
} Carrier;

// Gives each kernel the variables that it uses and an earlier kernel loaded, at the top level of a
// kernel of one thread. Each thread loads them before all else. It does so from where the first
// load did, if carrier_can_reload; and otherwise from a cell, to which the earlier kernel stores
// the variable at its end. One cell serves all of a variable's users. Repeats' counters are left
// alone.
void kernels_carry(Carrier *carrier);

Carrier carrier_new(Program *program);

// Whether a later kernel can repeat this load, and be sure to get the same value.
bool carrier_can_reload(const Carrier *carrier, const Statement *load);

// A new element of scratch.
Address carrier_cell(Carrier *carrier, Dtype dtype);

// Before cutting: a large expression that a later loop shares becomes a load, and so is carried.
void kernels_keep_scalars(Program *program);

// Drops a kernel that stores nothing. If it uses more arrays than a launch may have, the smallest
// are copied side by side into one before it, and back after it.
Recut kernels_fit_arrays;

// Week 4's pass, except that an array is in use for the whole of any kernel that touches it.
const Verdict *kernels_plan_scratch(Compilation *compilation);

#endif
