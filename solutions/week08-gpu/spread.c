// Finding the loops whose turns can each have a thread. The contracts are in spread.h.
#include "spread.h"

#include "independent.h"

static Address advance(Graph *graph, Address address, const Node *distance) {
    bool is_start = address.offset == graph_int(graph, 0);
    return (Address){address.array,
                     is_start ? distance : graph_binary(graph, OP_ADD, address.offset, distance)};
}

// Exercise 8.1: a copy or a clear, an element at a time.
void spread_unfold(Program *program, Builder *builder, const Statement *statement) {
    Graph *graph = program->graph;
    Address to = statement->to, from = statement->from;
    if (statement->count > 1) {
        Statement loop = gpu_loop(program, (int32_t)statement->count, AXIS_LOOP);
        builder_open(builder, loop);
        to = advance(graph, to, loop.variable);
        from = from.array ? advance(graph, from, loop.variable) : from;
    }
    Dtype dtype = to.array->dtype;
    const Node *value = graph_literal(graph, dtype, 0);
    if (statement->kind == STATEMENT_COPY) {
        Interval bounds = dtype == DTYPE_BOOL ? (Interval){0, 1} : INTERVAL_FULL;
        value = program_variable(program, type_scalar(dtype), bounds);
        builder_emit(builder, (Statement){STATEMENT_LOAD, value, .from = from});
    }
    builder_emit(builder, (Statement){STATEMENT_STORE, .value = value, .to = to});
    if (statement->count > 1) {
        builder_close(builder);
    }
}

// Exercise 8.2: the next loop of a nest.
const Statement *spread_inner(Graph *graph, const Statement *loop) {
    Block body = loop->body;
    if (body.count == 0 || body.items[body.count - 1].kind != STATEMENT_LOOP) {
        return NULL;
    }
    Survey survey = survey_of(graph, body);
    for (int i = 0; i < body.count - 1; i++) {
        const Statement *before = &body.items[i];
        if (before->kind != STATEMENT_LOAD || survey_writes(&survey, before->from.array)) {
            return NULL;
        }
    }
    return &body.items[body.count - 1];
}

// Exercise 8.2: the loops to spread.
Spread spread_find(Graph *graph, const Statement *loop) {
    Arena *arena = graph->arena;
    Spread spread = {.body = block_of(arena, *loop)};
    Block passed = {0}, loads = {0};
    const Statement *first_passed = NULL;
    for (; loop; loop = spread_inner(graph, loop)) {
        int64_t turns = loop_turns(loop);
        if (turns > 1 && turns * spread_threads(spread) <= INT32_MAX &&
            independent_turns(graph, loop, first_passed ? first_passed : loop)) {
            spread_take(arena, &spread, loop);
            Builder body = {.arena = arena};
            builder_emit_all(&body, loads);
            builder_emit_all(&body, loop->body);
            spread.body = spread_wrap(arena, passed, body.top);
        } else {
            first_passed = first_passed ? first_passed : loop;
            PUSH(arena, &passed, *loop);
        }
        for (int i = 0; i < loop->body.count - 1; i++) {
            PUSH(arena, &loads, loop->body.items[i]);
        }
    }
    return spread;
}
