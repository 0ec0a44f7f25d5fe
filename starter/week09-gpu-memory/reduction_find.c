// Finding the reductions that any thread could run.
#include "reduction.h"
#include "tensor.h"
#include "week04.h"

typedef struct {
    const Job *job;
    Reductions reductions;
    Axes around;
    Block before;    // loads that any thread could repeat
    NodeList unsure; // the variables of all other loads so far
} Search;

static int count_uses(Reach *reach, Block block) {
    int count = 0;
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        const Node *parts[] = {statement->value, statement->from.offset, statement->to.offset};
        for (int part = 0; part < COUNT_OF(parts); part++) {
            count += parts[part] && reach_has(reach, parts[part]);
        }
        count += count_uses(reach, statement->body);
    }
    return count;
}

static int count_uses_of_any(Block block, NodeList variables) {
    Arena work = {0};
    Reach reach = reach_new(&work);
    for (int i = 0; i < variables.count; i++) {
        reach_add(&reach, variables.items[i]);
    }
    int count = count_uses(&reach, block);
    arena_free(&work);
    return count;
}

static int count_accesses(const Survey *survey, const Array *array) {
    int count = 0;
    for (int i = 0; i < survey->accesses.count; i++) {
        count += survey->accesses.items[i].address.array == array;
    }
    return count;
}

// The nearest statement before (`step` is -1) or after (1) the one at `from`, passing over loads
// from global memory. NULL if there is none.
static const Statement *neighbour(Block block, int from, int step) {
    for (int i = from + step; i >= 0 && i < block.count; i += step) {
        if (block.items[i].kind != STATEMENT_LOAD || !array_is_global(block.items[i].from.array)) {
            return &block.items[i];
        }
    }
    return NULL;
}

static bool has_the_form(Reduction reduction) {
    const Array *total = reduction.start->to.array;
    return reduction.start->kind == STATEMENT_STORE && total->storage == STORAGE_PRIVATE &&
           total->count == 1 && total->dtype != DTYPE_BOOL &&
           reduction.end->kind == STATEMENT_LOAD && reduction.end->from.array == total;
}

static void try_reduction(Search *search, Reduction reduction) {
    const Job *job = search->job;
    Arena *arena = job->graph->arena;
    const Array *total = reduction.start->to.array;
    Block three = {(Statement[]){*reduction.start, *reduction.loop, *reduction.end}, .count = 3};
    Block shared = search->around.count > 0 ? three : (Block){&three.items[1], .count = 1};
    Survey survey = survey_of(job->graph, three);
    bool stands_alone = count_accesses(&survey, total) == count_accesses(&job->survey, total) &&
                        count_uses_of_any(shared, search->unsure) == 0;
    for (int i = 0; i < survey.accesses.count; i++) {
        const Array *array = survey.accesses.items[i].address.array;
        stands_alone &=
            array == total || job_only_reads(job, array) || survey_declares(&survey, array);
        reduction.work += array_is_global(array) ? survey.accesses.items[i].turns : 0;
    }
    if (stands_alone) {
        reduction.around = axes_join(arena, search->around, (Axes){0});
        reduction.before = gpu_copy_top(arena, search->before);
        PUSH(arena, &search->reductions, arena_copy(arena, &reduction, 1, 1, sizeof reduction));
    }
}

static void search_block(Search *search, Block block) {
    Arena *arena = search->job->graph->arena;
    int loads_outside = search->before.count;
    for (int i = 0; i < block.count; i++) {
        Statement *statement = &block.items[i];
        if (loop_is_fixed(statement)) {
            Reduction reduction = {neighbour(block, i, -1), statement,
                                   .end = neighbour(block, i, 1)};
            if (reduction.start && reduction.end && has_the_form(reduction)) {
                try_reduction(search, reduction);
            }
            PUSH(arena, &search->around, statement->variable);
            search_block(search, statement->body);
            search->around.count--;
        } else if (statement->kind != STATEMENT_LOAD) {
            continue;
        } else if (job_only_reads(search->job, statement->from.array) &&
                   count_uses_of_any((Block){statement, .count = 1}, search->unsure) == 0) {
            PUSH(arena, &search->before, *statement);
        } else {
            PUSH(arena, &search->unsure, statement->variable);
        }
    }
    search->before.count = loads_outside;
}

Reductions reduction_find(const Job *job) {
    Search search = {.job = job};
    search_block(&search, job->body);
    return search.reductions;
}

bool reduction_is_unordered(const Job *job, const Reduction *reduction, Terms *terms) {
    Block body;
    terms->axes = axes_of_nest(job->graph->arena, reduction->loop, &body);
    const Statement *innermost = reduction->loop;
    for (int i = 1; i < terms->axes.count; i++) {
        innermost = innermost->body.items;
    }
    return folds_find(crew_new(job).editor, innermost, &terms->innermost) &&
           terms->innermost.total.array == reduction->start->to.array &&
           folds_may_regroup(&terms->innermost);
}

Partial reduction_whole(const Job *job, const Reduction *reduction) {
    Arena *arena = job->graph->arena;
    Block work = gpu_copy_top(arena, reduction->before);
    PUSH(arena, &work, ((Statement){STATEMENT_DECLARE, .to = reduction->start->to}));
    PUSH(arena, &work, *reduction->start);
    PUSH(arena, &work, *reduction->loop);
    PUSH(arena, &work, *reduction->end);
    return (Partial){reduction->around, work, reduction->end->variable};
}

const Node *reduction_identity(Graph *graph, Op op, Dtype dtype) {
    Node reduce = {.op = OP_REDUCE, .type = type_scalar(dtype), .attributes[KEY_OP] = op};
    return reduce_identity(graph, &reduce);
}
