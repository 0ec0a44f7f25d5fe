// Bounds: for each i32 or bool value, an interval that it is sure to lie in. The language fixes
// each rule exactly, because whether an index is valid depends on it.
//
// A rule reads the bounds of its node's sources and works in 64 bits, where nothing overflows.
// The graph then passes its result through bounds_fit.
#ifndef BOUNDS_H
#define BOUNDS_H

#include "graph.h"

// Makes an exact interval into the bounds of a `dtype`. One that leaves i32 may have wrapped, so
// it becomes INTERVAL_FULL. For a bool it is then [0,0] if it is exactly zero, [1,1] if it
// excludes zero, and otherwise [0,1].
Interval bounds_fit(Dtype dtype, Interval exact);

Interval bounds_const(const Node *node);
Interval bounds_param(const Node *node);
Interval bounds_stack(const Node *node);

// For ops that keep their first source's bounds: call, index and cast.
Interval bounds_first(const Node *node);

Interval bounds_add(const Node *node);
Interval bounds_mul(const Node *node);
Interval bounds_max(const Node *node);
Interval bounds_cmplt(const Node *node);
Interval bounds_where(const Node *node);
Interval bounds_div(const Node *node);
Interval bounds_mod(const Node *node);
Interval bounds_xor(const Node *node);
Interval bounds_shl(const Node *node);

// Rejects an index unless the bounds of each position lie inside its axis.
const Verdict *bounds_prove_index(Graph *graph, const Node *node);

// The smallest interval that holds both numbers, in whichever order they come.
Interval bounds_between(int64_t a, int64_t b);

#endif
