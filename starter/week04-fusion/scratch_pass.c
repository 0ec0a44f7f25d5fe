// Finds when each scratch array is in use, and moves the statements over to the shared arrays.
#include <stdlib.h>

#include "scratch.h"

// clang keeps smaller arrays in registers, where sharing would only get in its way.
enum { SMALLEST_SHARED = 17 };

// scratch_assign may try every home for every array, so it gets no more than this many at a time.
enum { LARGEST_BATCH = 8192 };

typedef struct {
    Array **array; // where a statement names it
    const Span *loops;
    int loop_count;
} Touch;

typedef struct {
    Arena *arena;
    int time;
    Lifetime *lifetimes; // by the array's number
    LIST(Touch) touches;
    LIST(Span) loops; // the open ones
} Survey;

static int count_statements(Block block) {
    int count = block.count;
    for (int i = 0; i < block.count; i++) {
        count += count_statements(block.items[i].body);
    }
    return count;
}

static void touch(Survey *survey, Array **array) {
    if (!*array || (*array)->storage != STORAGE_SCRATCH || (*array)->count < SMALLEST_SHARED ||
        (*array)->pool) {
        return;
    }
    Lifetime *lifetime = &survey->lifetimes[(*array)->number];
    lifetime->span = (Span){lifetime->array ? lifetime->span.first : survey->time, survey->time};
    lifetime->array = *array;
    int depth = survey->loops.count;
    const Span *loops = arena_copy(survey->arena, survey->loops.items, depth, depth, sizeof *loops);
    PUSH(survey->arena, &survey->touches, ((Touch){array, loops, depth}));
}

static void survey_block(Survey *survey, Block block) {
    for (Statement *statement = block.items; statement && statement < block.items + block.count;
         statement++) {
        survey->time++;
        touch(survey, &statement->from.array);
        touch(survey, &statement->to.array);
        Span inside = {survey->time, survey->time + count_statements(statement->body)};
        PUSH(survey->arena, &survey->loops, inside);
        survey_block(survey, statement->body);
        survey->loops.count--;
    }
}

static Span hull(Span a, Span b) {
    return (Span){a.first < b.first ? a.first : b.first, a.last > b.last ? a.last : b.last};
}

static int compare_starts(const void *left, const void *right) {
    const Lifetime *a = left, *b = right;
    return a->span.first != b->span.first ? a->span.first - b->span.first
                                          : a->array->number - b->array->number;
}

// The lifetimes of the arrays that were touched, widened and in order. Returns how many.
static int find_lifetimes(const Survey *survey, int array_count, Lifetime *sorted) {
    for (int i = 0; i < array_count; i++) {
        sorted[i] = survey->lifetimes[i];
    }
    for (int i = 0; i < survey->touches.count; i++) {
        Touch at = survey->touches.items[i];
        int number = (*at.array)->number;
        Span widened = scratch_widen(survey->lifetimes[number].span, at.loops, at.loop_count);
        sorted[number].span = hull(sorted[number].span, widened);
    }
    int count = 0;
    for (int i = 0; i < array_count; i++) {
        if (sorted[i].array) {
            sorted[count++] = sorted[i];
        }
    }
    qsort(sorted, count, sizeof *sorted, compare_starts);
    return count;
}

static int shareable_count(const Survey *survey, int array_count) {
    int count = 0;
    for (int i = 0; i < array_count; i++) {
        count += survey->lifetimes[i].array != NULL;
    }
    return count;
}

const Verdict *scratch_plan(Compilation *compilation) {
    Program *program = compilation->program;
    int array_count = program->locals.count;
    Survey survey = {compilation->arena,
                     .lifetimes = NEW(compilation->arena, Lifetime, array_count)};
    for (int i = 0; i < program->kernels.count; i++) {
        survey_block(&survey, program->kernels.items[i]);
    }
    if (shareable_count(&survey, array_count) < 2) {
        return NULL;
    }
    Lifetime *sorted = NEW(compilation->arena, Lifetime, array_count);
    int count = find_lifetimes(&survey, array_count, sorted);
    for (int first = 0; first < count; first += LARGEST_BATCH) {
        int left = count - first;
        scratch_assign(compilation->arena, sorted + first,
                       left < LARGEST_BATCH ? left : LARGEST_BATCH);
    }
    for (int i = 0; i < count; i++) {
        survey.lifetimes[sorted[i].array->number].home = sorted[i].home;
        sorted[i].array->is_used = sorted[i].home == sorted[i].array;
    }
    for (int i = 0; i < survey.touches.count; i++) {
        Array **array = survey.touches.items[i].array;
        *array = survey.lifetimes[(*array)->number].home;
    }
    return NULL;
}
