// The loops of one body: which ranges are open where, which loop each step runs in, and the order
// that follows. All of it is read from the graph as written.
#ifndef NEST_H
#define NEST_H

#include "backend.h"
#include "ranges.h"

enum { NO_STEP = -1, LOOP_DEPTH_LIMIT = 64 };

// A loop is known by the position of its range. Each array has a cell for each step of the body.
typedef struct {
    const Body *body;
    RangeSet *open;
    int *end_of;  // for a range, its `end`; NO_STEP until that is found, and for any other step
    int *loop_of; // the innermost loop that the step runs in, or NO_STEP
} Nest;

// The ranges that are open at the step at `position`, given `open` for all earlier steps. A range
// is open at itself. Any other step has those of its inputs, less the one that it ends.
RangeSet nest_open_at(Arena *arena, const Nest *nest, int position);

// Fills `end_of`. Rejects an end whose range is not open in its effect, a second end of one range,
// and a range that is still open at the body's root. The first two are the end's fault, and the
// last is the range's.
const Verdict *nest_match_ends(Graph *graph, Nest *nest);

// Fills `loop_of`. A range runs in its own loop, and an `end` in the loop around the one it ends.
void nest_place(Nest *nest);

// The order of lowering. A loop is its range, then the steps that run in it, then its `end`; the
// whole stands where its `end` stood. Within one loop, steps keep their creation order. Loops are
// at most LOOP_DEPTH_LIMIT deep, so recursing once for each is safe.
const int *nest_order(Arena *arena, const Nest *nest);

// How often each step runs: the product of the lengths of the loops around it. It stops at
// INT64_MAX.
const int64_t *nest_turns(Arena *arena, const Nest *nest);

// How many loops the step at `position` runs in. It stops counting at LOOP_DEPTH_LIMIT + 1.
int nest_depth(const Nest *nest, int position);

// Makes a Nest and fills it with the first three of the functions above.
const Verdict *nest_build(Graph *graph, const Body *body, Nest *nest);

// The pass that checks the loops of every body, and the back end's `schedule`.
const Verdict *nest_check(Compilation *compilation);
Schedule nest_schedule(Graph *graph, const Body *body);

#endif
