// Lowering views, loads and stores to statements on flat arrays. The contracts, and the tools to
// write them with, are in lower.h; the statements are in program.h.
#include "lower.h"

// Exercise 2.6: an index is an offset.
Lowered lower_index(Lowering *lowering, const Node *node, const Lowered *inputs) {
    Shape shape = node->sources[0]->type.shape;
    Address address = inputs[0].address;
    for (int i = 1; i < node->source_count; i++) {
        int64_t stride = shape_size(shape_drop(shape, i));
        address = lowering_advance(lowering, address, inputs[i].scalar, stride);
    }
    if (type_is_scalar(node->type)) {
        return (Lowered){.scalar = lowering_read(lowering, address, node)};
    }
    return (Lowered){.address = address};
}

// Exercise 2.6: so is a window.
Lowered lower_shrink(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)node;
    return (Lowered){.address = lowering_advance(lowering, inputs[0].address, inputs[1].scalar, 1)};
}

// Exercise 2.7: put a scalar or a shaped value somewhere.
void lower_write(Lowering *lowering, Address to, Lowered value, int64_t count) {
    Statement store = {STATEMENT_STORE, .value = value.scalar, .to = to};
    Statement copy = {STATEMENT_COPY, .to = to, .from = value.address, .count = count};
    builder_emit(&lowering->builder, value.scalar ? store : copy);
}

// Exercise 2.7: read memory as it is now.
Lowered lower_load(Lowering *lowering, const Node *node, const Lowered *inputs) {
    if (type_is_scalar(node->type)) {
        return (Lowered){.scalar = lowering_read(lowering, inputs[0].address, node)};
    }
    if (!lowering_is_written(lowering, node->sources[0])) {
        return inputs[0];
    }
    Address snapshot = lowering_scratch(lowering, node->type);
    lower_write(lowering, snapshot, inputs[0], shape_size(node->type.shape));
    return (Lowered){.address = snapshot};
}

// Exercise 2.7: write memory.
Lowered lower_store(Lowering *lowering, const Node *node, const Lowered *inputs) {
    lower_write(lowering, inputs[0].address, inputs[1], shape_size(node->sources[0]->type.shape));
    return (Lowered){0};
}

// Exercise 2.7: scratch memory starts as zeros.
Lowered lower_alloc(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)inputs;
    Address start = lowering_scratch(lowering, node->type);
    builder_emit(&lowering->builder,
                 (Statement){STATEMENT_CLEAR, .to = start, .count = start.array->count});
    return (Lowered){.address = start};
}

// Exercise 2.7: lay a stack's sources side by side.
Lowered lower_stack(Lowering *lowering, const Node *node, const Lowered *inputs) {
    Address start;
    if (!lowering_constant(lowering, node, inputs, &start)) {
        start = lowering_scratch(lowering, node->type);
        int64_t row = shape_size(node->sources[0]->type.shape);
        for (int i = 0; i < node->source_count; i++) {
            Address to = lowering_advance(lowering, start, graph_int(lowering->graph, i), row);
            lower_write(lowering, to, inputs[i], row);
        }
    }
    return (Lowered){.address = start};
}
