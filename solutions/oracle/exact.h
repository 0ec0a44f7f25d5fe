// Whether a program's floats are exact, so that WGSL, which may regroup, fuse and flush them, must
// still give the oracle's bits.
#ifndef EXACT_H
#define EXACT_H

#include "interpreter.h"

// Why no inputs could make the program exact, or NULL.
const char *exact_obstacle(Graph *graph, const Node *root);

// Makes the interpreter of that program check the result of each f32 sum, product and cast.
void exact_watch(Interpreter *interpreter, Graph *graph, const Node *root);

// Whether one has rounded, or left the normal numbers, since the last call.
bool exact_saw_rounding(void);

// Whether WGSL is sure to keep an element: it may treat infinities, NaN and subnormals as it likes.
bool exact_is_kept(Dtype dtype, int32_t element);

#endif
