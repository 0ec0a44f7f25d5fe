// Proving that the turns of a loop may run in any order, or all at once. Every transformation
// from here on, for the CPU or a GPU, rests on this one proof.
//
// A reduce keeps its total in scratch, which every turn around it would seem to share. So run
// private_declare first: see private.h.
#ifndef INDEPENDENT_H
#define INDEPENDENT_H

#include "stride.h"

// Where the accesses to one array can be, apart from the counter's term and from what they all have
// in common. It is a `near` part, plus some multiple of `period`.
typedef struct {
    Interval near;
    int64_t period; // 0 if there is only the near part
} Footprint;

// The footprint of `count` elements at the offset `rest`. A term whose factor is larger in size
// than `sweep` is far: the period is the greatest common divisor of those factors. The other terms
// are near, with their bounds. The constant is treated as a term whose node is always 1.
Footprint footprint_of(const Linear *rest, int64_t count, int64_t sweep);

// Whether a footprint that moves by `step` (not negative) in each of `turns` turns never meets
// itself: the near part is shorter than a step, and all the turns' near parts fit in one period.
bool footprint_is_apart(Footprint footprint, int64_t step, int64_t turns);

int64_t greatest_common_divisor(int64_t a, int64_t b);

// Whether no turn of `loop` touches an element that another turn writes. `nest` is `loop` itself,
// or a loop around it; then the claim covers all turns of the loops in between too, so that `loop`
// could move outside them. False means only that there is no proof.
bool independent_turns(Graph *graph, const Statement *loop, const Statement *nest);

#endif
