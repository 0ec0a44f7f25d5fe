// Lowering and rendering a loop. The contracts are in loops.h.
#include "loops.h"

// Exercise 3.9: open a loop.
Lowered lower_range(Lowering *lowering, const Node *node, const Lowered *inputs) {
    const Node *counter = program_variable(lowering->program, node->type, node->bounds);
    builder_open(&lowering->builder,
                 (Statement){STATEMENT_LOOP, .variable = counter, .value = inputs[0].scalar});
    return (Lowered){.scalar = counter};
}

// Exercise 3.9: close it.
Lowered lower_end(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)node, (void)inputs;
    builder_close(&lowering->builder);
    return (Lowered){0};
}

// Exercise 3.9: a loop in C.
void c_loop(Renderer *renderer, const Statement *statement) {
    const char *length = renderer_operand(renderer, statement->value);
    const char *counter = renderer_name(renderer, statement->variable, 'i');
    renderer_line(renderer, "for (int32_t %s = 0; %s < %s; %s++) {", counter, counter, length,
                  counter);
    renderer_block(renderer, statement->body);
    renderer_line(renderer, "}");
}
