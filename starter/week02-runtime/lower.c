// Lowering views, loads and stores to statements on flat arrays. The contracts, and the tools to
// write them with, are in lower.h; the statements are in program.h.
#include "lower.h"

// Exercise 2.6: an index is an offset.
Lowered lower_index(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)lowering, (void)node, (void)inputs;
    TODO("2.6");
}

// Exercise 2.6: so is a window.
Lowered lower_shrink(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)lowering, (void)node, (void)inputs;
    TODO("2.6");
}

// Exercise 2.7: put a scalar or a shaped value somewhere.
void lower_write(Lowering *lowering, Address to, Lowered value, int64_t count) {
    (void)lowering, (void)to, (void)value, (void)count;
    TODO("2.7");
}

// Exercise 2.7: read memory as it is now.
Lowered lower_load(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)lowering, (void)node, (void)inputs;
    TODO("2.7");
}

// Exercise 2.7: write memory.
Lowered lower_store(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)lowering, (void)node, (void)inputs;
    TODO("2.7");
}

// Exercise 2.7: scratch memory starts as zeros.
Lowered lower_alloc(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)lowering, (void)node, (void)inputs;
    TODO("2.7");
}

// Exercise 2.7: lay a stack's sources side by side.
Lowered lower_stack(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)lowering, (void)node, (void)inputs;
    TODO("2.7");
}
