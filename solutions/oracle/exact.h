// Whether a program's floats are exact, so that WGSL, which may regroup, fuse and flush them, must
// still give the oracle's bits.
#ifndef EXACT_H
#define EXACT_H

#include "interpreter.h"

// Why no inputs could make the program exact, or NULL.
const char *exact_obstacle(Graph *graph, const Node *root);

// Call the first before a run of the interpreter, and the second right after it. It tells whether
// any op rounded, overflowed, underflowed or made a NaN.
void exact_start_watching(void);
bool exact_saw_rounding(void);

// Whether WGSL is sure to keep an element: it may treat infinities, NaN and subnormals as it likes.
bool exact_is_kept(Dtype dtype, int32_t element);

#endif
