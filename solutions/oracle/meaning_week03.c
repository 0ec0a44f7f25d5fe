// The meaning of week 3's ops. A whole loop runs where its `end` stands, and sets its range's
// value. Which cells belong to it is decided in nesting.c.
#include "meaning.h"

#include "week03.h"

static void run_end(Cell *cell) {
    Cell *range = cell->inputs[1];
    int32_t turns = range->inputs[0]->elements[0];
    for (int32_t turn = 0; turn < turns; turn++) {
        range->elements[0] = turn;
        meaning_run_cells(cell->loop);
    }
}

const Meaning week03_meanings[OP_LIMIT] = {
    [OP_END] = {.run = run_end},
};
