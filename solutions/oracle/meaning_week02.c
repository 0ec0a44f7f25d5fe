// The meaning of week 2's ops. A load always copies, so nothing that is computed from it later
// can see a later store.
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

static int64_t locate_window(const Cell *cell, int64_t position) {
    return cell->inputs[1]->elements[0] + position;
}

static void run_load(Cell *cell) {
    meaning_read_all(cell->inputs[0], cell->elements);
}

// The value comes from the copies that loads made, so writing cannot change it.
static void run_store(Cell *cell) {
    Cell *value = cell->inputs[1];
    for (int64_t position = 0; position < value->size; position++) {
        *meaning_address(cell->inputs[0], position) = meaning_read(value, position);
    }
}

const Meaning week02_meanings[OP_LIMIT] = {
    [OP_RECIP] = {.element = reciprocal},
    [OP_ALLOC] = {.run = run_alloc},
    [OP_SHRINK] = {.locate = locate_window, .is_slice = true},
    [OP_LOAD] = {.run = run_load},
    [OP_STORE] = {.run = run_store},
    [OP_AFTER] = {.locate = meaning_same_position, .is_slice = true},
};
