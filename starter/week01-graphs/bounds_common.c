// The bounds of the ops that only pass values along, and the proof that an index is in range.
#include <inttypes.h>

#include "bounds.h"

Interval bounds_between(int64_t a, int64_t b) {
    return interval_hull((Interval){a, a}, (Interval){b, b});
}

Interval bounds_const(const Node *node) {
    return (Interval){node_value(node), node_value(node)};
}

// The limits are a stack of two literals, whose own bounds are just what is wanted.
Interval bounds_param(const Node *node) {
    return node->source_count == 2 ? node->sources[1]->bounds : INTERVAL_FULL;
}

Interval bounds_stack(const Node *node) {
    Interval hull = node->sources[0]->bounds;
    for (int i = 1; i < node->source_count; i++) {
        hull = interval_hull(hull, node->sources[i]->bounds);
    }
    return hull;
}

Interval bounds_first(const Node *node) {
    return node->sources[0]->bounds;
}

const Verdict *bounds_prove_index(Graph *graph, const Node *node) {
    for (int axis = 0; axis + 1 < node->source_count; axis++) {
        Interval position = node->sources[axis + 1]->bounds;
        int32_t extent = node->sources[0]->type.shape.extents[axis];
        if (!interval_contains((Interval){0, extent - 1}, position)) {
            return REJECT(graph, node,
                          "this index has bounds [%" PRId64 ", %" PRId64
                          "], but axis %d runs from 0 to %" PRId32,
                          position.low, position.high, axis, extent - 1);
        }
    }
    return NULL;
}
