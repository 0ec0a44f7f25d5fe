// The expressions and statements that a block's code is made of.
#include "crew.h"

Crew crew_new(const Job *job) {
    Graph *graph = job->graph;
    Editor *editor = NEW(graph->arena, Editor, 1);
    *editor = editor_new(&(Compilation){.graph = graph, .program = job->program});
    return (Crew){job, editor, .builder = {.arena = graph->arena}};
}

const Node *crew_int(Crew *crew, int64_t number) {
    return editor_int(crew->editor, number);
}

const Node *crew_add(Crew *crew, const Node *x, const Node *y) {
    return editor_binary(crew->editor, OP_ADD, x, y);
}

const Node *crew_times(Crew *crew, const Node *x, int64_t factor) {
    return editor_binary(crew->editor, OP_MUL, x, crew_int(crew, factor));
}

const Node *crew_div(Crew *crew, const Node *x, int64_t divisor) {
    return editor_binary(crew->editor, OP_DIV, x, crew_int(crew, divisor));
}

const Node *crew_mod(Crew *crew, const Node *x, int64_t divisor) {
    return editor_binary(crew->editor, OP_MOD, x, crew_int(crew, divisor));
}

// Through a max, whose bounds are exact. A where's would be the hull of both sides.
const Node *crew_min(Crew *crew, const Node *x, const Node *y) {
    if (x->bounds.high <= y->bounds.low || y->bounds.high <= x->bounds.low) {
        return x->bounds.high <= y->bounds.low ? x : y;
    }
    const Node *larger =
        editor_binary(crew->editor, OP_MAX, crew_times(crew, x, -1), crew_times(crew, y, -1));
    return crew_times(crew, larger, -1);
}

bool is_always(const Node *condition) {
    return condition->bounds.low == 1;
}

const Node *crew_below(Crew *crew, const Node *x, int64_t limit) {
    return x->bounds.high < limit ? graph_literal(crew->job->graph, DTYPE_BOOL, true)
                                  : editor_binary(crew->editor, OP_CMPLT, x, crew_int(crew, limit));
}

const Node *crew_both(Crew *crew, const Node *a, const Node *b) {
    return is_always(a) ? b : is_always(b) ? a : editor_binary(crew->editor, OP_MUL, a, b);
}

static const Node *open_loop(Crew *crew, const Node *count, int axis) {
    int64_t last = count->bounds.high > 0 ? count->bounds.high - 1 : 0;
    const Node *counter =
        program_variable(crew->job->program, type_scalar(DTYPE_I32), (Interval){0, last});
    builder_open(&crew->builder, (Statement){STATEMENT_LOOP, counter, count, .axis = axis});
    return counter;
}

const Node *crew_open_blocks(Crew *crew, int dimension, int64_t count) {
    return count > 1 ? open_loop(crew, crew_int(crew, count), AXIS_BLOCK + dimension)
                     : crew_int(crew, 0);
}

void crew_open_threads(Crew *crew, int count) {
    crew->threads = count;
    crew->thread = open_loop(crew, crew_int(crew, count), AXIS_LANE);
}

const Node *crew_open_loop(Crew *crew, const Node *count) {
    if (count != crew_int(crew, 1)) {
        return open_loop(crew, count, AXIS_LOOP);
    }
    crew_open_if(crew, graph_literal(crew->job->graph, DTYPE_BOOL, true));
    return crew_int(crew, 0);
}

void crew_open_if(Crew *crew, const Node *condition) {
    builder_open(&crew->builder, (Statement){STATEMENT_IF, .value = condition});
}

void crew_close(Crew *crew) {
    Builder *builder = &crew->builder;
    const Statement *last =
        builder->open.count > 0 ? &builder->open.items[builder->open.count - 1] : NULL;
    if (!last || last->kind != STATEMENT_IF || !is_always(last->value)) {
        builder_close(builder);
        return;
    }
    builder->open.count--;
    builder_emit_all(builder, last->body);
}

Block crew_finish(Crew *crew) {
    while (crew->builder.open.count > 0) {
        crew_close(crew);
    }
    return crew->builder.top;
}

Array *crew_declare(Crew *crew, Storage storage, Dtype dtype, int64_t count) {
    Array *array = program_array(crew->job->program, storage, dtype, count);
    builder_emit(&crew->builder, (Statement){STATEMENT_DECLARE, .to = {array, crew_int(crew, 0)}});
    return array;
}

const Node *crew_read(Crew *crew, Address from, const Node *like) {
    Dtype dtype = from.array->dtype;
    Interval bounds = like ? like->bounds : dtype == DTYPE_BOOL ? (Interval){0, 1} : INTERVAL_FULL;
    const Node *variable = program_variable(crew->job->program, type_scalar(dtype), bounds);
    builder_emit(&crew->builder, (Statement){STATEMENT_LOAD, variable, .from = from});
    return variable;
}

// A variable ends with its block, so the value leaves the `if` by way of a private array.
const Node *crew_read_if(Crew *crew, const Node *condition, Address from, const Node *like) {
    if (is_always(condition)) {
        return crew_read(crew, from, like);
    }
    Dtype dtype = like->type.dtype;
    Address held = {crew_declare(crew, STORAGE_PRIVATE, dtype, 1), crew_int(crew, 0)};
    int64_t filler = interval_contains(like->bounds, (Interval){0, 0}) ? 0 : like->bounds.low;
    crew_write(crew, held, graph_literal(crew->job->graph, dtype, (int32_t)filler));
    crew_open_if(crew, condition);
    crew_write(crew, held, crew_read(crew, from, like));
    crew_close(crew);
    return crew_read(crew, held, like);
}

void crew_write(Crew *crew, Address to, const Node *value) {
    builder_emit(&crew->builder, (Statement){STATEMENT_STORE, .value = value, .to = to});
}

void crew_barrier(Crew *crew) {
    builder_emit(&crew->builder, (Statement){.kind = STATEMENT_BARRIER});
}
