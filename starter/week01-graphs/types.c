// The typing rules of week 1's computations. The contracts and some tools are in types.h.
#include "types.h"

// Exercise 1.5: the type of an ALU op.
const Verdict *types_alu(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("1.5");
}

// Exercise 1.5: the type of a stack of scalars.
const Verdict *types_stack(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("1.5");
}

// Exercise 1.5: the type of one element of a stack.
const Verdict *types_index(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("1.5");
}
