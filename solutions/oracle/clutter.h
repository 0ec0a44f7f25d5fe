// Makes a `simplify` test backwards: from a body, to a dearer one that simplifies to it.
#ifndef CLUTTER_H
#define CLUTTER_H

#include "graph.h"
#include "random.h"

// `body`, which is in week 1's ops and has no call, with the same value and more nodes. Five rules
// remove them all: folding constants, folding a node with fixed bounds, x + 0, x * 1, and
// (x + a) + b.
const Node *clutter_body(Graph *graph, Random *random, const Node *body);

#endif
