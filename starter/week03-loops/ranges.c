// The types of `range` and `end`, and sets of ranges. The contracts are in ranges.h.
#include "ranges.h"

#include "memory.h"
#include "week03.h"

// Exercise 3.1: the type of a range.
const Verdict *ranges_infer_range(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("3.1");
}

// Exercise 3.1: the bounds of a range.
Interval ranges_bounds(const Node *range) {
    (void)range;
    TODO("3.1");
}

// Exercise 3.1: the type of an end.
const Verdict *ranges_infer_end(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("3.1");
}

// Exercise 3.2: the type of an after that waits for ranges.
const Verdict *ranges_infer_after(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("3.2");
}

// Exercise 3.2: one end for each range.
const Node *ranges_build_end(Graph *graph, const Node *draft) {
    (void)graph, (void)draft;
    TODO("3.2");
}

// Exercise 3.3: a set of one range.
RangeSet ranges_single(Arena *arena, int position) {
    (void)arena, (void)position;
    TODO("3.3");
}

// Exercise 3.3: whether a set holds a range.
bool ranges_contain(RangeSet set, int position) {
    (void)set, (void)position;
    TODO("3.3");
}

// Exercise 3.3: the ranges that are in either set.
RangeSet ranges_union(Arena *arena, RangeSet a, RangeSet b) {
    (void)arena, (void)a, (void)b;
    TODO("3.3");
}

// Exercise 3.3: a set less one range.
RangeSet ranges_without(Arena *arena, RangeSet set, int position) {
    (void)arena, (void)set, (void)position;
    TODO("3.3");
}
