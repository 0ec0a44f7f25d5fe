// Planning scratch memory: two arrays that are never in use at the same time can be one array.
#ifndef SCRATCH_H
#define SCRATCH_H

#include "program.h"

// Time counts statements from the top of the program. A loop spans itself and all inside it.
typedef struct {
    int first, last;
} Span;

typedef struct {
    Array *array;
    Span span;
    Array *home; // the array that will stand in for it, which may be itself
} Lifetime;

// An array that is touched inside a loop and also outside it must live through all of that loop's
// turns. `touches` runs from the array's first touch to its last, and `loops` are those around one
// touch, outermost first. Returns `touches`, widened to cover the outermost of those loops that
// does not contain it, if there is one. A span includes both its ends.
Span scratch_widen(Span touches, const Span *loops, int loop_count);

// Sets each `home`. The lifetimes come in order of their start. An array takes over a home of its
// dtype whose last tenant's span is over: the smallest that is large enough, or else the largest,
// whose count then grows. If there is none, it is its own home.
void scratch_assign(Arena *arena, Lifetime *lifetimes, int count);

// The pass.
const Verdict *scratch_plan(Compilation *compilation);

#endif
