// The arrays of the kernels: few enough for each launch, and shared where they safely can be.
#include <stdlib.h>

#include "kernels.h"
#include "scratch.h"
#include "survey.h"

// One for each dtype.
enum { POOLS = DTYPE_LIMIT - 1 };

static int compare_sizes(const void *left, const void *right) {
    const Array *a = *(Array *const *)left, *b = *(Array *const *)right;
    if (a->count != b->count) {
        return a->count < b->count ? -1 : 1;
    }
    return a->storage != b->storage ? (int)a->storage - (int)b->storage : a->number - b->number;
}

static void launch_copy(Cutter *cutter, Address to, Address from, int64_t count) {
    Builder builder = {.arena = cutter->host.arena};
    spread_unfold(cutter->program, &builder,
                  &(Statement){STATEMENT_COPY, .to = to, .from = from, .count = count});
    if (builder.top.items[0].kind == STATEMENT_LOOP) {
        builder.top.items[0].axis = AXIS_SPREAD;
    }
    cutter_launch(cutter, builder.top);
}

// `places` has, by array key, the Address to which that array has moved.
static void move_accesses(Graph *graph, Block block, const NodeMap *places) {
    for (int i = 0; i < block.count; i++) {
        Address *addresses[] = {&block.items[i].from, &block.items[i].to};
        for (int k = 0; k < COUNT_OF(addresses); k++) {
            Address *old = addresses[k];
            const Address *place = old->array ? node_map_get(places, old->array->key) : NULL;
            if (place) {
                *old = (Address){place->array,
                                 graph_binary(graph, OP_ADD, old->offset, place->offset)};
            }
        }
        move_accesses(graph, block.items[i].body, places);
    }
}

static void launch_pooled(Cutter *cutter, Block kernel, ArrayList arrays, const Survey *survey) {
    Graph *graph = cutter->program->graph;
    qsort(arrays.items, arrays.count, sizeof *arrays.items, compare_sizes);
    int count = arrays.count - cutter->limits->arrays + POOLS;
    Address *places = NEW(survey->arena, Address, count);
    NodeMap by_key = {0};
    Array *pools[DTYPE_LIMIT] = {0};
    const Node *zero = graph_int(graph, 0);
    for (int i = 0; i < count; i++) {
        Array *array = arrays.items[i], **pool = &pools[array->dtype];
        *pool = *pool ? *pool : program_array(cutter->program, STORAGE_SCRATCH, array->dtype, 0);
        places[i] = (Address){*pool, graph_int(graph, (int32_t)(*pool)->count)};
        (*pool)->count += array->count;
        node_map_put(survey->arena, &by_key, array->key, &places[i]);
        launch_copy(cutter, places[i], (Address){array, zero}, array->count);
    }
    move_accesses(graph, kernel, &by_key);
    cutter_launch(cutter, kernel);
    for (int i = 0; i < count; i++) {
        Array *array = arrays.items[i];
        if (survey_writes(survey, array)) {
            launch_copy(cutter, (Address){array, zero}, places[i], array->count);
        }
    }
}

void kernels_fit_arrays(Cutter *cutter, Block kernel) {
    Arena work = {0};
    Survey survey = survey_in(&work, cutter->program->graph, kernel);
    ArrayList arrays = gpu_arrays(cutter->program->graph, kernel);
    if (arrays.count > cutter->limits->arrays) {
        launch_pooled(cutter, kernel, arrays, &survey);
    } else if (survey.written.count > 0) {
        cutter_launch(cutter, kernel);
    }
    arena_free(&work);
}

// The host's block, with each launch replaced by a touch of each of its arrays, the kernel itself,
// and those touches again.
static Block timeline(const Program *program, Block host) {
    Arena *arena = program->graph->arena;
    Block block = {0};
    for (int i = 0; i < host.count; i++) {
        if (host.items[i].kind == STATEMENT_LOOP) {
            Block body = timeline(program, host.items[i].body);
            PUSH(arena, &block, ((Statement){STATEMENT_LOOP, .body = body}));
            continue;
        }
        Block kernel = program->kernels.items[host.items[i].count], touches = {0};
        ArrayList arrays = gpu_arrays(program->graph, kernel);
        for (int k = 0; k < arrays.count; k++) {
            PUSH(arena, &touches, ((Statement){STATEMENT_LOAD, .from.array = arrays.items[k]}));
        }
        Block parts[] = {touches, kernel, touches};
        for (int k = 0; k < COUNT_OF(parts); k++) {
            PUSH(arena, &block, ((Statement){STATEMENT_IF, .body = parts[k]}));
        }
    }
    return block;
}

const Verdict *kernels_plan_scratch(Compilation *compilation) {
    Block whole = timeline(compilation->program, compilation->program->host);
    Program program = *compilation->program;
    program.kernels.items = &whole;
    program.kernels.count = 1;
    return scratch_plan(&(Compilation){.arena = compilation->arena, .program = &program});
}
