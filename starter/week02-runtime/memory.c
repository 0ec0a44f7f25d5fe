// The typing rules of memory and of values with a shape. The contracts are in memory.h.
#include "memory.h"

#include <inttypes.h>

#include "types.h"

// Exercise 2.3: read a shape operand.
bool memory_read_shape(Arena *arena, const Node *operand, Shape *shape) {
    (void)arena, (void)operand, (void)shape;
    TODO("2.3");
}

// Exercise 2.3: the type of a buffer or an alloc.
const Verdict *memory_infer_buffer(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("2.3");
}

// Exercise 2.3: the type of a stack of any rank.
const Verdict *memory_infer_stack(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("2.3");
}

// Exercise 2.3: the type of an index of any rank.
const Verdict *memory_infer_index(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("2.3");
}

// Exercise 2.4: the type of a window.
const Verdict *memory_infer_shrink(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("2.4");
}

// Exercise 2.4: a window must stay inside its memory.
const Verdict *memory_prove_shrink(Graph *graph, const Node *node) {
    (void)graph, (void)node;
    TODO("2.4");
}

// Exercise 2.4: the type of a load.
const Verdict *memory_infer_load(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("2.4");
}

// Exercise 2.4: the type of a store.
const Verdict *memory_infer_store(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("2.4");
}

// Exercise 2.4: the type of an after.
const Verdict *memory_infer_after(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("2.4");
}
