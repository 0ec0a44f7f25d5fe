// The meaning of week 5's ops. Movement is arithmetic on row-major positions, in 64 bits.
#include "meaning.h"

#include <math.h>

#include "binary32.h"
#include "safety.h"
#include "week05.h"

static int64_t locate_permute(const Cell *cell, int64_t position) {
    Shape shape = cell->node->type.shape;
    const int32_t *order = cell->inputs[1]->elements;
    int64_t source_index[RANK_LIMIT] = {0};
    for (int axis = shape.rank - 1; axis >= 0; axis--) {
        source_index[order[axis]] = position % shape.extents[axis];
        position /= shape.extents[axis];
    }
    const int32_t *source_extents = cell->inputs[0]->node->type.shape.extents;
    int64_t found = 0;
    for (int axis = 0; axis < shape.rank; axis++) {
        found = found * source_extents[axis] + source_index[axis];
    }
    return found;
}

// The position in the source whose index is this one's plus `sign` times the offsets, or -1 if that
// is outside it. A bare offset is read like a list of one.
static int64_t shifted(const Cell *cell, int64_t position, int64_t sign) {
    Shape shape = cell->node->type.shape;
    const int32_t *source_extents = cell->inputs[0]->node->type.shape.extents;
    int64_t found = 0;
    int64_t stride = 1;
    for (int axis = shape.rank - 1; axis >= 0; axis--) {
        int64_t index = position % shape.extents[axis] + sign * cell->inputs[1]->elements[axis];
        if (index < 0 || index >= source_extents[axis]) {
            return -1;
        }
        found += index * stride;
        stride *= source_extents[axis];
        position /= shape.extents[axis];
    }
    return found;
}

static int64_t locate_shrink(const Cell *cell, int64_t position) {
    return shifted(cell, position, 1);
}

// 0, 0.0 and false have the same bits.
static int32_t compute_pad(const Cell *cell, int64_t position) {
    int64_t inside = shifted(cell, position, -1);
    return inside < 0 ? 0 : meaning_read(cell->inputs[0], inside);
}

static int32_t compute_arange(const Cell *cell, int64_t position) {
    (void)cell;
    return (int32_t)position;
}

static int32_t compute_gather(const Cell *cell, int64_t position) {
    int64_t row_size = cell->size / cell->inputs[1]->size;
    int64_t row = meaning_read(cell->inputs[1], position / row_size);
    return meaning_read(cell->inputs[0], row * row_size + position % row_size);
}

static int32_t bitcast(const Cell *cell, const int32_t *x) {
    (void)cell;
    return isnan(binary32_value(x[0])) ? 0x7fc00000 : x[0];
}

static int32_t square_root(const Cell *cell, const int32_t *x) {
    (void)cell;
    return binary32_bits(sqrtf(binary32_value(x[0])));
}

// The oracle is built with -ffp-contract=off, so each operation from here on rounds by itself.
static float polynomial(float f, const float *coefficients, int count) {
    float sum = coefficients[count - 1];
    for (int i = count - 2; i >= 0; i--) {
        sum = coefficients[i] + f * sum;
    }
    return sum;
}

static int32_t power_of_two(const Cell *cell, const int32_t *operands) {
    static const float coefficients[] = {1.0f,         0.6931472f,    0.24022648f,   0.0555036f,
                                         0.009618506f, 0.0013390806f, 0.00015326461f};
    (void)cell;
    float x = binary32_value(operands[0]);
    float y = x < -191.0f ? -191.0f : (129.0f < x ? 129.0f : x);
    float magic = x < 0.0f ? 12583103.0f : 12583038.0f;
    float sum = y + magic;
    float f = y + (magic - sum);
    float power = binary32_value((int32_t)((uint32_t)binary32_bits(sum) << 23));
    float p = polynomial(f, coefficients, COUNT_OF(coefficients));
    return binary32_bits(p * power * (x < 0.0f ? 0x1p-64f : 2.0f));
}

static int32_t logarithm(const Cell *cell, const int32_t *operands) {
    static const float coefficients[] = {0.44269505f, -0.7213475f,  0.4808965f,  -0.36068258f,
                                         0.2886188f,  -0.23995215f, 0.20415677f, -0.18825443f,
                                         0.18686533f, -0.11639452f};
    (void)cell;
    float x = binary32_value(operands[0]);
    if (x <= 0.0f) {
        return binary32_bits(x < 0.0f ? NAN : -INFINITY);
    }
    if (!isfinite(x)) {
        return operands[0];
    }
    bool is_tiny = x < 0x1p-126f;
    int32_t bits = binary32_bits(is_tiny ? x * 0x1p23f : x);
    int32_t e = (int32_t)floor((bits - 0x3f3504f3) / 0x1p23);
    float f = binary32_value(bits - e * (1 << 23)) - 1.0f;
    float whole = (float)e + (is_tiny ? -23.0f : 0.0f);
    return binary32_bits(whole + (f + f * polynomial(f, coefficients, COUNT_OF(coefficients))));
}

const Meaning week05_meanings[OP_LIMIT] = {
    [OP_RESHAPE] = {.locate = meaning_same_position, .is_slice = true},
    [OP_PERMUTE] = {.locate = locate_permute},
    [OP_SHRINK] = {.locate = locate_shrink},
    [OP_PAD] = {.compute = compute_pad},
    [OP_ARANGE] = {.compute = compute_arange},
    [OP_GATHER] = {.compute = compute_gather},
    [OP_BITCAST] = {.element = bitcast},
    [OP_SQRT] = {.element = square_root},
    [OP_EXP2] = {.element = power_of_two},
    [OP_LOG2] = {.element = logarithm},
};
