// Convolution and pooling: a fold over sliding windows, which are only a view of the image.
#include <math.h>

#include "nn_layers.h"

static Value pad_around(Value x, int padding) {
    return nn_pad(nn_pad(x, -2, padding, padding), -1, padding, padding);
}

// From [batch, channels, height, width] to [batch, channels, y, x, rows, columns].
static Value patches(Value padded, int rows, int columns, int stride) {
    Value windows = nn_windows(nn_windows(padded, 3, columns, stride), 2, rows, stride);
    return nn_move_axis(windows, 3, 4);
}

static bool fits(Value padded, int rows, int columns) {
    return rows <= nn_length(padded, 2) && columns <= nn_length(padded, 3);
}

Value nn_conv2d(Value images, Value filters, Slide slide) {
    nn_require(images->dims.rank == 4 && filters->dims.rank == 4 &&
                   nn_length(images, 1) == nn_length(filters, 1),
               "conv2d", images, filters,
               "it takes [batch, channels, height, width] and [out, channels, rows, columns]");
    int rows = nn_length(filters, 2), columns = nn_length(filters, 3);
    Value padded = pad_around(images, slide.padding);
    nn_require(fits(padded, rows, columns), "conv2d", images, filters,
               "a filter is larger than the padded image");
    // Both line up with [batch, out, y, x, channels, rows, columns].
    Value seen = nn_unsqueeze(nn_move_axis(patches(padded, rows, columns, slide.stride), 1, 3), 1);
    Value weights = nn_reshape(filters, dims_splice(filters->dims, 1, 0, DIMS(1, 1)));
    return nn_fold(nn_mul(seen, weights), "add", 4, 3);
}

static Value pad_for_pool(const char *op, Value images, int size, int padding) {
    nn_require(images->dims.rank == 4, op, images, NULL, "it takes four axes");
    nn_require(padding < size, op, images, NULL, "a window would hold nothing but padding");
    Value padded = pad_around(images, padding);
    nn_require(fits(padded, size, size), op, images, NULL,
               "the window is larger than the padded image");
    return padded;
}

// For each place along an axis of the padded images, whether it is padding.
static Value is_border(Value padded, int axis, int padding) {
    int length = nn_length(padded, axis);
    Value place = nn_arange(padded, length);
    Value is_before = nn_less(place, nn_int(padded, padding));
    return nn_max(is_before, nn_less(nn_int(padded, length - padding - 1), place));
}

Value nn_max_pool(Value images, int size, Slide slide) {
    Value padded = pad_for_pool("max_pool", images, size, slide.padding);
    if (slide.padding > 0) {
        Value is_above_or_below = nn_unsqueeze(is_border(padded, 2, slide.padding), -1);
        Value is_outside = nn_max(is_above_or_below, is_border(padded, 3, slide.padding));
        padded = nn_where(is_outside, nn_float(images, -INFINITY), padded);
    }
    return nn_fold(patches(padded, size, size, slide.stride), "max", 4, 2);
}

Value nn_average_pool(Value images, int size, Slide slide) {
    Value padded = pad_for_pool("average_pool", images, size, slide.padding);
    Value sums = nn_fold(patches(padded, size, size, slide.stride), "add", 4, 2);
    return nn_scale(sums, 1 / ((float)size * (float)size));
}
