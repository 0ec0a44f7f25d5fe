// Small questions about nodes, types, shapes and intervals.
#include "node.h"

bool node_is_literal(const Node *node) {
    return node->op == OP_CONST;
}

int32_t node_value(const Node *literal) {
    return literal->attributes[KEY_VALUE];
}

int node_first_input(const Node *node) {
    return node->op == OP_CALL && node->source_count > 0 ? 1 : 0;
}

Type type_scalar(Dtype dtype) {
    return (Type){.kind = KIND_VALUE, .dtype = dtype};
}

bool type_is_scalar(Type type) {
    return type.kind == KIND_VALUE && type.shape.rank == 0;
}

bool type_matches(Type a, Type b) {
    if (a.dtype != b.dtype || a.shape.rank != b.shape.rank) {
        return false;
    }
    for (int axis = 0; axis < a.shape.rank; axis++) {
        if (a.shape.extents[axis] != b.shape.extents[axis]) {
            return false;
        }
    }
    return true;
}

int64_t shape_size(Shape shape) {
    int64_t size = 1;
    for (int axis = 0; axis < shape.rank; axis++) {
        size = saturating_multiply(size, shape.extents[axis]);
    }
    return size;
}

Shape shape_prepend(Arena *arena, int32_t extent, Shape shape) {
    int32_t *extents = NEW(arena, int32_t, shape.rank + 1);
    extents[0] = extent;
    for (int axis = 0; axis < shape.rank; axis++) {
        extents[axis + 1] = shape.extents[axis];
    }
    return (Shape){shape.rank + 1, extents};
}

Shape shape_drop(Shape shape, int count) {
    return count < shape.rank ? (Shape){shape.rank - count, shape.extents + count} : (Shape){0};
}

bool interval_is_fixed(Interval interval) {
    return interval.low == interval.high;
}

bool interval_contains(Interval outer, Interval inner) {
    return outer.low <= inner.low && inner.high <= outer.high;
}

Interval interval_hull(Interval a, Interval b) {
    return (Interval){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

int64_t saturating_add(int64_t a, int64_t b) {
    return a > INT64_MAX - b ? INT64_MAX : a + b;
}

int64_t saturating_multiply(int64_t a, int64_t b) {
    return b != 0 && a > INT64_MAX / b ? INT64_MAX : a * b;
}
