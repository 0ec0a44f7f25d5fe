// Random buffers, allocs, loads and stores.
#include "grow.h"

#include "week02.h"

// A part of one memory: some indices, then perhaps a window, then perhaps an index into that.
typedef struct {
    int memory;
    int index_count;
    const Node *indices[MOST_RANK];
    const Node *offset, *size, *last_index;
} Part;

static Type memory_type(const Grower *grower) {
    static const int ranks[] = {0, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4};
    static const int tensor_ranks[] = {0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4};
    Dtype dtype = grow_dtype(grower);
    int rank = grower->week >= 4 ? RANDOM_ITEM(grower->random, tensor_ranks)
                                 : RANDOM_ITEM(grower->random, ranks);
    return grow_type(grower, dtype, rank);
}

void grow_buffers(Grower *grower) {
    Random *random = grower->random;
    grower->buffer_count = random_between(random, 1, MOST_BUFFERS);
    int32_t slot = 0;
    int stride = random_chance(random, 75) ? 1 : 7; // modulo 11, so the order is shuffled too
    for (int i = 0; i < grower->buffer_count; i++, slot = (slot + stride) % 11) {
        Type type = memory_type(grower);
        int64_t size = shape_size(type.shape);
        int32_t *data = random_chance(random, 90) ? NEW(grower->graph->arena, int32_t, size) : NULL;
        for (int64_t position = 0; data && position < size; position++) {
            data[position] = grow_element(grower, type.dtype);
        }
        grower->buffers[i] = sketch_memory(grower->graph, OP_BUFFER, type, slot, data);
    }
}

Scope grow_scope(Grower *grower, MemorySet pinned) {
    Scope scope = {grower, grower->graph, grower->random, .order.pinned = pinned};
    for (int i = 0; i < grower->buffer_count; i++) {
        scope.order.memories[scope.memory_count++].node = grower->buffers[i];
    }
    int allocs = grower->week >= 2 ? random_below(grower->random, MOST_ALLOCS + 1) : 0;
    for (int slot = 0; slot < allocs; slot++) {
        scope.order.memories[scope.memory_count++].node =
            sketch_memory(grower->graph, OP_ALLOC, memory_type(grower), slot, NULL);
    }
    return scope;
}

static Type type_of(const Scope *scope, int memory) {
    return scope->order.memories[memory].node->type;
}

static bool has_part(Type whole, Type part) {
    if (whole.dtype != part.dtype || whole.shape.rank < part.shape.rank) {
        return false;
    }
    whole.shape = shape_drop(whole.shape, whole.shape.rank - part.shape.rank);
    return type_matches(whole, part) ||
           (part.shape.rank == 1 && part.shape.extents[0] < whole.shape.extents[0]);
}

static Part choose_part(Scope *scope, int memory, Shape shape, int depth) {
    Shape whole = type_of(scope, memory).shape;
    Part part = {.memory = memory, .index_count = whole.rank - shape.rank};
    int32_t row = whole.rank > 0 ? whole.extents[whole.rank - 1] : 0;
    int32_t window = shape.rank == 1 && shape.extents[0] < row ? shape.extents[0] : 0;
    if (shape.rank == 0 && whole.rank > 0 && random_chance(scope->random, 10)) {
        window = random_between(scope->random, 1, row);
        part.last_index = grow_index(scope, window, depth);
        part.index_count--;
    }
    for (int axis = 0; axis < part.index_count; axis++) {
        part.indices[axis] = grow_index(scope, whole.extents[axis], depth);
    }
    if (window > 0) {
        part.offset = grow_index(scope, row - window + 1, depth);
        part.size = graph_int(scope->graph, window);
    }
    return part;
}

// The part, once `effect` has happened. Without an open range, an access leaves its loop.
static const Node *view(Scope *scope, const Part *part, const Node *effect) {
    Graph *graph = scope->graph;
    const Node *waits[2] = {effect};
    if (scope->ranges.count > 0 && random_chance(scope->random, 50)) {
        int outwards =
            random_chance(scope->random, 75) ? 0 : random_below(scope->random, scope->ranges.count);
        waits[1] = scope->ranges.items[scope->ranges.count - 1 - outwards];
    }
    bool waits_first = random_chance(scope->random, 70);
    const Node *memory = scope->order.memories[part->memory].node;
    const Node *sources[1 + MOST_RANK] = {sketch_after(graph, memory, waits_first ? 2 : 0, waits)};
    for (int axis = 0; axis < part->index_count; axis++) {
        sources[1 + axis] = part->indices[axis];
    }
    memory = part->index_count > 0 ? sketch_node(graph, OP_INDEX, 1 + part->index_count, sources)
                                   : sources[0];
    if (part->size) {
        memory = SKETCH(graph, OP_SHRINK, memory, part->offset, part->size);
    }
    if (part->last_index) {
        memory = graph_binary(graph, OP_INDEX, memory, part->last_index);
    }
    return sketch_after(graph, memory, waits_first ? 0 : 2, waits);
}

static const Node *load(Scope *scope, const Part *part) {
    const Node *memory = view(scope, part, scope->order.memories[part->memory].last_write);
    scope->order.reads |= 1u << part->memory;
    scope->order.pending |= 1u << part->memory;
    return sketch_unary(scope->graph, OP_LOAD, memory);
}

static const Node *store(Scope *scope, const Part *part, const Node *value) {
    const Node *memory = view(scope, part, scope->order.memories[part->memory].last_access);
    scope->order.writes |= 1u << part->memory;
    return graph_binary(scope->graph, OP_STORE, memory, value);
}

