// The meaning of week 4's ops. The ALU ops need nothing new: they always worked on elements.
#include "meaning.h"

#include <math.h>

#include "binary32.h"
#include "week04.h"

static int64_t locate_expand(const Cell *cell, int64_t position) {
    return position % cell->inputs[0]->size;
}

static int32_t identity(Op fold, Dtype dtype) {
    if (dtype == DTYPE_F32) {
        return binary32_bits(fold == OP_ADD ? 0.0f : fold == OP_MUL ? 1.0f : -INFINITY);
    }
    return fold == OP_ADD ? 0 : fold == OP_MUL ? 1 : INT32_MIN;
}

// The source is seen as three axes: those kept in front, those folded, and those kept behind.
static int32_t compute_reduce(const Cell *cell, int64_t position) {
    const Node *node = cell->node;
    Cell *source = cell->inputs[0];
    int64_t folded = source->size / cell->size;
    int64_t behind = shape_size(shape_drop(node->type.shape, node->attributes[KEY_OUTER]));
    int64_t first = position / behind * folded * behind + position % behind;

    Op fold = node->attributes[KEY_OP];
    int32_t (*combine)(const Cell *, const int32_t *) =
        cell->meaning.fold ? cell->meaning.fold : week01_meanings[fold].element;
    int32_t operands[2] = {identity(fold, node->type.dtype)};
    for (int64_t turn = 0; turn < folded; turn++) {
        operands[1] = meaning_read(source, first + turn * behind);
        operands[0] = combine(cell, operands);
    }
    return operands[0];
}

const Meaning week04_meanings[OP_LIMIT] = {
    [OP_EXPAND] = {.locate = locate_expand},
    [OP_REDUCE] = {.compute = compute_reduce},
    [OP_STAGE] = {.locate = meaning_same_position, .is_slice = true},
};
