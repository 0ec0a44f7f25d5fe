// The tensor library's reductions, and the order in which they add.
//
// One long sum in strict order is slow, since each addition waits for the one before. It is also
// wrong: 2^25 ones add up to 2^24. So nn_sum splits an axis in two ways.
//
// - Blocks. A long axis is cut into runs of neighbours. Each is summed, and then their sums are.
//   Threads can share the blocks, and no running total grows far beyond its terms.
// - Lanes. Where the axis is contiguous, lane i takes elements i, i + lanes, i + 2 * lanes and so
//   on, which is what adding vector registers does. Then the lanes are summed.
//
// What is left over after the last whole block or row of lanes is summed apart, and added last.
#include "nn.h"

enum {
    MOST_TERMS = 256, // that one running total takes
    WIDE_LANES = 64,
    NARROW_LANES = 16,
};

Value nn_fold(Value x, const char *op, int axis, int count) {
    axis = nn_axis(x, axis);
    nn_require(x->dtype != DTYPE_BOOL, "reduce", x, NULL, "it takes i32 or f32");
    nn_require(count >= 1 && count <= x->dims.rank - axis, "reduce", x, NULL, "too few axes");
    const char *rest = text_format(x->net->arena, "op=%s outer=%d pop=%d", op, axis, count);
    Dims dims = dims_splice(x->dims, axis, count, SCALAR);
    return nn_bind(x->net, (Binding){"reduce", {x}, rest, x->dtype, .dims = dims});
}

// Cuts an axis into rows of `width`. Lanes sum the columns first, and blocks the rows.
static Value sum_in_rows(Value x, int axis, int width, bool in_lanes) {
    int rows = nn_length(x, axis) / width, left_over = nn_length(x, axis) % width;
    Value whole = nn_slice(x, axis, 0, rows * width);
    Value table = nn_reshape(whole, dims_splice(x->dims, axis, 1, DIMS(rows, width)));
    Value parts = in_lanes ? nn_fold(table, "add", axis, 1) : nn_sum(table, axis + 1);
    Value total = nn_sum(parts, axis);
    if (left_over == 0) {
        return total;
    }
    return nn_add(total, nn_sum(nn_slice(x, axis, rows * width, left_over), axis));
}

Value nn_sum(Value x, int axis) {
    axis = nn_axis(x, axis);
    int length = nn_length(x, axis);
    bool is_contiguous = dims_size(dims_splice(x->dims, 0, axis + 1, SCALAR)) == 1;
    int block = is_contiguous ? MOST_TERMS * WIDE_LANES : MOST_TERMS;
    if (length > block) {
        return sum_in_rows(x, axis, block, false);
    }
    if (is_contiguous && length >= 2 * NARROW_LANES) {
        return sum_in_rows(x, axis, length >= 2 * WIDE_LANES ? WIDE_LANES : NARROW_LANES, true);
    }
    return nn_fold(x, "add", axis, 1);
}

Value nn_mean(Value x, int axis) {
    return nn_scale(nn_sum(x, axis), 1 / (float)nn_length(x, axis));
}

Value nn_dot(Value x, Value y) {
    nn_require(x->dims.rank >= 1 && y->dims.rank >= 1 && nn_length(x, -1) == nn_length(y, -1),
               "dot", x, y, "the last axes must have one length");
    return nn_sum(nn_mul(x, y), -1);
}

// Strict order costs a matmul nothing, because it has many sums to work on side by side.
Value nn_matmul(Value a, Value b) {
    nn_require(a->dims.rank >= 2 && b->dims.rank >= 2 && nn_length(a, -1) == nn_length(b, -2),
               "matmul", a, b, "it takes [..., m, k] and [..., k, n]");
    for (int axis = -3; axis >= -a->dims.rank && axis >= -b->dims.rank; axis--) {
        int left = nn_length(a, axis), right = nn_length(b, axis);
        nn_require(left == right || left == 1 || right == 1, "matmul", a, b,
                   "the leading axes do not broadcast");
    }
    Value columns = nn_unsqueeze(a, -1);                      // [..., m, k, 1]
    Value rows = b->dims.rank == 2 ? b : nn_unsqueeze(b, -3); // [..., 1, k, n]
    return nn_fold(nn_mul(columns, rows), "add", -2, 1);
}
