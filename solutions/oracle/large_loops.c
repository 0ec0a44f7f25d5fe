// Large programs as a person would write them with range loops. In about half, a turn reads or
// writes what another turn writes, so running the turns side by side would change the result.
#include "large.h"

#include "sketch.h"
#include "week05.h"

enum { MOST_LOOPS = 5, MOST_INDICES = MOST_LOOPS + 1 };

typedef struct {
    Graph *graph;
    Random *random;
    Dtype dtype;
    int memory_slots, range_slots;
} Maker;

// Ranges, outermost first, or the indices of an element.
typedef struct {
    int count;
    const Node *at[MOST_INDICES];
} Indices;

static int32_t turns_of(const Node *index) {
    return (int32_t)index->bounds.high + 1;
}

static const Node *new_range(Maker *maker, int turns) {
    return sketch_range(maker->graph, maker->range_slots++, turns);
}

// In a deep nest some loops are short, as those of a filter or a tile are.
static Indices new_ranges(Maker *maker, int count, int64_t most_turns) {
    Indices ranges = {.count = count};
    int order[MOST_LOOPS];
    large_shuffle(maker->random, count, order);
    for (int i = 0; i < count; i++) {
        int turns = large_length(maker->random, i < count - 3 ? 4 : most_turns);
        ranges.at[order[i]] = new_range(maker, turns);
        most_turns /= turns;
    }
    return ranges;
}

// Just large enough for both lists of indices, which have one length.
static const Node *new_memory(Maker *maker, Op op, Dtype dtype, Indices a, Indices b) {
    int32_t *extents = NEW(maker->graph->arena, int32_t, MOST_INDICES);
    for (int axis = 0; axis < a.count; axis++) {
        int32_t first = turns_of(a.at[axis]), second = turns_of(b.at[axis]);
        extents[axis] = first > second ? first : second;
    }
    Type type = {.kind = KIND_MEMORY, .dtype = dtype, .shape = {a.count, extents}};
    return sketch_memory(maker->graph, op, type, maker->memory_slots++, NULL);
}

static const Node *element(Maker *maker, const Node *memory, Indices indices) {
    const Node *sources[1 + MOST_INDICES] = {memory};
    for (int axis = 0; axis < indices.count; axis++) {
        sources[1 + axis] = indices.at[axis];
    }
    return indices.count ? sketch_node(maker->graph, OP_INDEX, 1 + indices.count, sources) : memory;
}

static const Node *load(Maker *maker, const Node *memory, Indices indices) {
    return sketch_unary(maker->graph, OP_LOAD, element(maker, memory, indices));
}

static const Node *store(Maker *maker, const Node *memory, Indices indices, const Node *value) {
    return graph_binary(maker->graph, OP_STORE, element(maker, memory, indices), value);
}

// The memory in each turn of the ranges, once `effect`, if there is one, has happened.
static const Node *during(Maker *maker, const Node *memory, Indices ranges, const Node *effect) {
    ranges.at[ranges.count] = effect;
    return sketch_after(maker->graph, memory, ranges.count + 1, ranges.at);
}

static const Node *close_loops(Maker *maker, const Node *effect, Indices ranges) {
    for (int i = ranges.count - 1; i >= 0; i--) {
        effect = graph_binary(maker->graph, OP_END, effect, ranges.at[i]);
    }
    return effect;
}

// A range as it is, or backwards, moved along, or with a step.
static const Node *disguised(Maker *maker, const Node *range) {
    Graph *graph = maker->graph;
    switch (random_below(maker->random, 20)) {
    case 0:
        return sketch_with_int(graph, OP_ADD, sketch_with_int(graph, OP_MUL, range, -1),
                               turns_of(range) - 1);
    case 1:
        return sketch_with_int(graph, OP_ADD, range, random_between(maker->random, 1, 5));
    case 2:
        return sketch_with_int(graph, OP_MUL, range, 2);
    default:
        return range;
    }
}

