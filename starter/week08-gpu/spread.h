// Finding the loops whose turns can each have a thread.
#ifndef SPREAD_H
#define SPREAD_H

#include "gpu.h"

// A nest of independent loops, taken apart.
typedef struct {
    Block loops; // outermost first, each with AXIS_SPREAD; their own bodies mean nothing
    Block body;  // what one thread does
} Spread;

// Emits a STATEMENT_COPY or STATEMENT_CLEAR as a loop of loads and stores, since a GPU has only
// those. For a single element it needs no loop.
void spread_unfold(Program *program, Builder *builder, const Statement *statement);

// The loop that is the last statement of `loop`'s body, if all before it are loads from arrays that
// `loop` does not write: those could move inside it. Otherwise NULL.
const Statement *spread_inner(Graph *graph, const Statement *loop);

// Goes down from `loop` by spread_inner, and takes each loop that has at least two turns, is proved
// independent, and keeps the threads to at most INT32_MAX. A loop that is taken moves outside those
// that were passed over, so its proof must cover their turns too.
//
// The thread's body is then the loops that were passed over on the way to the last one taken, in
// order; and inside them the loads that stood on that way, and that last loop's body. If no loop is
// taken, it is just `loop`.
Spread spread_find(Graph *graph, const Statement *loop);

// Adds a copy of `loop` to the spread's loops, with AXIS_SPREAD and the `count` for its request.
void spread_take(Arena *arena, Spread *spread, const Statement *loop);

// The product of the loops' turns.
int64_t spread_threads(Spread spread);

// Whether it is worth a launch for each turn of a loop around it: it fills a warp, or the program
// asked for it.
bool spread_is_wide(Spread spread);

// `body` inside all of `loops`, of which the first is outermost. Ifs may be among them.
Block spread_wrap(Arena *arena, Block loops, Block body);

// The inverse of that, for a kernel's AXIS_SPREAD loops. It finds none in a kernel of one thread.
Spread spread_unwrap(Arena *arena, Block kernel);

#endif
