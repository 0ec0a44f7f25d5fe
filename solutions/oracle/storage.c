// A small value is held. A large one is held only if its users would otherwise compute its elements
// again and again, which is known once its users are decided, so the first pass goes backwards.
#include "storage.h"

#include "week04.h"

enum {
    SMALL = 1 << 10,
    MOST_HELD_EACH = 1 << 26,
    MOST_HELD_IN_ALL = 1 << 28,
    MOST_DEPTH = 1000, // reading on demand recurses
    CHEAP_READS = 4,   // of each element of an op that only picks elements
};

static bool is_worth_holding(const Cell *cell, int64_t reads, int64_t held) {
    return cell->size <= MOST_HELD_EACH && held + cell->size <= MOST_HELD_IN_ALL &&
           reads > cell->size * (cell->meaning.locate ? CHEAP_READS : 1);
}

static Storage choose(const Cell *cell, int64_t reads, int64_t *held) {
    if (!meaning_is_by_element(cell->meaning)) {
        return STORAGE_OWN;
    }
    if (cell->node->type.kind == KIND_MEMORY) {
        return STORAGE_ON_DEMAND; // a view
    }
    if (cell->size <= SMALL) {
        return STORAGE_OWN;
    }
    if (!is_worth_holding(cell, reads, *held)) {
        return STORAGE_ON_DEMAND;
    }
    *held += cell->size;
    return STORAGE_OWN;
}

// About how many elements of this input the cell reads, if `reads` of its own are read.
static int64_t reads_of_input(const Cell *cell, int input, int64_t reads) {
    int64_t input_size = cell->inputs[input]->size;
    int64_t computed = cell->storage == STORAGE_OWN ? cell->size : reads;
    if (cell->meaning.run) {
        return input_size;
    }
    if (cell->meaning.locate && input > 0) {
        return 0; // a small operand, or a source that is there only to be reached
    }
    return cell->node->op == OP_REDUCE ? saturating_multiply(computed, input_size / cell->size)
                                       : computed;
}

static void choose_by_reads(Arena *arena, Frame *frame, const int *loops, int64_t *held) {
    int64_t *reads = NEW(arena, int64_t, frame->count);
    reads[frame->count - 1] = frame->cells[frame->count - 1].size;
    for (int position = frame->count - 1; position >= 0; position--) {
        Cell *cell = &frame->cells[position];
        cell->storage = choose(cell, reads[position], held);
        for (int i = 0; i < cell->input_count; i++) {
            ptrdiff_t input = cell->inputs[i] - frame->cells;
            int64_t more = reads_of_input(cell, i, reads[position]);
            bool is_repeated = more > 0 && loops[input] != loops[position];
            reads[input] = is_repeated ? INT64_MAX : saturating_add(reads[input], more);
        }
    }
}

void storage_choose(Arena *arena, Frame *frame, const int *loops, int64_t *held) {
    choose_by_reads(arena, frame, loops, held);
    int *depths = NEW(arena, int, frame->count);
    for (int position = 0; position < frame->count; position++) {
        Cell *cell = &frame->cells[position];
        if (cell->meaning.is_slice && cell->inputs[0]->storage != STORAGE_ON_DEMAND) {
            cell->storage = STORAGE_BORROWED;
        }
        if (cell->storage != STORAGE_ON_DEMAND || cell->node->type.kind != KIND_VALUE) {
            continue;
        }
        for (int i = 0; i < cell->input_count; i++) {
            int depth = depths[cell->inputs[i] - frame->cells] + 1;
            depths[position] = depth > depths[position] ? depth : depths[position];
        }
        if (depths[position] > MOST_DEPTH && cell->size <= INT32_MAX) {
            cell->storage = STORAGE_OWN;
            depths[position] = 0;
        }
    }
}
