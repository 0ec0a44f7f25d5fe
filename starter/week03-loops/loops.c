// Lowering and rendering a loop. The contracts are in loops.h.
#include "loops.h"

// Exercise 3.9: open a loop.
Lowered lower_range(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)lowering, (void)node, (void)inputs;
    TODO("3.9");
}

// Exercise 3.9: close it.
Lowered lower_end(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)lowering, (void)node, (void)inputs;
    TODO("3.9");
}

// Exercise 3.9: a loop in C.
void c_loop(Renderer *renderer, const Statement *statement) {
    (void)renderer, (void)statement;
    TODO("3.9");
}
