// The types of `range` and `end`, and sets of ranges. The contracts are in ranges.h.
#include "ranges.h"

#include "memory.h"
#include "week03.h"

// Exercise 3.1: the type of a range.
const Verdict *ranges_infer_range(Graph *graph, const Node *node, Type *type) {
    const Node *length = node->sources[0];
    if (!node_is_literal(length) || length->type.dtype != DTYPE_I32 || node_value(length) < 1) {
        return REJECT(graph, node, "a range's length must be an i32 literal of at least 1");
    }
    *type = type_scalar(DTYPE_I32);
    return NULL;
}

// Exercise 3.1: the bounds of a range.
Interval ranges_bounds(const Node *range) {
    return (Interval){0, node_value(range->sources[0]) - 1};
}

// Exercise 3.1: the type of an end.
const Verdict *ranges_infer_end(Graph *graph, const Node *node, Type *type) {
    if (node->sources[1]->op != OP_RANGE) {
        return REJECT(graph, node, "end closes a range, not this %s",
                      graph_op_name(graph, node->sources[1]));
    }
    *type = (Type){.kind = KIND_EFFECT};
    return memory_require(graph, node, node->sources[0], KIND_EFFECT, "its first source");
}

// Exercise 3.2: the type of an after that waits for ranges.
const Verdict *ranges_infer_after(Graph *graph, const Node *node, Type *type) {
    NodeList others = {0};
    for (int i = 0; i < node->source_count; i++) {
        if (i == 0 || node->sources[i]->op != OP_RANGE) {
            PUSH(graph->arena, &others, node->sources[i]);
        }
    }
    Node without_ranges = *node;
    without_ranges.sources = others.items;
    without_ranges.source_count = others.count;
    return memory_infer_after(graph, &without_ranges, type);
}

// Exercise 3.2: one end for each range.
const Node *ranges_build_end(Graph *graph, const Node *draft) {
    if (draft->source_count <= 2) {
        return graph_add(graph, draft);
    }
    const Node *effect = draft->sources[0];
    for (int i = 1; i < draft->source_count; i++) {
        effect = graph_binary(graph, OP_END, effect, draft->sources[i]);
    }
    return effect;
}

// Exercise 3.3: a set of one range.
RangeSet ranges_single(Arena *arena, int position) {
    int *positions = NEW(arena, int, 1);
    positions[0] = position;
    return (RangeSet){1, positions};
}

// Exercise 3.3: whether a set holds a range.
bool ranges_contain(RangeSet set, int position) {
    for (int i = 0; i < set.count; i++) {
        if (set.positions[i] == position) {
            return true;
        }
    }
    return false;
}

// Exercise 3.3: the ranges that are in either set.
RangeSet ranges_union(Arena *arena, RangeSet a, RangeSet b) {
    if (a.count == 0 || b.count == 0) {
        return a.count == 0 ? b : a;
    }
    int *merged = NEW(arena, int, a.count + b.count);
    int count = 0;
    for (int i = 0, j = 0; i < a.count || j < b.count; count++) {
        bool from_a = j == b.count || (i < a.count && a.positions[i] <= b.positions[j]);
        merged[count] = from_a ? a.positions[i++] : b.positions[j];
        if (j < b.count && b.positions[j] == merged[count]) {
            j++;
        }
    }
    return (RangeSet){count, merged};
}

// Exercise 3.3: a set less one range.
RangeSet ranges_without(Arena *arena, RangeSet set, int position) {
    int *kept = NEW(arena, int, set.count);
    int count = 0;
    for (int i = 0; i < set.count; i++) {
        if (set.positions[i] != position) {
            kept[count++] = set.positions[i];
        }
    }
    return (RangeSet){count, kept};
}
