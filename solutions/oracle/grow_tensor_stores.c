// Random statements on shaped values: the ones that a compiler gets wrong by loading too late, or
// by writing an element that it has still to read.
#include "grow.h"

#include "week05.h"

// Buffers of results come after those of grow_buffers.
enum { FIRST_OUTPUT_SLOT = 11, MOST_OUTPUT_ELEMENTS = 96 };

// Ends the statement with a store of `value`, fitted to a random view of the memory.
static const Node *finish_store(Scope *scope, const Ordering *before, int memory,
                                const Node *value) {
    const Node *target = grow_target_view(scope, memory);
    Type type = target->type;
    if (type.shape.rank > 1 && !type_matches(type, value->type) && grow_wants_sugar(scope)) {
        type.shape = shape_drop(type.shape, 1);
    }
    value = grow_uncast(scope, grow_fit(scope, value, type));
    return grow_end_statement(scope, before, graph_binary(scope->graph, OP_STORE, target, value));
}

static const Node *plain_store(Scope *scope, int memory, int depth) {
    Ordering before = grow_begin_statement(scope);
    return finish_store(scope, &before, memory, grow_tensor(scope, depth));
}

static const Node *overlapping_store(Scope *scope, int memory, int depth) {
    Ordering before = grow_begin_statement(scope);
    const Node *old = grow_remember(scope, grow_load_view(scope, memory));
    return finish_store(scope, &before, memory,
                        grow_steps(scope, old, random_between(scope->random, 0, depth)));
}

// The target is the very view that was loaded, as in a step of training.
static const Node *update(Scope *scope, int memory, int depth) {
    Graph *graph = scope->graph;
    Ordering before = grow_begin_statement(scope);
    const Node *target = grow_target_view(scope, memory);
    scope->order.reads |= 1u << memory;
    scope->order.pending |= 1u << memory;
    const Node *old = grow_remember(scope, sketch_unary(graph, OP_LOAD, target));
    const Node *change = NULL;
    if (old->type.dtype == DTYPE_F32 && grow_wants_sugar(scope)) {
        change = grow_with_float(scope, OP_MUL, grow_gradient(scope, old, true), -0.125f);
    } else {
        change = random_chance(scope->random, 60) ? grow_steps(scope, old, depth)
                                                  : grow_tensor(scope, depth);
    }
    change = grow_fit(scope, change, old->type);
    const Node *value = grow_either_way(scope, OP_ADD, grow_unloaded(scope, old), change);
    return grow_end_statement(scope, &before, graph_binary(graph, OP_STORE, target, value));
}

// A value is made from memory, which then changes twice before the value is used again.
static const Node *stale_use(Scope *scope, int memory, int depth) {
    Ordering before = grow_begin_statement(scope);
    const Node *value = grow_steps(scope, grow_load_view(scope, memory), depth);
    const Node *first = finish_store(scope, &before, memory,
                                     grow_fit(scope, value, type_scalar(value->type.dtype)));
    const Node *change = grow_after(scope, grow_statement(scope, 1), first);
    before = grow_begin_statement(scope);
    const Node *last = finish_store(scope, &before, grow_choose_target(scope), value);
    return grow_after(scope, last, change);
}

const Node *grow_tensor_store(Scope *scope, int depth) {
    static const Node *(*const kinds[])(Scope *, int, int) = {
        plain_store, plain_store, overlapping_store, overlapping_store, update, update, stale_use};
    int memory = grow_choose_target(scope);
    return RANDOM_ITEM(scope->random, kinds)(scope, memory, depth);
}

const Node *grow_result(Scope *scope) {
    const Node *x = grow_tensor(scope, 3);
    while (shape_size(x->type.shape) > MOST_OUTPUT_ELEMENTS) {
        x = grow_reduce(scope, x, random_below(scope->random, x->type.shape.rank), 1);
    }
    return x;
}

const Node *grow_output(Scope *scope, int number) {
    Ordering before = grow_begin_statement(scope);
    const Node *x = grow_result(scope);
    const Node *buffer =
        sketch_memory(scope->graph, OP_BUFFER, x->type, FIRST_OUTPUT_SLOT + number, NULL);
    return grow_end_statement(scope, &before, graph_binary(scope->graph, OP_STORE, buffer, x));
}
