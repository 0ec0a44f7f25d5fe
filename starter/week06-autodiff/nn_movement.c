// The tensor library's shapes, and its ops that only rearrange elements.
#include <string.h>

#include "nn.h"

int64_t dims_size(Dims dims) {
    int64_t size = 1;
    for (int i = 0; i < dims.rank; i++) {
        size = saturating_multiply(size, dims.at[i] > 0 ? dims.at[i] : 0);
    }
    return size;
}

bool dims_equal(Dims a, Dims b) {
    return a.rank == b.rank && memcmp(a.at, b.at, (size_t)a.rank * sizeof *a.at) == 0;
}

Dims dims_splice(Dims dims, int axis, int count, Dims inserted) {
    Dims result = dims;
    result.rank = dims.rank - count + inserted.rank;
    if (result.rank > NN_MAX_RANK) {
        fail("a value of the tensor library has at most %d axes", NN_MAX_RANK);
    }
    for (int i = axis; i < result.rank; i++) {
        bool is_new = i < axis + inserted.rank;
        result.at[i] = is_new ? inserted.at[i - axis] : dims.at[i - inserted.rank + count];
    }
    return result;
}

const char *dims_text(Arena *arena, Dims dims) {
    Text text = text_new(arena);
    for (int i = 0; i < dims.rank; i++) {
        text_print(&text, "%s%d", i > 0 ? " " : "", dims.at[i]);
    }
    return text_format(arena, "[%s]", text.data);
}

int nn_axis(Value x, int axis) {
    if (axis < -x->dims.rank || axis >= x->dims.rank) {
        nn_require(false, text_format(x->net->arena, "axis %d", axis), x, NULL, "there is none");
    }
    return axis < 0 ? axis + x->dims.rank : axis;
}

int nn_length(Value x, int axis) {
    return x->dims.at[nn_axis(x, axis)];
}

// `op x operands`, which has the shape `dims`.
static Value move(const char *op, Value x, const char *operands, Dims dims) {
    return nn_bind(x->net, (Binding){op, {x}, operands, x->dtype, .dims = dims});
}

// A length that was worked out in 64 bits.
static int fit_length(const char *op, Value x, int64_t length) {
    nn_require(length <= INT32_MAX, op, x, NULL, "an axis would pass 2^31 - 1 elements");
    return (int)length;
}

Value nn_arange(Value like, int length) {
    Value n = nn_int(like, length);
    nn_require(length >= 1, "arange", n, NULL, "the length is less than 1");
    return nn_bind(like->net, (Binding){"arange", {n}, NULL, DTYPE_I32, .dims = DIMS(length)});
}

Value nn_reshape(Value x, Dims dims) {
    Binding wanted = {.net = x->net, .dtype = x->dtype, .dims = dims};
    nn_require(dims_size(dims) == dims_size(x->dims), "reshape", x, &wanted, "the sizes differ");
    return dims_equal(dims, x->dims) ? x : move("reshape", x, dims_text(x->net->arena, dims), dims);
}

Value nn_permute(Value x, Dims order) {
    Dims dims = x->dims;
    unsigned seen = 0;
    bool moves = false;
    for (int i = 0; i < order.rank; i++) {
        order.at[i] = nn_axis(x, order.at[i]);
        dims.at[i] = x->dims.at[order.at[i]];
        seen |= 1u << order.at[i];
        moves |= order.at[i] != i;
    }
    nn_require(order.rank == dims.rank && seen == (1u << dims.rank) - 1, "permute", x, NULL,
               "the order must hold each axis once");
    return moves ? move("permute", x, dims_text(x->net->arena, order), dims) : x;
}

Value nn_unsqueeze(Value x, int axis) {
    int position = axis < 0 ? axis + x->dims.rank + 1 : axis;
    nn_require(position >= 0 && position <= x->dims.rank, "unsqueeze", x, NULL, "no such axis");
    return nn_reshape(x, dims_splice(x->dims, position, 0, DIMS(1)));
}

Value nn_move_axis(Value x, int from, int to) {
    Dims order = {.rank = x->dims.rank};
    for (int i = 0; i < order.rank; i++) {
        order.at[i] = i;
    }
    Dims others = dims_splice(order, nn_axis(x, from), 1, SCALAR);
    return nn_permute(x, dims_splice(others, nn_axis(x, to), 0, DIMS(from)));
}

Value nn_transpose(Value x) {
    return nn_move_axis(x, -1, -2);
}

// A shrink or a pad that changes one axis.
static Value resize(const char *op, Value x, int axis, int offset, int length) {
    Dims offsets = {.rank = x->dims.rank}, dims = x->dims;
    offsets.at[nn_axis(x, axis)] = offset;
    dims.at[nn_axis(x, axis)] = length;
    Arena *arena = x->net->arena;
    const char *operands =
        text_format(arena, "%s %s", dims_text(arena, offsets), dims_text(arena, dims));
    return dims_equal(dims, x->dims) ? x : move(op, x, operands, dims);
}

Value nn_slice(Value x, int axis, int start, int length) {
    nn_require(start >= 0 && length >= 1 && length <= nn_length(x, axis) - start, "slice", x, NULL,
               "it does not lie inside the axis");
    return resize("shrink", x, axis, start, length);
}

Value nn_pad(Value x, int axis, int before, int after) {
    nn_require(before >= 0 && after >= 0, "pad", x, NULL, "the padding is negative");
    int length = fit_length("pad", x, (int64_t)before + nn_length(x, axis) + after);
    return resize("pad", x, axis, before, length);
}

// Replaces `count` axes from `axis` on by `dims`.
static Value regroup(Value x, int axis, int count, Dims dims) {
    return nn_reshape(x, dims_splice(x->dims, axis, count, dims));
}

// From an axis [length] to two, [size, length + 1], of which row r starts at element r. This is
// week 5's recipe: lay copies of the axis end to end, and cut them into rows that are one longer.
static Value shifted_copies(Value x, int axis, int size) {
    int length = nn_length(x, axis);
    int total = fit_length("windows", x, ((int64_t)size + 1) * length);
    Value copies = move("expand", x, text_format(x->net->arena, "%d", size + 1),
                        dims_splice(x->dims, 0, 0, DIMS(size + 1)));
    Value line = regroup(nn_move_axis(copies, 0, axis), axis, 2, DIMS(total));
    return regroup(nn_slice(line, axis, 0, size * (length + 1)), axis, 1, DIMS(size, length + 1));
}

Value nn_windows(Value x, int axis, int size, int stride) {
    axis = nn_axis(x, axis);
    int length = nn_length(x, axis);
    nn_require(size >= 1 && size <= length && stride >= 1, "windows", x, NULL,
               "a window must fit inside the axis, and its stride be at least 1");
    int count = (length - size) / stride + 1;
    stride = count == 1 ? size : stride;
    int span = fit_length("windows", x, (int64_t)count * stride);
    if (span > length) {
        x = nn_pad(x, axis, 0, span - length); // the gap after the last window; nothing reads it
    }
    if (stride >= size) { // no overlap, so no copies
        Value strides = regroup(nn_slice(x, axis, 0, span), axis, 1, DIMS(count, stride));
        return nn_slice(strides, axis + 1, 0, size);
    }
    Value rows = nn_slice(shifted_copies(x, axis, size), axis + 1, 0, span);
    Value starts = nn_slice(regroup(rows, axis + 1, 1, DIMS(count, stride)), axis + 2, 0, 1);
    return nn_move_axis(regroup(starts, axis + 1, 2, DIMS(count)), axis, axis + 1);
}
