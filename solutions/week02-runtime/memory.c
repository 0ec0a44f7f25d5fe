// The typing rules of memory and of values with a shape. The contracts are in memory.h.
#include "memory.h"

#include <inttypes.h>

#include "types.h"

static bool is_extent(const Node *node) {
    return node_is_literal(node) && node->type.dtype == DTYPE_I32 && node_value(node) >= 1;
}

// Exercise 2.3: read a shape operand.
bool memory_read_shape(Arena *arena, const Node *operand, Shape *shape) {
    bool is_list = operand->op == OP_STACK || operand->op == OP_EMPTY;
    int rank = is_list ? operand->source_count : 1;
    int32_t *extents = NEW(arena, int32_t, rank);
    for (int axis = 0; axis < rank; axis++) {
        const Node *extent = is_list ? operand->sources[axis] : operand;
        if (!is_extent(extent)) {
            return false;
        }
        extents[axis] = node_value(extent);
    }
    *shape = (Shape){rank, extents};
    return true;
}

// Exercise 2.3: the type of a buffer or an alloc.
const Verdict *memory_infer_buffer(Graph *graph, const Node *node, Type *type) {
    *type = (Type){KIND_MEMORY, (Dtype)node->attributes[KEY_DTYPE], .memory = node};
    if (!memory_read_shape(graph->arena, node->sources[0], &type->shape)) {
        return REJECT(graph, node,
                      "a shape is [], n or [n ...], where each n is a literal of at least 1");
    }
    return NULL;
}

// Exercise 2.3: the type of a stack of any rank.
const Verdict *memory_infer_stack(Graph *graph, const Node *node, Type *type) {
    const Verdict *verdict = NULL;
    for (int i = 0; !verdict && i < node->source_count; i++) {
        verdict = memory_require(graph, node, node->sources[i], KIND_VALUE, "each source");
        verdict = verdict ? verdict
                          : types_require_match(graph, node, node->sources[0], node->sources[i]);
    }
    *type = node->sources[0]->type;
    type->shape = shape_prepend(graph->arena, node->source_count, type->shape);
    return verdict;
}

// Exercise 2.3: the type of an index of any rank.
const Verdict *memory_infer_index(Graph *graph, const Node *node, Type *type) {
    *type = node->sources[0]->type;
    int positions = node->source_count - 1;
    if (positions > type->shape.rank) {
        return REJECT(graph, node, "this index has %d position%s, which is too many for %s",
                      positions, positions == 1 ? "" : "s",
                      graph_type_name(graph, node->sources[0]));
    }
    type->shape = shape_drop(type->shape, positions);
    const Verdict *verdict = NULL;
    for (int i = 1; !verdict && i <= positions; i++) {
        verdict = types_require(graph, node, node->sources[i], DTYPE_I32, "each position");
    }
    return verdict;
}

// Exercise 2.4: the type of a window.
const Verdict *memory_infer_shrink(Graph *graph, const Node *node, Type *type) {
    *type = node->sources[0]->type;
    if (type->kind != KIND_MEMORY || type->shape.rank != 1) {
        return REJECT(graph, node, "shrink takes memory of rank 1, not %s",
                      graph_type_name(graph, node->sources[0]));
    }
    if (!is_extent(node->sources[2])) {
        return REJECT(graph, node, "a shrink's size must be a literal of at least 1");
    }
    type->shape = shape_prepend(graph->arena, node_value(node->sources[2]), (Shape){0});
    return types_require(graph, node, node->sources[1], DTYPE_I32, "its offset");
}

// Exercise 2.4: a window must stay inside its memory.
const Verdict *memory_prove_shrink(Graph *graph, const Node *node) {
    Interval offset = node->sources[1]->bounds;
    int64_t size = shape_size(node->type.shape), room = shape_size(node->sources[0]->type.shape);
    if (offset.low >= 0 && offset.high + size <= room) {
        return NULL;
    }
    return REJECT(graph, node,
                  "a window of %" PRId64 " at an offset in [%" PRId64 ", %" PRId64 "] may leave %s",
                  size, offset.low, offset.high, graph_type_name(graph, node->sources[0]));
}

// Exercise 2.4: the type of a load.
const Verdict *memory_infer_load(Graph *graph, const Node *node, Type *type) {
    Type memory = node->sources[0]->type;
    *type = (Type){KIND_VALUE, memory.dtype, memory.shape, NULL};
    return memory_require(graph, node, node->sources[0], KIND_MEMORY, "its source");
}

// Exercise 2.4: the type of a store.
const Verdict *memory_infer_store(Graph *graph, const Node *node, Type *type) {
    const Node *target = node->sources[0], *value = node->sources[1];
    *type = (Type){.kind = KIND_EFFECT};
    const Verdict *verdict = memory_require(graph, node, target, KIND_MEMORY, "its target");
    verdict = verdict ? verdict : memory_require(graph, node, value, KIND_VALUE, "what it writes");
    return verdict ? verdict : types_require_match(graph, node, target, value);
}

// Exercise 2.4: the type of an after.
const Verdict *memory_infer_after(Graph *graph, const Node *node, Type *type) {
    *type = node->sources[0]->type;
    if (type->kind == KIND_NOTHING) {
        return REJECT(graph, node, "after needs a value, memory or an effect first, not void");
    }
    const Verdict *verdict = NULL;
    for (int i = 1; !verdict && i < node->source_count; i++) {
        verdict = memory_require(graph, node, node->sources[i], KIND_EFFECT, "what it waits for");
    }
    return verdict;
}
