// The meaning of week 1's ops, and of the same ops on f32, which week 2 allows.
//
// Integers are worked out exactly in 64 bits and then wrapped. Each f32 result is turned into bits
// at once, so the C compiler has no two operations that it could fuse.
#include "meaning.h"

#include <math.h>

#include "binary32.h"

static int32_t wrap(int64_t exact) {
    int64_t low_bits = exact & 0xffffffff;
    return (int32_t)(low_bits > INT32_MAX ? low_bits - 0x100000000 : low_bits);
}

// C's quotient rounds towards zero, which is one too high when it is negative and not exact.
static int64_t floor_quotient(int64_t x, int64_t y) {
    return x / y - (x % y != 0 && (x < 0) != (y < 0));
}

static Dtype operand_dtype(const Cell *cell) {
    return cell->inputs[0]->node->type.dtype;
}

static int32_t add(const Cell *cell, const int32_t *x) {
    switch (operand_dtype(cell)) {
    case DTYPE_F32:
        return binary32_bits(binary32_value(x[0]) + binary32_value(x[1]));
    case DTYPE_BOOL:
        return x[0] || x[1];
    default:
        return wrap((int64_t)x[0] + x[1]);
    }
}

static int32_t multiply(const Cell *cell, const int32_t *x) {
    if (operand_dtype(cell) == DTYPE_F32) {
        return binary32_bits(binary32_value(x[0]) * binary32_value(x[1]));
    }
    return wrap((int64_t)x[0] * x[1]); // on 0 and 1, this is AND
}

static int32_t less_than(const Cell *cell, const int32_t *x) {
    if (operand_dtype(cell) == DTYPE_F32) {
        return binary32_value(x[0]) < binary32_value(x[1]);
    }
    return x[0] < x[1];
}

static int32_t maximum(const Cell *cell, const int32_t *x) {
    if (operand_dtype(cell) == DTYPE_F32) {
        float a = binary32_value(x[0]);
        float b = binary32_value(x[1]);
        if (isnan(a) || isnan(b)) {
            return binary32_bits(NAN);
        }
        if (a == b) {
            return signbit(a) ? x[1] : x[0]; // +0 beats -0
        }
    }
    return less_than(cell, x) ? x[1] : x[0];
}

static int32_t divide(const Cell *cell, const int32_t *x) {
    (void)cell;
    return x[1] == 0 ? -1 : wrap(floor_quotient(x[0], x[1]));
}

static int32_t modulo(const Cell *cell, const int32_t *x) {
    (void)cell;
    return x[1] == 0 ? x[0] : wrap(x[0] - floor_quotient(x[0], x[1]) * x[1]);
}

static int32_t exclusive_or(const Cell *cell, const int32_t *x) {
    (void)cell;
    return x[0] ^ x[1];
}

static int32_t shift_left(const Cell *cell, const int32_t *x) {
    (void)cell;
    int64_t places = x[1] - floor_quotient(x[1], 32) * 32;
    return wrap(x[0] * (INT64_C(1) << places));
}

static int32_t where(const Cell *cell, const int32_t *x) {
    (void)cell;
    return x[0] ? x[1] : x[2];
}

// A double holds every i32 and every f32 exactly, so only the last step can round.
static int32_t cast(const Cell *cell, const int32_t *x) {
    double value = operand_dtype(cell) == DTYPE_F32 ? (double)binary32_value(x[0]) : (double)x[0];
    switch (cell->node->type.dtype) {
    case DTYPE_F32:
        return binary32_bits((float)value);
    case DTYPE_BOOL:
        return value != 0;
    default:
        return isnan(value) ? 0 : (int32_t)fmin(fmax(value, INT32_MIN), INT32_MAX);
    }
}

static int32_t compute_stack(const Cell *cell, int64_t position) {
    int64_t part_size = cell->inputs[0]->size;
    return meaning_read(cell->inputs[position / part_size], position % part_size);
}

// The same for a value and for memory.
static int64_t locate_index(const Cell *cell, int64_t position) {
    const int32_t *extents = cell->inputs[0]->node->type.shape.extents;
    int64_t row = 0;
    for (int axis = 0; axis + 1 < cell->input_count; axis++) {
        row = row * extents[axis] + cell->inputs[axis + 1]->elements[0];
    }
    return row * cell->size + position;
}

static void run_call(Cell *cell) {
    const Frame *callee = cell->callee;
    for (int i = 0; i < callee->params.count; i++) {
        Cell *param = callee->params.items[i];
        param->elements[0] = cell->inputs[param->node->attributes[KEY_SLOT]]->elements[0];
    }
    meaning_run_cells(callee->first);
    if (cell->size > 0) {
        cell->elements[0] = callee->cells[callee->count - 1].elements[0];
    }
}

// A literal is filled in once and a param by its call, so neither has anything to run.
const Meaning week01_meanings[OP_LIMIT] = {
    [OP_CALL] = {.run = run_call},
    [OP_STACK] = {.compute = compute_stack},
    [OP_INDEX] = {.locate = locate_index, .is_slice = true},
    [OP_CAST] = {.element = cast},
    [OP_ADD] = {.element = add},
    [OP_MUL] = {.element = multiply},
    [OP_MAX] = {.element = maximum},
    [OP_DIV] = {.element = divide},
    [OP_MOD] = {.element = modulo},
    [OP_XOR] = {.element = exclusive_or},
    [OP_SHL] = {.element = shift_left},
    [OP_CMPLT] = {.element = less_than},
    [OP_WHERE] = {.element = where},
};
