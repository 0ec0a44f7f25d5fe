// A perfect nest is loops that lie directly inside one another, with nothing in between. Unlike
// week 7's band, its turns need not be independent.
#ifndef PERFECT_H
#define PERFECT_H

#include "copy.h"

typedef struct {
    LIST(const Statement *) loops; // outermost first
    Block body;                    // of the innermost
} Perfect;

// The longest that starts at `statement`. If that is no loop, it is the body of a nest of none.
Perfect perfect_of(Arena *arena, const Statement *statement);

// How often the body runs, up to INT64_MAX.
int64_t perfect_turns(const Perfect *nest);

// The expression that counts those turns from 0, in the form that editor_index gives. There must be
// no more of them than an i32 holds.
const Node *perfect_position(Editor *editor, const Perfect *nest);

// The same loops, with the same counters, around another body.
Block perfect_wrap(Arena *arena, const Perfect *nest, Block body);

#endif
