// Tables: a few short formulas of two params, each called on pairs of edge values. In a large
// random expression, one wrong sign of zero or one NaN seldom reaches the output. Here all do.
#include "grow.h"

#include <math.h>

#include "binary32.h"
#include "week03.h"

enum { FORMULAS = 3, LOOPED_VALUES = 8, UNROLLED_VALUES = 4 };

// Neighbours in these lists, which wrap around, are at their worst together.
static void choose_values(Random *random, Dtype dtype, int32_t *values, int count) {
    static const int32_t integers[] = {0, INT32_MIN, -1, INT32_MAX};
    static const float floats[] = {0.0f, -0.0f, INFINITY, NAN};
    int start = random_below(random, COUNT_OF(integers));
    for (int i = 0; i < count; i++) {
        int next = (start + i) % COUNT_OF(integers);
        if (i < count / 2) {
            values[i] = dtype == DTYPE_F32 ? binary32_bits(floats[next]) : integers[next];
        } else {
            values[i] = i % 2 == 0 ? random_edge(random, dtype) : random_moderate(random, dtype);
        }
    }
}

static const Node *new_formula(Grower *grower, Dtype dtype) {
    Scope scope = {.grower = grower, .graph = grower->graph, .random = grower->random};
    for (int slot = 0; slot < 2; slot++) {
        PUSH(grower->graph->arena, &scope.values, sketch_param(grower->graph, slot, dtype, NULL));
    }
    return grow_formula(&scope, dtype);
}

// With no memory to hold the table, its entries are added up, each with another weight.
static const Node *sum_table(Grower *grower, const int32_t *values) {
    Graph *graph = grower->graph;
    const Node *sum = NULL;
    for (int i = 0; i < FORMULAS; i++) {
        const Node *formula = new_formula(grower, DTYPE_I32);
        for (int k = 0; k < UNROLLED_VALUES; k++) {
            const Node *x = graph_int(graph, values[k]);
            const Node *y = graph_int(graph, values[random_below(grower->random, UNROLLED_VALUES)]);
            const Node *term = SKETCH(graph, OP_CALL, formula, x, y);
            if (term->type.dtype == DTYPE_BOOL) {
                term = sketch_cast(graph, term, DTYPE_I32);
            }
            sum = sum ? graph_binary(graph, OP_ADD, sketch_with_int(graph, OP_MUL, sum, 3), term)
                      : term;
        }
    }
    return sum;
}

static const Node *entry(Graph *graph, const Node *formula, const Node *input, const Node *row,
                         const Node *column) {
    const Node *x = sketch_unary(graph, OP_LOAD, graph_binary(graph, OP_INDEX, input, row));
    const Node *y = sketch_unary(graph, OP_LOAD, graph_binary(graph, OP_INDEX, input, column));
    return SKETCH(graph, OP_CALL, formula, x, y);
}

static const Node *fill_by_loops(Graph *graph, const Node *table, const Node *formula,
                                 const Node *input) {
    int32_t slot = table->attributes[KEY_SLOT];
    const Node *row = sketch_range(graph, 2 * slot, LOOPED_VALUES);
    const Node *column = sketch_range(graph, 2 * slot + 1, LOOPED_VALUES);
    const Node *value = entry(graph, formula, input, row, column);
    const Node *store =
        graph_binary(graph, OP_STORE, SKETCH(graph, OP_INDEX, table, row, column), value);
    return graph_binary(graph, OP_END, graph_binary(graph, OP_END, store, column), row);
}

static const Node *fill_by_stacks(Graph *graph, const Node *table, const Node *formula,
                                  const Node *input) {
    const Node *rows[UNROLLED_VALUES];
    for (int i = 0; i < UNROLLED_VALUES; i++) {
        const Node *row = graph_int(graph, i);
        const Node *entries[UNROLLED_VALUES];
        for (int k = 0; k < UNROLLED_VALUES; k++) {
            entries[k] = entry(graph, formula, input, row, graph_int(graph, k));
        }
        rows[i] = sketch_node(graph, OP_STACK, UNROLLED_VALUES, entries);
    }
    return graph_binary(graph, OP_STORE, table,
                        sketch_node(graph, OP_STACK, UNROLLED_VALUES, rows));
}

const Node *grow_table(Grower *grower) {
    Graph *graph = grower->graph;
    Dtype dtype = grower->week >= 2 && random_chance(grower->random, 70) ? DTYPE_F32 : DTYPE_I32;
    int32_t count = grower->week >= 3 ? LOOPED_VALUES : UNROLLED_VALUES;
    int32_t values[LOOPED_VALUES];
    choose_values(grower->random, dtype, values, count);
    if (grower->week == 1) {
        return sum_table(grower, values);
    }
    const int32_t extents[] = {count, count};
    const Node *input =
        sketch_memory(graph, OP_BUFFER, (Type){.dtype = dtype, .shape = {1, extents}}, 0, values);
    const Node *effects[FORMULAS];
    for (int i = 0; i < FORMULAS; i++) {
        const Node *formula = new_formula(grower, dtype);
        Type type = {.dtype = formula->type.dtype, .shape = {2, extents}};
        const Node *table = sketch_memory(graph, OP_BUFFER, type, 1 + i, NULL);
        effects[i] = grower->week >= 3 ? fill_by_loops(graph, table, formula, input)
                                       : fill_by_stacks(graph, table, formula, input);
    }
    return sketch_after(graph, graph_int(graph, 0), FORMULAS, effects);
}