// Indices from about `percent` of the ranges. Two may share an index, as a tile or as a window.
static Indices some_indices(Maker *maker, Indices ranges, int percent) {
    int order[MOST_LOOPS];
    large_shuffle(maker->random, ranges.count, order);
    bool is_shuffled = random_chance(maker->random, 40);
    Indices indices = {0};
    int64_t size = 1;
    for (int i = 0; i < ranges.count; i++) {
        const Node *range = ranges.at[is_shuffled ? order[i] : i];
        if (size * turns_of(range) > LARGE_ELEMENTS || !random_chance(maker->random, percent)) {
            continue;
        }
        size *= turns_of(range);
        const Node *index = disguised(maker, range);
        if (indices.count > 0 && random_chance(maker->random, ranges.count > 3 ? 45 : 15)) {
            int step = random_chance(maker->random, 60) ? turns_of(index) : 1;
            const Node *start =
                sketch_with_int(maker->graph, OP_MUL, indices.at[--indices.count], step);
            index = graph_binary(maker->graph, OP_ADD, start, index);
        }
        indices.at[indices.count++] = index;
    }
    return indices;
}

static const Node *input(Maker *maker, Dtype dtype, Indices ranges) {
    Indices indices = some_indices(maker, ranges, 75);
    return load(maker, new_memory(maker, OP_BUFFER, dtype, indices, indices), indices);
}

// Mostly the product of two inputs.
static const Node *term(Maker *maker, Indices ranges) {
    Graph *graph = maker->graph;
    const Node *x = input(maker, maker->dtype, ranges);
    const Node *y = input(maker, maker->dtype, ranges);
    const Node *range = ranges.at[random_below(maker->random, ranges.count)];
    switch (random_below(maker->random, 12)) {
    case 0:
        return SKETCH(graph, OP_WHERE, input(maker, DTYPE_BOOL, ranges), x, y);
    case 1:
        return SKETCH(graph, OP_WHERE, sketch_with_int(graph, OP_CMPLT, range, turns_of(range) / 2),
                      x, y);
    case 2:
        return graph_binary(graph, OP_ADD, x, sketch_cast(graph, range, maker->dtype));
    default:
        return graph_binary(graph, OP_MUL, x, y);
    }
}

static const Node *fold(Maker *maker, const Node *total, const Node *value) {
    return graph_binary(maker->graph, random_chance(maker->random, 85) ? OP_ADD : OP_MAX, total,
                        value);
}

// The same indices but for one, so that a turn meets an element of another turn.
static Indices nearby(Maker *maker, Indices indices, Indices ranges) {
    static const int distances[] = {1, 1, 1, 2, 3, 4, 7, 8, 15, 16, 17, 64};
    Graph *graph = maker->graph;
    if (indices.count == 0) {
        return indices;
    }
    const Node **index = &indices.at[random_below(maker->random, indices.count)];
    const Node **other = &indices.at[random_below(maker->random, indices.count)];
    const Node *old = *index;
    int way = random_below(maker->random, 10), length = turns_of(old);
    if (way < 2 && index != other && length <= 100 && turns_of(*other) <= 100) {
        *index = *other;
        *other = old;
    } else if (way == 2) {
        *index = sketch_with_int(graph, OP_DIV, old, 2);
    } else if (way == 3) {
        *index = sketch_with_int(graph, OP_MOD, input(maker, DTYPE_I32, ranges), length);
    } else {
        int distance = RANDOM_ITEM(maker->random, distances);
        *index = sketch_with_int(graph, OP_ADD, old, distance < length ? distance : 1);
    }
    return indices;
}

// One store in a nest: a map, a product that adds into its result, or a recurrence.
static const Node *single_store(Maker *maker) {
    Indices ranges = new_ranges(maker, random_between(maker->random, 1, MOST_LOOPS), LARGE_TURNS);
    Indices place = some_indices(maker, ranges, 80);
    Indices near = random_chance(maker->random, 45) ? nearby(maker, place, ranges) : place;
    bool writes_near = random_chance(maker->random, 50);
    const Node *value = term(maker, ranges);
    int way = random_below(maker->random, 10);
    if (way == 0) {
        value = graph_binary(maker->graph, OP_CMPLT, value, input(maker, maker->dtype, ranges));
    }
    const Node *out = new_memory(maker, OP_BUFFER, value->type.dtype, place, near);
    out = during(maker, out, ranges, NULL);
    if (way > 1) {
        bool reads_near = !writes_near || random_chance(maker->random, 20);
        value = fold(maker, load(maker, out, reads_near ? near : place), value);
    }
    return close_loops(maker, store(maker, out, writes_near ? near : place, value), ranges);
}