// One of `allowed`, which is not empty. A load prefers what was written, so that stores matter.
static int choose_memory(Scope *scope, MemorySet allowed, bool is_load) {
    int chosen = 0;
    int total = 0;
    for (int i = 0; i < scope->memory_count; i++) {
        int weight = i < scope->grower->buffer_count ? 4 : is_load ? 1 : 3;
        weight += is_load && scope->order.memories[i].last_write ? 8 : 0;
        if (allowed >> i & 1) {
            total += weight;
            chosen = random_below(scope->random, total) < weight ? i : chosen;
        }
    }
    return chosen;
}

const Node *grow_load(Scope *scope, Type type, int depth) {
    MemorySet suitable = 0;
    for (int i = 0; i < scope->memory_count; i++) {
        suitable |= (MemorySet)has_part(type_of(scope, i), type) << i;
    }
    if (!suitable) {
        return NULL;
    }
    Part part = choose_part(scope, choose_memory(scope, suitable, true), type.shape, depth);
    return load(scope, &part);
}

int grow_choose_target(Scope *scope) {
    return choose_memory(scope, grow_writable(scope), false);
}

const Node *grow_load_view(Scope *scope, int memory) {
    if (memory == ANY_MEMORY) {
        memory = choose_memory(scope, (1u << scope->memory_count) - 1, true);
    }
    const Node *whole = load(scope, &(Part){.memory = memory})->sources[0];
    return sketch_unary(scope->graph, OP_LOAD, grow_view(scope, whole));
}

const Node *grow_target_view(Scope *scope, int memory) {
    scope->order.writes |= 1u << memory;
    const Node *wait = scope->order.memories[memory].last_access;
    return grow_view(scope, view(scope, &(Part){.memory = memory}, wait));
}

// The type of a row, a window or all of the memory.
static Type choose_slab(Scope *scope, int memory) {
    Type type = type_of(scope, memory);
    int dropped = type.shape.rank > 0 ? random_below(scope->random, type.shape.rank) : 0;
    type.shape = shape_drop(type.shape, dropped);
    if (type.shape.rank == 1 && type.shape.extents[0] > 2 && random_chance(scope->random, 60)) {
        int32_t window = random_between(scope->random, 2, type.shape.extents[0] - 1);
        type.shape = shape_prepend(scope->graph->arena, window, (Shape){0});
    }
    return type;
}

const Node *grow_store(Scope *scope, int depth) {
    int memory = grow_choose_target(scope);
    Ordering before = grow_begin_statement(scope);
    Type type = random_chance(scope->random, 30) ? choose_slab(scope, memory)
                                                 : type_scalar(type_of(scope, memory).dtype);
    Part target = choose_part(scope, memory, type.shape, depth / 2);
    const Node *value = NULL;
    if (type.shape.rank > 0 && random_chance(scope->random, 40)) {
        Part source = choose_part(scope, memory, type.shape, depth / 2); // likely to overlap
        value = load(scope, &source);
    } else if (type.shape.rank == 0 && random_chance(scope->random, 10)) {
        // Nothing follows this call but the store that uses it, so it may write.
        value = grow_call(scope, type.dtype, grow_writable(scope), depth);
    }
    if (!value) {
        value = grow_value(scope, type, depth);
    }
    return grow_end_statement(scope, &before, store(scope, &target, value));
}

const Node *grow_accumulation(Scope *scope, int memory, int depth) {
    static const Op ops[] = {OP_ADD, OP_ADD, OP_ADD, OP_ADD, OP_MUL, OP_MAX};
    if (memory == ANY_MEMORY) {
        memory = grow_choose_target(scope);
    }
    Ordering before = grow_begin_statement(scope);
    const Node *term = grow_scalar(scope, type_of(scope, memory).dtype, depth);

    // The place stays the same for all turns of the innermost loop.
    NodeList ranges = scope->ranges;
    scope->ranges.count -= ranges.count > 0;
    Part place = choose_part(scope, memory, (Shape){0}, 0);
    scope->ranges = ranges;
    if (ranges.count > 0 && place.index_count > 0 && random_chance(scope->random, 25)) {
        // This alone may be what keeps the load in that loop, and a rewrite will remove it.
        const Node *zero = sketch_with_int(scope->graph, OP_MUL, ranges.items[ranges.count - 1], 0);
        place.indices[0] = graph_binary(scope->graph, OP_ADD, place.indices[0], zero);
    }

    const Node *total = load(scope, &place);
    total = graph_binary(scope->graph, RANDOM_ITEM(scope->random, ops), total, term);
    return grow_end_statement(scope, &before, store(scope, &place, total));
}

// Two stores of elements of one shaped load. The second must not see what the first wrote.
const Node *grow_stale_copy(Scope *scope, int depth) {
    int memory = grow_choose_target(scope);
    const Node *copy = NULL;
    const Node *statement = NULL;
    for (int i = 0; i < 2; i++) {
        Ordering before = grow_begin_statement(scope);
        if (!copy) {
            Part source = choose_part(scope, memory, choose_slab(scope, memory).shape, 0);
            copy = load(scope, &source);
            PUSH(scope->graph->arena, &scope->values, copy);
        }
        const Node *element = grow_element_of(scope, copy, depth / 2);
        Part target = choose_part(scope, memory, (Shape){0}, 0);
        statement = grow_end_statement(scope, &before, store(scope, &target, element));
    }
    return statement;
}
