// The typing rules of values with a shape. The contracts and some tools are in shapes.h.
#include "shapes.h"

#include "memory.h"
#include "week04.h"

// Exercise 4.1: an ALU op, element by element.
const Verdict *shapes_infer_elementwise(Graph *graph, const Node *node, Type *type,
                                        Infer *scalar_rule) {
    (void)graph, (void)node, (void)type, (void)scalar_rule;
    TODO("4.1");
}

// Exercise 4.2: the type of a stage.
const Verdict *shapes_infer_stage(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("4.2");
}

// Exercise 4.2: the type of an expand.
const Verdict *shapes_infer_expand(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("4.2");
}

// Exercise 4.2: the type of a reduce.
const Verdict *shapes_infer_reduce(Graph *graph, const Node *node, Type *type) {
    (void)graph, (void)node, (void)type;
    TODO("4.2");
}
