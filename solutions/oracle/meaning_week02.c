// The meaning of week 2's ops. Memory is a pointer to its elements, and a load copies them.
//
// Cells run in creation order, which puts every source before its users. The checker has proved
// that accesses which could clash are linked by sources, so no other order is needed.
#include "meaning.h"

#include "binary32.h"
#include "week02.h"

static int32_t reciprocal(const Cell *cell, const int32_t *x) {
    (void)cell;
    return binary32_bits(1.0f / binary32_value(x[0]));
}

// An alloc has no open range, so this runs once at each entry to its body.
static void run_alloc(Cell *cell) {
    memset(cell->elements, 0, (size_t)cell->size * sizeof *cell->elements);
}

static void run_shrink(Cell *cell) {
    cell->elements = cell->inputs[0]->elements + cell->inputs[1]->elements[0];
}

static void run_load(Cell *cell) {
    meaning_copy(cell->elements, cell->inputs[0]->elements, cell->size);
}

static void run_store(Cell *cell) {
    const Cell *value = cell->inputs[1];
    meaning_copy(cell->inputs[0]->elements, value->elements, value->size);
}

static void run_after(Cell *cell) {
    cell->elements = cell->inputs[0]->elements;
}

const Meaning week02_meanings[OP_LIMIT] = {
    [OP_RECIP] = {.element = reciprocal},
    [OP_BUFFER] = {.is_view = true}, // every body's cell points at the same elements
    [OP_ALLOC] = {.run = run_alloc},
    [OP_SHRINK] = {.run = run_shrink, .is_view = true},
    [OP_LOAD] = {.run = run_load},
    [OP_STORE] = {.run = run_store},
    [OP_AFTER] = {.run = run_after, .is_view = true},
};
