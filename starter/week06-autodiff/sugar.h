// Sugar: scopes, and the loads, casts and broadcasts that a program may leave out. One pass takes
// it all out, and expands the gradients, before any other pass sees the graph.
#ifndef SUGAR_H
#define SUGAR_H

#include "compilation.h"

// Reads "{" binding+ "}", and returns the last binding's value. Its names are unbound again after.
const Node *sugar_parse_scope(Parser *parser);

// Whether the source at `position` of `op` must be a value, so that memory there is loaded.
bool sugar_needs_value(Op op, int position);

// NumPy's rule: line the shapes up at their ends. On each axis the extents are equal, or one is 1
// or missing. Returns false if they do not broadcast.
bool sugar_common_shape(Arena *arena, Shape a, Shape b, Shape *common);

// The value x, broadcast to `shape`, which must be possible: reshape away the axes that stretch,
// expand by all that are new or stretch, in order, and permute those into place.
const Node *sugar_broadcast(Graph *graph, const Node *x, Shape shape);

// For an ALU op whose `sources` are all values: if those that must agree in dtype are i32 and f32,
// casts the i32. Then broadcasts all to their common shape, or rejects `node`, naming two shapes.
const Verdict *sugar_unify(Graph *graph, const Node *node, const Node **sources);

// The value of a store, brought to its `target` in the same two ways. It casts only an i32 that
// goes to f32, and keeps its shape if it cannot have the target's: the store's rule rejects that.
const Node *sugar_fit(Graph *graph, const Node *value, Type target);

// The pass. It gives the compilation a new graph.
const Verdict *sugar_remove(Compilation *compilation);

#endif
