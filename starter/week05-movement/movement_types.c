// The types, bounds and proofs of the movement ops. The contracts and some tools are in movement.h.
#include <inttypes.h>

#include "memory.h"
#include "movement.h"
#include "shapes.h"
#include "week05.h"

// Exercise 5.1: the type of a reshape.
const Verdict *movement_infer_reshape(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("5.1");
}

// Exercise 5.1: the type of a permute.
const Verdict *movement_infer_permute(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("5.1");
}

// Exercise 5.2: the type of a shrink.
const Verdict *movement_infer_shrink(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("5.2");
}

// Exercise 5.2: the type of a pad.
const Verdict *movement_infer_pad(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("5.2");
}

// Exercise 5.2: the smaller must lie inside the larger.
const Verdict *movement_prove_offsets(Graph *graph, const Node *node) {
    (void)graph, (void)node;
    TODO("5.2");
}

// Exercise 5.2: the bounds of a pad.
Interval movement_bounds_pad(const Node *node) {
    (void)node;
    TODO("5.2");
}

// Exercise 5.3: the type of an arange.
const Verdict *movement_infer_arange(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("5.3");
}

// Exercise 5.3: the bounds of an arange.
Interval movement_bounds_arange(const Node *node) {
    (void)node;
    TODO("5.3");
}

// Exercise 5.3: the type of a gather.
const Verdict *movement_infer_gather(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("5.3");
}

// Exercise 5.3: a gather's indices must be in range.
const Verdict *movement_prove_gather(Graph *graph, const Node *node) {
    (void)graph, (void)node;
    TODO("5.3");
}
