// An interpreter of mapped kernels, for tests. See lockstep.h.
#include "lockstep.h"

#include <inttypes.h>
#include <math.h>

#include "floats.h"
#include "machine.h"
#include "week02.h"

enum { SEVERAL = -1, SECTOR_WORDS = 8, BANKS = 32 };

Lockstep lockstep_new(Graph *graph, const char *source) {
    return (Lockstep){source, graph, .threads = 1};
}

static int32_t random_element(const Array *array, int64_t offset) {
    uint64_t bits = hash_mix(hash_mix(9, (uint64_t)array->number), (uint64_t)offset);
    int32_t small = (int32_t)(bits >> 20 & 2047) - 1024;
    return array->dtype == DTYPE_F32   ? float_to_bits(ldexpf((float)small, (int)(bits >> 40 & 31)))
           : array->dtype == DTYPE_I32 ? small | 1
                                       : small & 1;
}

Cell *lockstep_cells(Lockstep *lockstep, const Array *array) {
    const Node *key = array->key;
    Cell *cells = (Cell *)node_map_get(&lockstep->cells, key);
    if (!cells) {
        int copies = array->storage == STORAGE_PRIVATE ? BLOCK_THREADS : 1;
        cells = NEW(lockstep->graph->arena, Cell, array->count * copies);
        for (int64_t i = 0; array->storage == STORAGE_BUFFER && i < array->count; i++) {
            cells[i] = (Cell){random_element(array, i), .is_set = true};
        }
        node_map_put(lockstep->graph->arena, &lockstep->cells, key, cells);
    }
    return cells;
}

static void set(Lockstep *lockstep, const Node *variable, int thread, int32_t value) {
    CHECK(interval_contains(variable->bounds, (Interval){value, value}),
          "%s\nputs %d into a variable whose bounds leave it out", lockstep->source, value);
    int32_t *values = (int32_t *)node_map_get(&lockstep->variables, variable);
    if (!values) {
        values = NEW(lockstep->graph->arena, int32_t, BLOCK_THREADS);
        node_map_put(lockstep->graph->arena, &lockstep->variables, variable, values);
    }
    values[thread] = value;
}

static int32_t evaluate(Lockstep *lockstep, const Node *node, int thread) {
    CHECK(node, "%s\nhas a NULL where an expression is needed", lockstep->source);
    if (node->op == OP_VARIABLE) {
        const int32_t *values = node_map_get(&lockstep->variables, node);
        CHECK(values,
              "%s\nuses a variable that is not set; was an expression of the body not copied, "
              "or a side not entered?",
              lockstep->source);
        return values[thread];
    }
    int32_t sources[3] = {0};
    for (int i = 0; i < node->source_count; i++) {
        sources[i] = evaluate(lockstep, node->sources[i], thread);
    }
    return node_is_literal(node) ? node_value(node) : machine_apply(lockstep->graph, node, sources);
}

int32_t lockstep_evaluate(Lockstep *lockstep, const Node *expression, const Node *variable,
                          int32_t value) {
    if (variable) {
        set(lockstep, variable, 0, value);
    }
    return evaluate(lockstep, expression, 0);
}

// A barrier orders only shared memory here, since no kernel of this week needs more.
static void watch(Lockstep *lockstep, const Array *array, int32_t offset, int thread, bool writes) {
    Cell *cell = &lockstep_cells(lockstep, array)[offset];
    bool is_shared = array->storage == STORAGE_SHARED;
    int64_t who = 1 + thread + (is_shared ? 0 : lockstep->block * BLOCK_THREADS);
    int64_t now = is_shared ? lockstep->tally.barriers : 0;
    bool was_written = cell->writer && cell->writer != who && cell->written_at == now;
    bool was_read = cell->reader && cell->reader != who && cell->read_at == now;
    CHECK(!was_written && !(writes && was_read),
          "%s\nhas a race: thread %d %s element %d of %s memory, which another thread has %s%s",
          lockstep->source, thread, writes ? "writes" : "reads", offset,
          is_shared ? "shared" : "global", was_written ? "written" : "read",
          is_shared ? " since the last barrier" : "");
    if (writes) {
        cell->writer = who;
        cell->written_at = now;
    } else {
        cell->reader = was_read ? SEVERAL : who;
        cell->read_at = now;
    }
}

static int32_t access(Lockstep *lockstep, const Statement *statement, int thread) {
    bool writes = statement->kind == STATEMENT_STORE;
    Address at = writes ? statement->to : statement->from;
    int32_t offset = evaluate(lockstep, at.offset, thread);
    bool is_private = at.array->storage == STORAGE_PRIVATE;
    const char *memory = is_private ? "private" : array_is_global(at.array) ? "global" : "shared";
    CHECK(offset >= 0 && offset < at.array->count,
          "%s\nhas thread %d use element %d of a %s array of %d", lockstep->source, thread, offset,
          memory, (int)at.array->count);
    Cell *cell = lockstep_cells(lockstep, at.array) + offset;
    if (is_private) {
        cell += thread * at.array->count;
    } else {
        watch(lockstep, at.array, offset, thread, writes);
    }
    if (writes) {
        cell->value = evaluate(lockstep, statement->value, thread);
        CHECK(statement->value->type.dtype == at.array->dtype,
              "%s\nstores a value to a %s array of another dtype", lockstep->source, memory);
        cell->is_set = true;
    } else {
        CHECK(cell->is_set, "%s\nhas thread %d read element %d of a %s array before it is written",
              lockstep->source, thread, offset, memory);
        set(lockstep, statement->variable, thread, cell->value);
    }
    return offset;
}

