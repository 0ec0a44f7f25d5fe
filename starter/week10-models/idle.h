// Turns that do nothing. A program says "the cache, with one row replaced" or "the sum of all rows,
// with all but one counted as zero". Lowered word for word, that is a loop in which nearly every
// turn stores what was there already. This finds the few turns that do not, and runs only those.
#ifndef IDLE_H
#define IDLE_H

#include "census.h"
#include "fences.h"

// A loop that changes memory through one store.
typedef struct {
    Fences fences;
    const Statement *store;
    const Touches *inside;  // the accesses to the store's array within the loop
    bool avoids_minus_zero; // see idle_avoids_minus_zero
} Idle;

// Whether `node` is a variable that the loop loads from the very address that the store writes.
bool idle_is_old(const Idle *idle, const Node *node);

// An update stores `where c new old` or `where c old new`, so only one value of c matters. `new`
// may be another such where. Adds the fences of all those conditions, and for any other store none.
void idle_fence_update(Idle *idle);

// Whether an array can never hold -0.0, given all of its accesses. That is so if it is scratch, and
// each write is a clear, a store of a literal other than -0.0, or a store of an add of which one
// source was loaded from this array. A sum is -0.0 only if both of its sources are.
bool idle_avoids_minus_zero(const Array *array, const Touches *touches);

// Whether `x op node` is x, bit for bit, for every x that the store's array can hold. The op is
// add, mul or max, on i32 or f32. Only a literal can be so.
bool idle_is_identity(const Idle *idle, Op op, const Node *node);

// A fold stores `old op term` or `term op old`, for such an op. If the term is a where with an
// identity on one side, only one value of its condition matters, and the other side may be another
// such where. Adds the fences of all those conditions, and for any other store none.
void idle_fence_fold(Idle *idle);

// What is known of a whole kernel, for asking about its loops.
typedef struct {
    Editor *editor;
    Census whole;
    NodeMap avoids_minus_zero; // by array key: 1 for no and 2 for yes, once it has been asked
} Narrowing;

Narrowing narrowing_new(Editor *editor, Block kernel);

// The turns that may do something, of a loop in that kernel.
Window idle_window(Narrowing *narrowing, const Statement *loop);

// Narrows each loop of a kernel of which at most half the turns may do something.
void idle_narrow(Editor *editor, Block *kernel);

#endif
