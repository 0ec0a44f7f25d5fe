// The shrinker's one edit of many nodes at once. Shapes must agree, so no one of them can change.
#ifndef RESIZE_H
#define RESIZE_H

#include "graph.h"

// `root` with length `to` in every buffer, alloc, stack, loop and shape operand that had `from`.
// The result may be invalid.
const Node *resize_axes(Graph *graph, const Node *root, int32_t from, int32_t to);

#endif
