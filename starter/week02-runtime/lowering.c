// The walk that lowers a program, the tools that its rules use, and the rules that emit nothing.
#include "backend.h"
#include "buffers.h"
#include "week02.h"

// Stacks can share their rows, so a short file could otherwise ask for gigabytes of tables.
enum { CONSTANT_ROOM = 1 << 23 };

Lowering lowering_new(Compilation *compilation) {
    Graph *graph = compilation->graph;
    Lowering lowering = {
        .graph = graph,
        .program = program_new(graph),
        .builder = {.arena = graph->arena},
        .rewriter = rewriter_new(graph, REWRITE_INLINE, compilation->trace),
        .written = buffers_written(graph, compilation->root),
        .constant_room = CONSTANT_ROOM,
    };
    NodeList buffers = buffers_in(graph, compilation->root);
    for (int i = 0; i < buffers.count; i++) {
        const Node *buffer = buffers.items[i];
        Array *array = program_array(lowering.program, STORAGE_BUFFER, buffer->type.dtype,
                                     shape_size(buffer->type.shape));
        array->slot = buffer->attributes[KEY_SLOT];
        array->contents = buffers_data(graph, buffer);
        node_map_put_number(graph->arena, &lowering.buffer_numbers, buffer, i);
    }
    return lowering;
}

static const int *order_of(Lowering *lowering, const Body *body) {
    Graph *graph = lowering->graph;
    const int *order = node_map_get(&lowering->orders, body->root);
    if (!order) {
        order = graph->language->backend->schedule(graph, body).order;
        node_map_put(graph->arena, &lowering->orders, body->root, order);
    }
    return order;
}

Lowered lowering_body(Lowering *lowering, const Node *root) {
    Graph *graph = lowering->graph;
    const Body *body = body_of(graph, root);
    const int *order = order_of(lowering, body);
    Lowered *results = NEW(graph->arena, Lowered, body->count);
    bool *is_lowered = NEW(graph->arena, bool, body->count);
    LIST(Lowered) inputs = {0};
    for (int turn = 0; turn < body->count; turn++) {
        int position = order[turn];
        const Step *step = &body->steps[position];
        inputs.count = 0;
        for (int i = 0; i < step->input_count; i++) {
            if (!is_lowered[step->inputs[i]]) {
                fail("the schedule puts the %s on line %d before one of its inputs",
                     graph_op_name(graph, step->node), step->node->place.line);
            }
            PUSH(graph->arena, &inputs, results[step->inputs[i]]);
        }
        LowerRule *rule = graph->language->backend->lower[step->node->op];
        if (!rule) {
            fail("there is no rule that lowers %s", graph_op_name(graph, step->node));
        }
        results[position] = rule(lowering, step->node, inputs.items);
        is_lowered[position] = true;
    }
    return results[body->count - 1];
}

static Address start_of(Lowering *lowering, Array *array) {
    return (Address){array, graph_int(lowering->graph, 0)};
}

Address lowering_result(Lowering *lowering, Type type) {
    int64_t count = shape_size(type.shape);
    return start_of(lowering, program_array(lowering->program, STORAGE_RESULT, type.dtype, count));
}

Program *lowering_finish(Lowering *lowering) {
    if (lowering->builder.open.count > 0) {
        fail("lowering opened a loop and never closed it");
    }
    PUSH(lowering->graph->arena, &lowering->program->kernels, lowering->builder.top);
    return lowering->program;
}

const Verdict *lower_program(Compilation *compilation) {
    Lowering lowering = lowering_new(compilation);
    Lowered root = lowering_body(&lowering, compilation->root);
    Type type = compilation->root->type;
    if (type.kind != KIND_EFFECT) {
        lower_write(&lowering, lowering_result(&lowering, type), root, shape_size(type.shape));
    }
    compilation->program = lowering_finish(&lowering);
    return NULL;
}

const Node *lowering_binary(Lowering *lowering, Op op, const Node *x, const Node *y) {
    return rewrite(&lowering->rewriter, graph_binary(lowering->graph, op, x, y));
}

