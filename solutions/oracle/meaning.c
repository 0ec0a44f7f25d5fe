// Running cells and reading their elements, for each way in which they are stored.
//
// A value that is computed on demand reads its inputs later than it stands. That is safe because
// an input runs again only in a later turn of a loop, or a later call, that runs the value again.
#include "meaning.h"

enum { MOST_OPERANDS = 3, NO_POSITION = -1 };

static int32_t compute(const Cell *cell, int64_t position) {
    if (cell->meaning.locate) {
        return meaning_read(cell->inputs[0], cell->meaning.locate(cell, position));
    }
    if (cell->meaning.compute) {
        return cell->meaning.compute(cell, position);
    }
    int32_t operands[MOST_OPERANDS];
    for (int i = 0; i < cell->input_count; i++) {
        Cell *input = cell->inputs[i];
        operands[i] = input->elements ? input->elements[position] : meaning_read(input, position);
    }
    return cell->meaning.element(cell, operands);
}

int32_t meaning_read(Cell *cell, int64_t position) {
    for (; !cell->elements && cell->meaning.locate; cell = cell->inputs[0]) {
        position = cell->meaning.locate(cell, position);
    }
    if (cell->elements) {
        return cell->elements[position];
    }
    if (cell->last_position != position) {
        cell->last_element = compute(cell, position);
        cell->last_position = position;
    }
    return cell->last_element;
}

void meaning_read_all(Cell *cell, int32_t *elements) {
    for (int64_t position = 0; position < cell->size; position++) {
        elements[position] = meaning_read(cell, position);
    }
}

int32_t *meaning_address(const Cell *memory, int64_t position) {
    for (; !memory->elements; memory = memory->inputs[0]) {
        position = memory->meaning.locate(memory, position);
    }
    return &memory->elements[position];
}

bool meaning_is_by_element(Meaning meaning) {
    return meaning.element || meaning.locate || meaning.compute;
}

int64_t meaning_same_position(const Cell *cell, int64_t position) {
    (void)cell;
    return position;
}

static void fill(Cell *cell) {
    for (int64_t position = 0; position < cell->size; position++) {
        cell->elements[position] = compute(cell, position);
    }
}

static void borrow(Cell *cell) {
    cell->elements = cell->inputs[0]->elements + cell->meaning.locate(cell, 0);
}

static void forget(Cell *cell) {
    cell->last_position = NO_POSITION;
}

static bool passes_on(const Cell *cell) {
    return cell->storage == STORAGE_ON_DEMAND && cell->meaning.locate == meaning_same_position;
}

void meaning_prepare(Cell *cell) {
    // Each store to a view adds an `after` to it, and no access should have to walk them all.
    if (passes_on(cell) && passes_on(cell->inputs[0])) {
        cell->inputs[0] = cell->inputs[0]->inputs[0];
    }
    static void (*const by_storage[])(Cell *) = {
        [STORAGE_OWN] = fill, [STORAGE_BORROWED] = borrow, [STORAGE_ON_DEMAND] = forget};
    bool has_elements = cell->size > 0 && meaning_is_by_element(cell->meaning);
    cell->run = has_elements ? by_storage[cell->storage] : cell->meaning.run;
}

void meaning_run_cells(Cell *first) {
    for (Cell *cell = first; cell; cell = cell->next) {
        cell->run(cell);
    }
}