// Adds `number` to a set of at most WARP_THREADS, and returns the set's size.
static int add_to_set(int32_t *set, int *size, int32_t number) {
    for (int i = 0; i < *size; i++) {
        if (set[i] == number) {
            return *size;
        }
    }
    set[*size] = number;
    return ++*size;
}

static void run_warp(Lockstep *lockstep, const Statement *statement, const bool *active,
                     int first) {
    bool loads = statement->kind == STATEMENT_LOAD;
    const Array *array = loads ? statement->from.array : statement->to.array;
    int32_t sectors[WARP_THREADS], words[BANKS][WARP_THREADS];
    int sector_count = 0, word_counts[BANKS] = {0}, passes = 1, count = 0;
    for (int thread = first; thread < first + WARP_THREADS && thread < lockstep->threads;
         thread++) {
        if (active[thread]) {
            int32_t offset = access(lockstep, statement, thread);
            add_to_set(sectors, &sector_count, offset / SECTOR_WORDS);
            int deep = add_to_set(words[offset % BANKS], &word_counts[offset % BANKS], offset);
            passes = deep > passes ? deep : passes;
            count++;
        }
    }
    Tally *tally = &lockstep->tally;
    if (array_is_global(array)) {
        *(loads ? &tally->loads : &tally->stores) += count;
        tally->sectors += sector_count;
    } else if (array->storage == STORAGE_SHARED) {
        tally->shared_loads += loads ? count : 0;
        tally->conflicts += passes - 1;
    }
}

static void run(Lockstep *lockstep, Block block, const bool *active);

static void run_threads(Lockstep *lockstep, const Statement *loop) {
    bool active[BLOCK_THREADS] = {0};
    lockstep->threads = loop_turns(loop);
    for (int thread = 0; thread < lockstep->threads; thread++) {
        active[thread] = true;
        set(lockstep, loop->variable, thread, thread);
    }
    run(lockstep, loop->body, active);
    lockstep->threads = 1;
    lockstep->block++;
}

static void run_nested(Lockstep *lockstep, const Statement *statement, const bool *active) {
    int32_t turns[BLOCK_THREADS], most = 0;
    int threads = lockstep->threads;
    for (int thread = 0; thread < threads; thread++) {
        turns[thread] = active[thread] ? evaluate(lockstep, statement->value, thread) : 0;
        most = turns[thread] > most ? turns[thread] : most;
    }
    for (int32_t turn = 0; turn < most; turn++) {
        bool inside[BLOCK_THREADS] = {0};
        for (int thread = 0; thread < threads; thread++) {
            inside[thread] = turn < turns[thread];
        }
        int setters = statement->axis >= AXIS_BLOCK ? BLOCK_THREADS : threads;
        for (int thread = 0; statement->variable && thread < setters; thread++) {
            set(lockstep, statement->variable, thread, turn);
        }
        run(lockstep, statement->body, inside);
    }
}

static void declare(Lockstep *lockstep, const Array *array) {
    Cell *cells = lockstep_cells(lockstep, array);
    int copies = array->storage == STORAGE_PRIVATE ? lockstep->threads : 1;
    for (int64_t i = 0; i < array->count * copies; i++) {
        cells[i].is_set = false;
    }
}

static void run(Lockstep *lockstep, Block block, const bool *active) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        if (statement->axis == AXIS_LANE) {
            run_threads(lockstep, statement);
        } else if (statement->kind == STATEMENT_LOOP || statement->kind == STATEMENT_IF) {
            run_nested(lockstep, statement, active);
        } else if (statement->kind == STATEMENT_DECLARE) {
            declare(lockstep, statement->to.array);
        } else if (statement->kind == STATEMENT_BARRIER) {
            for (int thread = 0; thread < lockstep->threads; thread++) {
                CHECK(active[thread], "%s\nhas a barrier that thread %d does not reach",
                      lockstep->source, thread);
            }
            lockstep->tally.barriers++;
        } else {
            for (int first = 0; first < lockstep->threads; first += WARP_THREADS) {
                run_warp(lockstep, statement, active, first);
            }
        }
    }
}

void lockstep_run(Lockstep *lockstep, Block kernel) {
    run(lockstep, kernel, (bool[BLOCK_THREADS]){true});
}

void lockstep_compare(Lockstep *plain, Lockstep *tried, const Array *array) {
    Arena *arena = plain->graph->arena;
    const Cell *expected = lockstep_cells(plain, array), *got = lockstep_cells(tried, array);
    for (int64_t at = 0; at < array->count; at++) {
        CHECK(got[at].is_set == expected[at].is_set &&
                  element_equals(array->dtype, got[at].value, expected[at].value),
              "%s\nelement %" PRId64 " of %s: expected %s, got %s", tried->source, at, array->name,
              element_show(arena, array->dtype, expected[at].value),
              got[at].is_set ? element_show(arena, array->dtype, got[at].value)
                             : "nothing written");
    }
}