Address lowering_advance(Lowering *lowering, Address address, const Node *position,
                         int64_t stride) {
    const Node *distance =
        lowering_binary(lowering, OP_MUL, position, graph_int(lowering->graph, (int32_t)stride));
    return (Address){address.array, lowering_binary(lowering, OP_ADD, address.offset, distance)};
}

Address lowering_scratch(Lowering *lowering, Type type) {
    int64_t count = shape_size(type.shape);
    return start_of(lowering, program_array(lowering->program, STORAGE_SCRATCH, type.dtype, count));
}

// The elements at `address`, if they are known while compiling.
static const int32_t *known_elements(Address address) {
    bool is_known = address.array && address.array->storage == STORAGE_CONSTANT &&
                    node_is_literal(address.offset);
    return is_known ? address.array->contents + node_value(address.offset) : NULL;
}

const Node *lowering_read(Lowering *lowering, Address address, const Node *like) {
    const int32_t *known = known_elements(address);
    if (known) {
        return graph_literal(lowering->graph, like->type.dtype, *known);
    }
    const Node *variable =
        program_variable(lowering->program, type_scalar(like->type.dtype), like->bounds);
    builder_emit(&lowering->builder, (Statement){STATEMENT_LOAD, variable, .from = address});
    return variable;
}

bool lowering_is_written(const Lowering *lowering, const Node *view) {
    return node_map_get(&lowering->written, view->type.memory) != NULL;
}

static const int32_t *known_value(Lowered value) {
    if (!value.scalar) {
        return known_elements(value.address);
    }
    return node_is_literal(value.scalar) ? &value.scalar->attributes[KEY_VALUE] : NULL;
}

bool lowering_constant(Lowering *lowering, const Node *stack, const Lowered *inputs,
                       Address *address) {
    int64_t count = shape_size(stack->type.shape);
    bool is_constant = count <= lowering->constant_room;
    for (int i = 0; is_constant && i < stack->source_count; i++) {
        is_constant = known_value(inputs[i]) != NULL;
    }
    if (!is_constant) {
        return false;
    }
    lowering->constant_room -= count;
    int32_t *contents = NEW(lowering->graph->arena, int32_t, count);
    int64_t row = count / stack->source_count;
    for (int64_t i = 0; i < count; i++) {
        contents[i] = known_value(inputs[i / row])[i % row];
    }
    Array *table = program_array(lowering->program, STORAGE_CONSTANT, stack->type.dtype, count);
    table->contents = contents;
    *address = start_of(lowering, table);
    return true;
}

Lowered lower_nothing(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)lowering, (void)node, (void)inputs;
    return (Lowered){0};
}

// For `after`. Its effects are earlier in the schedule, so they have been emitted already.
Lowered lower_first(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)lowering, (void)node;
    return inputs[0];
}

Lowered lower_const(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)lowering, (void)inputs;
    return (Lowered){.scalar = node};
}

// The loads and stores below the node are emitted already, so the rules may now drop its sources.
Lowered lower_alu(Lowering *lowering, const Node *node, const Lowered *inputs) {
    const Node *sources[3];
    for (int i = 0; i < node->source_count; i++) {
        sources[i] = inputs[i].scalar;
    }
    const Node *expression = graph_rebuild(lowering->graph, node, sources);
    return (Lowered){.scalar = rewrite(&lowering->rewriter, expression)};
}

Lowered lower_param(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)inputs;
    return lowering->arguments[node->attributes[KEY_SLOT]];
}

// The body is lowered afresh for each call, so each gets its own loads, allocs and loops.
Lowered lower_call(Lowering *lowering, const Node *node, const Lowered *inputs) {
    const Lowered *outer = lowering->arguments;
    lowering->arguments = inputs;
    Lowered result = lowering_body(lowering, node->sources[0]);
    lowering->arguments = outer;
    return result;
}

Lowered lower_buffer(Lowering *lowering, const Node *node, const Lowered *inputs) {
    (void)inputs;
    int64_t number = node_map_get_number(&lowering->buffer_numbers, node);
    return (Lowered){.address = start_of(lowering, lowering->program->parameters.items[number])};
}
