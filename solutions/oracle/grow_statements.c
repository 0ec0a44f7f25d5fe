// Random effects, loops among them, and the bookkeeping that keeps their accesses in order.
#include "grow.h"

#include "week03.h"

enum { DEEPEST_NEST = 3 };

MemorySet grow_writable(const Scope *scope) {
    return ((1u << scope->memory_count) - 1) & ~(scope->order.pinned | scope->order.pending);
}

Ordering grow_begin_statement(Scope *scope) {
    Ordering before = scope->order;
    scope->order.pinned |= before.pending;
    scope->order.reads = scope->order.writes = scope->order.pending = 0;
    return before;
}

// From here on the statement stands for all that is inside it. For a loop that is essential: the
// effects inside may not be used outside.
const Node *grow_end_statement(Scope *scope, const Ordering *before, const Node *statement) {
    Ordering after = *before;
    for (int i = 0; i < scope->memory_count; i++) {
        Memory *memory = &after.memories[i];
        if (scope->order.writes >> i & 1) {
            memory->last_write = memory->last_access = statement;
        } else if (scope->order.reads >> i & 1) {
            memory->last_access = grow_after(scope, statement, memory->last_access);
        }
    }
    after.reads |= scope->order.reads;
    after.writes |= scope->order.writes;
    scope->order = after;
    return statement;
}

const Node *grow_after(Scope *scope, const Node *x, const Node *effect) {
    bool is_needed = effect && !sketch_reaches(x, effect);
    return is_needed ? graph_binary(scope->graph, OP_AFTER, x, effect) : x;
}

const Node *grow_block(Scope *scope, int count, int depth) {
    const Node *block = NULL;
    for (int i = 0; i < count; i++) {
        const Node *statement = grow_statement(scope, depth);
        block = statement ? grow_after(scope, statement, block) : block;
    }
    return block;
}

static const Node *new_range(Scope *scope) {
    // A long loop is one that clang may vectorise, with some turns left over.
    static const int32_t lengths[] = {1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 6};
    bool is_long = scope->grower->loops_left == 0 && random_chance(scope->random, 25);
    int32_t turns =
        is_long ? random_between(scope->random, 7, 70) : RANDOM_ITEM(scope->random, lengths);
    return sketch_range(scope->graph, scope->range_slots++, turns);
}

static const Node *loop(Scope *scope, int depth) {
    scope->grower->loops_left--;
    Ordering before = grow_begin_statement(scope);
    int value_count = scope->values.count;
    const Node *range = new_range(scope);
    PUSH(scope->graph->arena, &scope->ranges, range);
    PUSH(scope->graph->arena, &scope->values, range);

    int count = random_chance(scope->random, 60) ? 1 : random_between(scope->random, 2, 3);
    const Node *turn = grow_after(scope, grow_block(scope, count, depth), range);

    scope->ranges.count--;
    scope->values.count = value_count;
    return grow_end_statement(scope, &before, graph_binary(scope->graph, OP_END, turn, range));
}

static const Node *effect_call(Scope *scope, int depth) {
    Ordering before = grow_begin_statement(scope);
    const Node *call = grow_call(scope, DTYPE_VOID, grow_writable(scope), depth);
    return grow_end_statement(scope, &before, call ? call : grow_store(scope, depth));
}

const Node *grow_statement(Scope *scope, int depth) {
    if (!grow_writable(scope)) {
        return NULL;
    }
    Random *random = scope->random;
    if (scope->grower->loops_left > 0 && scope->ranges.count < DEEPEST_NEST &&
        random_chance(random, scope->grower->week >= 4   ? 35
                              : scope->ranges.count == 0 ? 65
                                                         : 45)) {
        return loop(scope, depth);
    }
    if (scope->grower->week >= 4 && scope->grower->fuel > 0 && random_chance(random, 65)) {
        scope->grower->fuel--;
        return grow_tensor_store(scope, depth);
    }
    if (random_chance(random, scope->ranges.count > 0 ? 40 : 10)) {
        return grow_accumulation(scope, ANY_MEMORY, depth);
    }
    if (random_chance(random, 10)) {
        return grow_stale_copy(scope, depth);
    }
    return random_chance(random, 18) ? effect_call(scope, depth) : grow_store(scope, depth);
}
