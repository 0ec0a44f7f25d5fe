// `range` and `end` as nodes: their types, and sets of ranges.
#ifndef RANGES_H
#define RANGES_H

#include "language.h"

// range n: an i32 scalar, where n is an i32 literal of at least 1.
Infer ranges_infer_range;
Interval ranges_bounds(const Node *range);

// end effect r: an effect. r is a range node itself, not a value made from one.
Infer ranges_infer_end;

// Week 2's `after`, except that it may also wait for range nodes.
Infer ranges_infer_after;

// Makes `end e a b` into `end (end e a) b`. Any draft with fewer sources is added as it is.
const Node *ranges_build_end(Graph *graph, const Node *draft);

// Some of one body's ranges, as their positions in rising order. A set never changes, so any number
// of steps can share one. Zeroed, it is empty.
typedef struct {
    int count;
    const int *positions;
} RangeSet;

RangeSet ranges_single(Arena *arena, int position);
bool ranges_contain(RangeSet set, int position);
RangeSet ranges_union(Arena *arena, RangeSet a, RangeSet b);

// `set` less `position`, which need not be in it.
RangeSet ranges_without(Arena *arena, RangeSet set, int position);

#endif