// The fold of `value` over the inner ranges, in each turn of the outer ones, once `effect` has
// happened. At times the total is not cleared, and so runs on from turn to turn.
static const Node *accumulate(Maker *maker, Indices outer, Indices inner, const Node *value,
                              const Node *effect) {
    Indices none = {0};
    const Node *total = new_memory(maker, OP_ALLOC, maker->dtype, none, none);
    total = during(maker, total, outer, effect);
    if (random_chance(maker->random, 80)) {
        const Node *clear = store(maker, total, none, graph_literal(maker->graph, maker->dtype, 0));
        total = during(maker, total, none, clear);
    }
    const Node *running = during(maker, total, inner, NULL);
    const Node *step = store(maker, running, none, fold(maker, load(maker, running, none), value));
    return load(maker, during(maker, total, none, close_loops(maker, step, inner)), none);
}

// A matmul or a convolution, with its sum in an alloc.
static const Node *contraction(Maker *maker) {
    Indices ranges = new_ranges(maker, random_between(maker->random, 2, MOST_LOOPS), LARGE_TURNS);
    int outer_count = random_between(maker->random, (ranges.count + 1) / 2, ranges.count - 1);
    Indices outer = {0}, inner = {0};
    for (int i = 0; i < ranges.count; i++) {
        Indices *part = i < outer_count ? &outer : &inner;
        part->at[part->count++] = ranges.at[i];
    }
    const Node *total = accumulate(maker, outer, inner, term(maker, ranges), NULL);
    Indices place = some_indices(maker, outer, 97);
    const Node *out = new_memory(maker, OP_BUFFER, maker->dtype, place, place);
    return close_loops(maker, store(maker, out, place, total), outer);
}

// Three passes over each row, as in a softmax. They share one row of scratch, which at times keeps
// something of the row before.
static const Node *row_passes(Maker *maker) {
    Graph *graph = maker->graph;
    Indices first = new_ranges(maker, 2, LARGE_ELEMENTS);
    Indices row = {1, {first.at[0]}}, column = {1, {first.at[1]}}, none = {0};
    Indices second = {1, {new_range(maker, turns_of(first.at[1]))}};
    Indices third = {1, {new_range(maker, turns_of(first.at[1]))}};

    const Node *scratch = new_memory(maker, OP_ALLOC, maker->dtype, column, column);
    const Node *filling = during(maker, scratch, first, NULL);
    const Node *value = term(maker, first);
    if (maker->dtype == DTYPE_F32 && random_chance(maker->random, 50)) {
        value = sketch_unary(graph, OP_EXP2, value);
    }
    if (random_chance(maker->random, 20)) {
        value = fold(maker, load(maker, filling, column), value);
    }
    const Node *filled = close_loops(maker, store(maker, filling, column, value), column);
    scratch = during(maker, scratch, none, filled);

    const Node *total = accumulate(maker, row, second, load(maker, scratch, second), filled);
    Indices place = {2, {row.at[0], third.at[0]}};
    value = graph_binary(graph, OP_MUL, load(maker, scratch, third), total);
    const Node *out = new_memory(maker, OP_BUFFER, maker->dtype, place, place);
    return close_loops(maker, store(maker, out, place, value), place);
}

// The buffer that a nest's last store goes to.
static const Node *target_of(const Node *nest) {
    while (nest->op != OP_BUFFER) {
        nest = nest->sources[0];
    }
    return nest;
}

// Reads a nest's result backwards, which a thread may do only once all the others have finished.
static const Node *read_back(Maker *maker, const Node *nest) {
    const Node *result = target_of(nest);
    Indices ranges = {.count = result->type.shape.rank}, backwards = ranges, none = {0};
    for (int axis = 0; axis < ranges.count; axis++) {
        int32_t length = result->type.shape.extents[axis];
        ranges.at[axis] = new_range(maker, length);
        const Node *negated = sketch_with_int(maker->graph, OP_MUL, ranges.at[axis], -1);
        backwards.at[axis] = sketch_with_int(maker->graph, OP_ADD, negated, length - 1);
    }
    const Node *value = load(maker, during(maker, result, none, nest), backwards);
    const Node *out = new_memory(maker, OP_BUFFER, result->type.dtype, ranges, ranges);
    return close_loops(maker, store(maker, out, ranges, value), ranges);
}

const Node *large_loops(Graph *graph, Random *random) {
    static const Node *(*const kinds[])(Maker *) = {single_store, single_store, single_store,
                                                    contraction,  contraction,  row_passes};
    Maker maker = {graph, random, .dtype = large_dtype(random)};
    const Node *nest = RANDOM_ITEM(random, kinds)(&maker);
    return random_chance(random, 25) ? read_back(&maker, nest) : nest;
}
