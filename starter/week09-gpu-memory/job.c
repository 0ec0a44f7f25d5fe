// Lists of axes, and questions about a job's body.
#include "job.h"

#include "spread.h"

int32_t axis_extent(const Node *counter) {
    return (int32_t)counter->bounds.high + 1;
}

int64_t axes_extent(Axes axes) {
    int64_t extent = 1;
    for (int i = 0; i < axes.count; i++) {
        extent = saturating_multiply(extent, axis_extent(axes.items[i]));
    }
    return extent;
}

bool axes_have(Axes axes, const Node *counter) {
    for (int i = 0; i < axes.count; i++) {
        if (axes.items[i] == counter) {
            return true;
        }
    }
    return false;
}

Axes axes_join(Arena *arena, Axes outer, Axes inner) {
    Axes axes = {0};
    for (int i = 0; i < outer.count + inner.count; i++) {
        PUSH(arena, &axes, i < outer.count ? outer.items[i] : inner.items[i - outer.count]);
    }
    return axes;
}

Axes axes_without(Arena *arena, Axes axes, Axes others) {
    Axes rest = {0};
    for (int i = 0; i < axes.count; i++) {
        if (!axes_have(others, axes.items[i])) {
            PUSH(arena, &rest, axes.items[i]);
        }
    }
    return rest;
}

Axes axes_move(Arena *arena, Axes axes, int from, int to) {
    Axes moved = {0};
    for (int i = 0; i < axes.count; i++) {
        PUSH(arena, &moved, axes.items[i == to ? from : i >= from && i < to ? i + 1 : i]);
    }
    return moved;
}

bool loop_is_fixed(const Statement *statement) {
    return statement->kind == STATEMENT_LOOP && node_is_literal(statement->value) &&
           node_value(statement->value) == axis_extent(statement->variable);
}

Axes axes_of_nest(Arena *arena, const Statement *loop, Block *body) {
    Axes axes = {0};
    for (; loop; loop = body->count == 1 && loop_is_fixed(body->items) ? body->items : NULL) {
        PUSH(arena, &axes, loop->variable);
        *body = loop->body;
    }
    return axes;
}

Job job_new(Program *program, Axes axes, Block body) {
    Job job = {program, program->graph, axes, body, .survey = survey_of(program->graph, body)};
    for (int i = 0; i < job.survey.accesses.count; i++) {
        const Access *access = &job.survey.accesses.items[i];
        if (access->statement->kind == STATEMENT_LOAD) {
            node_map_put(job.graph->arena, &job.loads, access->statement->variable, access);
        }
    }
    return job;
}

Job job_of_kernel(Program *program, Block kernel) {
    Spread spread = spread_unwrap(program->graph->arena, kernel);
    Axes axes = {0};
    for (int i = 0; i < spread.loops.count; i++) {
        PUSH(program->graph->arena, &axes, spread.loops.items[i].variable);
    }
    return job_new(program, axes, spread.body);
}

Block job_plain_kernel(const Job *job) {
    Block loops = {0};
    for (int i = 0; i < job->axes.count; i++) {
        const Node *counter = job->axes.items[i];
        PUSH(job->graph->arena, &loops,
             ((Statement){STATEMENT_LOOP, counter, graph_int(job->graph, axis_extent(counter)),
                          .axis = AXIS_SPREAD}));
    }
    return spread_wrap(job->graph->arena, loops, job->body);
}

Accesses job_accesses(const Job *job) {
    return (Accesses){job->survey.accesses.items, job->survey.accesses.count};
}

Accesses job_first_store(const Job *job) {
    for (int i = 0; i < job->survey.accesses.count; i++) {
        const Access *access = &job->survey.accesses.items[i];
        if (access->is_write && array_is_global(access->address.array)) {
            return (Accesses){access, 1};
        }
    }
    return (Accesses){0};
}

bool array_is_global(const Array *array) {
    return array->storage != STORAGE_PRIVATE && array->storage != STORAGE_SHARED;
}

bool job_only_reads(const Job *job, const Array *array) {
    return array_is_global(array) && !survey_writes(&job->survey, array);
}

typedef struct {
    const Job *job;
    Axes counters;
    Arena arena;
    NodeMap seen;
    bool varies;
} Trace;

static const void *trace_node(void *context, const Node *node) {
    Trace *trace = context;
    const Access *load = node_map_get(&trace->job->loads, node);
    trace->varies |= axes_have(trace->counters, node) ||
                     (load && !job_only_reads(trace->job, load->address.array));
    if (load && !trace->varies) {
        walk_expression(&trace->arena, load->address.offset, 0, &trace->seen, trace_node, trace);
    }
    return node;
}

bool job_may_vary(const Job *job, const Node *expression, Axes counters) {
    Trace trace = {job, .counters = counters};
    walk_expression(&trace.arena, expression, 0, &trace.seen, trace_node, &trace);
    arena_free(&trace.arena);
    return trace.varies;
}

bool job_uses(const Job *job, const Node *expression, Axes counters) {
    return counters.count > 0 && job_may_vary(job, expression, counters);
}

Axes job_axes_of(const Job *job, const Node *expression) {
    Axes axes = {0};
    for (int i = 0; i < job->axes.count; i++) {
        if (job_uses(job, expression, (Axes){&job->axes.items[i], .count = 1})) {
            PUSH(job->graph->arena, &axes, job->axes.items[i]);
        }
    }
    return axes;
}
