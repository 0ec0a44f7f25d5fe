// How an address moves from one turn of a loop to the next.
#ifndef STRIDE_H
#define STRIDE_H

#include "linear.h"
#include "survey.h"

typedef enum {
    STRIDE_EXACT,   // it moves by `step` elements in every turn
    STRIDE_CLAMPED, // the same, except that a pad's clamp holds it still near the ends
    STRIDE_UNKNOWN,
} StrideKind;

typedef struct {
    StrideKind kind;
    int64_t step;
} Stride;

// `offset` as a sum of multiples. One that cannot be taken apart is a single term.
Linear stride_terms(const Node *offset);

// Adds `factor * offset` to `sum`. If that cannot be done, it returns false and spoils the sum.
bool stride_add(Linear *sum, const Node *offset, int64_t factor);

// The factor of `node` in `sum`, or 0.
int64_t stride_factor(const Linear *sum, const Node *node);

// `varying` holds all that differs between turns, as from reach_of_turn. The stride is exact if
// the counter is the only term of `offset` that varies. A varying term `max x literal` counts as
// x, and makes the stride clamped. Any other makes it unknown, with a step of 0. Clamps may
// lie inside clamps: follow at least 8, but give up at some depth, before the stack runs out.
Stride stride_of(const Node *offset, const Node *counter, Reach *varying);

// Whether the stride is exact, with this step.
bool stride_is(Stride stride, int64_t step);

#endif
