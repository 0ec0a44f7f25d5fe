// Large programs as a framework would write them: a chain of random layers. Every layer takes any
// value of two to four axes, and gives another.
#include "large.h"

#include <math.h>

#include "nn_layers.h"

typedef struct {
    Net *net;
    Random *random;
    LIST(Value) values; // the input, and the result of each layer
} Chain;

static const char *new_name(Chain *chain, const char *stem) {
    return text_format(chain->net->arena, "%s%d", stem, chain->net->buffers.count);
}

static Value input(Chain *chain, Dtype dtype, Dims dims) {
    return nn_input(chain->net, new_name(chain, "in"), dtype, dims);
}

static Dims with_length(Value x, int axis, int length) {
    return dims_splice(x->dims, nn_axis(x, axis), 1, DIMS(length));
}

// An input whose last two axes may be stored the other way round.
static Value matrices(Chain *chain, Dtype dtype, Dims dims) {
    if (random_chance(chain->random, 65)) {
        return input(chain, dtype, dims);
    }
    int last = dims.rank - 1;
    Dims swapped = dims_splice(dims, last - 1, 2, DIMS(dims.at[last], dims.at[last - 1]));
    return nn_transpose(input(chain, dtype, swapped));
}

static Value floats(Value x) {
    return x->dtype == DTYPE_F32 ? x : nn_cast(x, DTYPE_F32);
}

static Value numbers(Chain *chain, Value x) {
    return x->dtype == DTYPE_BOOL ? nn_cast(x, large_dtype(chain->random)) : x;
}

static Value literal(Value like, int number) {
    return like->dtype == DTYPE_F32 ? nn_float(like, (float)number) : nn_int(like, number);
}

static int any_axis(Chain *chain, Value x) {
    return random_chance(chain->random, 50) ? -1 : random_below(chain->random, x->dims.rank);
}

static const char *any_fold(Chain *chain) {
    return random_chance(chain->random, 75) ? "add" : "max";
}

// The longest that a new axis may be, if it replaces one of x's and each result takes `terms`.
static int64_t room(Value x, int axis, int terms) {
    int64_t others = dims_size(x->dims) / nn_length(x, axis);
    int64_t by_size = LARGE_ELEMENTS / (others > terms ? others : terms);
    int64_t by_work = LARGE_TURNS / (others * terms);
    return by_size < by_work ? by_size : by_work;
}

// Keeps a sum of products near 1, so that a later softmax does not round its terms away.
static Value tamed(Chain *chain, Value sum, int terms) {
    bool scales = sum->dtype == DTYPE_F32 && random_chance(chain->random, 70);
    return scales ? nn_scale(sum, 0.25f / sqrtf((float)terms)) : sum;
}

// A matrix product, of x and weights either way round, or at times with other ops in it.
static Value product(Chain *chain, Value x) {
    x = numbers(chain, x);
    bool is_left = random_chance(chain->random, 70);
    int axis = is_left ? -1 : -2, terms = nn_length(x, axis);
    int length = large_length(chain->random, room(x, axis, terms));
    Dims dims = is_left ? DIMS(terms, length) : DIMS(length, terms);
    Dims batched = dims_splice(x->dims, x->dims.rank - 2, 2, dims);
    bool is_batched = dims_size(batched) <= LARGE_ELEMENTS && random_chance(chain->random, 50);
    Value weights = matrices(chain, x->dtype, is_batched ? batched : dims);
    Value a = nn_unsqueeze(is_left ? x : weights, -1);
    Value b = nn_unsqueeze(is_left ? weights : x, -3);
    Value pairs = random_chance(chain->random, 88) ? nn_mul(a, b) : nn_add(a, b);
    const char *fold = random_chance(chain->random, 90) ? "add" : "max";
    return tamed(chain, nn_fold(pairs, fold, -2, 1), terms);
}

// Something to combine with x: an earlier value, or an input that may have axes of length 1.
static Value partner(Chain *chain, Value x, Dtype dtype) {
    Value earlier = chain->values.items[random_below(chain->random, chain->values.count)];
    if (earlier != x && earlier->dtype == dtype && dims_equal(earlier->dims, x->dims)) {
        return earlier;
    }
    Dims dims = x->dims;
    for (int axis = 0; axis < dims.rank; axis++) {
        dims.at[axis] = random_chance(chain->random, 40) ? 1 : dims.at[axis];
    }
    return matrices(chain, dtype, dims);
}

static Value arithmetic(Chain *chain, Value x) {
    static Value (*const ops[])(Value, Value) = {nn_add, nn_add, nn_sub, nn_mul, nn_max, nn_less};
    x = numbers(chain, x);
    Value y = partner(chain, x, x->dtype);
    return RANDOM_ITEM(chain->random, ops)(x, y);
}

static Value masking(Chain *chain, Value x) {
    if (x->dtype == DTYPE_BOOL) {
        Value chosen = partner(chain, x, large_dtype(chain->random));
        return nn_where(x, chosen, literal(chosen, 1));
    }
    Value rows = nn_unsqueeze(nn_arange(x, nn_length(x, -2)), -1);
    Value mask = random_chance(chain->random, 60) ? partner(chain, x, DTYPE_BOOL)
                                                  : nn_less(rows, nn_arange(x, nn_length(x, -1)));
    return nn_where(mask, literal(x, 0), x);
}

static Value log_of_square(Value x) {
    return nn_log(nn_shift(nn_mul(x, x), 0.5f));
}

static Value activation(Chain *chain, Value x) {
    static Value (*const ops[])(Value) = {nn_relu, nn_relu, nn_gelu, nn_sigmoid, log_of_square};
    if (x->dtype == DTYPE_I32) {
        return nn_mod(x, nn_int(x, random_between(chain->random, 2, 40)));
    }
    return random_chance(chain->random, 15) ? nn_cast(nn_scale(floats(x), 9), DTYPE_I32)
                                            : RANDOM_ITEM(chain->random, ops)(floats(x));
}

// In strict order, or in the library's lanes and blocks. The axis stays, with length 1.
static Value folded(Chain *chain, Value x, int axis) {
    bool in_lanes = random_chance(chain->random, 40);
    Value fold = in_lanes ? nn_sum(x, axis) : nn_fold(x, any_fold(chain), axis, 1);
    return nn_reshape(fold, with_length(x, axis, 1));
}

static Value reduction(Chain *chain, Value x) {
    x = numbers(chain, x);
    if (random_chance(chain->random, 20)) {
        x = nn_reshape(x, DIMS(1, (int)dims_size(x->dims)));
        return folded(chain, x, -1);
    }
    int axis = any_axis(chain, x);
    x = random_chance(chain->random, 50) ? nn_mul(x, partner(chain, x, x->dtype)) : x;
    return folded(chain, x, axis);
}

static Value normalisation(Chain *chain, Value x) {
    int way = random_below(chain->random, 10);
    if (way < 3 || x->dtype != DTYPE_F32) {
        x = numbers(chain, x);
        int axis = any_axis(chain, x);
        return nn_sub(x, folded(chain, x, axis));
    }
    if (way < 7) {
        return way < 6 ? nn_softmax(x) : nn_log_softmax(x);
    }
    Value gain = input(chain, DTYPE_F32, DIMS(nn_length(x, -1)));
    return nn_layer_norm(x, gain, input(chain, DTYPE_F32, gain->dims), 1e-5f);
}

static Value attention(Chain *chain, Value x) {
    int width = nn_length(x, -1);
    int64_t most = room(x, -1, width) / 2, heads = dims_size(x->dims) / width / nn_length(x, -2);
    int64_t most_keys = LARGE_ELEMENTS / heads / width;
    int keys = large_length(chain->random, most < most_keys ? most : most_keys);
    Value key = matrices(chain, DTYPE_F32, with_length(x, -2, keys));
    Value value = matrices(chain, DTYPE_F32, key->dims);
    return nn_attention(nn_scale(floats(x), 0.25f), key, value, random_chance(chain->random, 40));
}

// x's elements as images: with three or four axes as they are, and otherwise cut into channels.
static Value as_images(Chain *chain, Value x) {
    if (x->dims.rank > 2) {
        return x->dims.rank == 4 ? x : nn_unsqueeze(x, 0);
    }
    int rows = nn_length(x, 0), channels = random_between(chain->random, 1, rows < 6 ? rows : 6);
    x = nn_slice(x, 0, 0, rows / channels * channels);
    return nn_reshape(x, DIMS(1, channels, rows / channels, nn_length(x, 1)));
}

static int window_size(Chain *chain, int padded_length) {
    static const int sizes[] = {1, 2, 3, 3, 3, 5};
    int size = RANDOM_ITEM(chain->random, sizes);
    return size < padded_length ? size : padded_length;
}

static Value convolution(Chain *chain, Value x) {
    x = as_images(chain, floats(x));
    Slide slide = {.stride = random_chance(chain->random, 75) ? 1 : 2};
    slide.padding = random_below(chain->random, 3);
    int rows = window_size(chain, nn_length(x, 2) + 2 * slide.padding);
    int columns = window_size(chain, nn_length(x, 3) + 2 * slide.padding);
    if (random_chance(chain->random, 25)) {
        int size = rows < columns ? rows : columns;
        slide.padding = slide.padding < size ? slide.padding : size - 1;
        return (random_chance(chain->random, 50) ? nn_max_pool : nn_average_pool)(x, size, slide);
    }
    int terms = nn_length(x, 1) * rows * columns;
    int count = large_length(chain->random, room(x, 1, terms));
    Value filters = input(chain, DTYPE_F32, DIMS(count, nn_length(x, 1), rows, columns));
    return tamed(chain, nn_conv2d(x, filters, slide), terms);
}

// Each element with some of its neighbours, and zeros beyond the edges.
static Value stencil(Chain *chain, Value x) {
    x = numbers(chain, x);
    int before = random_below(chain->random, 3);
    int reach = before + random_between(chain->random, before == 0, 2);
    Value padded = nn_pad(nn_pad(x, -2, before, reach - before), -1, before, reach - before);
    Value total = x;
    for (int count = random_between(chain->random, 1, 6); count > 0; count--) {
        Value rows = nn_slice(padded, -2, random_below(chain->random, reach + 1), nn_length(x, -2));
        Value moved = nn_slice(rows, -1, random_below(chain->random, reach + 1), nn_length(x, -1));
        total = (random_chance(chain->random, 85) ? nn_add : nn_max)(total, moved);
    }
    return total;
}

static Value turning(Chain *chain, Value x) {
    Dims order = x->dims;
    large_shuffle(chain->random, order.rank, order.at);
    return random_chance(chain->random, 60) ? nn_transpose(x) : nn_permute(x, order);
}

static Value moving(Chain *chain, Value x) {
    int axis = any_axis(chain, x), length = nn_length(x, axis);
    int start = random_below(chain->random, length < 5 ? length : 5);
    switch (random_below(chain->random, 5)) {
    case 0:
        return nn_slice(x, axis, start, length - start);
    case 1:
        return nn_pad(x, axis, start, random_between(chain->random, 1, 4));
    case 2:
        return nn_reshape(x, DIMS(length, (int)(dims_size(x->dims) / length)));
    case 3:
        return nn_embedding(x, input(chain, DTYPE_I32, DIMS(nn_length(x, 0))));
    default:
        return nn_bind(chain->net, (Binding){"stage", {x}, NULL, x->dtype, .dims = x->dims});
    }
}

static Value (*const layers[])(Chain *chain, Value x) = {
    product, product,    product,       product,       product,       arithmetic,  arithmetic,
    masking, activation, activation,    reduction,     reduction,     attention,   attention,
    stencil, stencil,    normalisation, normalisation, normalisation, convolution, convolution,
    turning, turning,    moving,        moving,
};

static Value first_input(Chain *chain) {
    static const int ranks[] = {2, 2, 2, 2, 3, 3, 4};
    Dims dims = {.rank = RANDOM_ITEM(chain->random, ranks)};
    int64_t most = random_chance(chain->random, 70) ? LARGE_ELEMENTS / 4 : LARGE_ELEMENTS;
    for (int axis = 0; axis < dims.rank; axis++) {
        int64_t longest = axis < dims.rank - 2 ? 3 + 4 * axis : most;
        dims.at[axis] = large_length(chain->random, longest);
        most /= dims.at[axis];
    }
    Dtype dtype = random_chance(chain->random, 6) ? DTYPE_BOOL : large_dtype(chain->random);
    return input(chain, dtype, dims);
}

// The result goes to a new buffer, or over the input that it came from, or trains that input.
static void finish(Chain *chain, Value first, Value last) {
    int way = random_below(chain->random, 10);
    if (way < 2 && first->dtype == last->dtype && dims_equal(first->dims, last->dims)) {
        nn_update(first, last);
        return;
    }
    nn_output(new_name(chain, "out"), last);
    bool has_slope = true;
    for (int i = 0; i < chain->values.count; i++) {
        has_slope &= chain->values.items[i]->dtype == DTYPE_F32;
    }
    if (way == 2 && has_slope) {
        Value loss = nn_fold(nn_mul(last, last), "add", 0, last->dims.rank);
        nn_sgd(first, nn_gradient(loss, first), nn_float(first, 0.125f));
    }
}

Slice large_layers(Arena *arena, Random *random) {
    Chain chain = {nn_new(arena), random, .values = {0}};
    Value first = first_input(&chain), x = first;
    for (int count = random_between(random, 1, 4); count > 0; count--) {
        if (x != first && random_chance(random, 12)) {
            nn_output(new_name(&chain, "out"), x);
        }
        PUSH(arena, &chain.values, x);
        x = RANDOM_ITEM(random, layers)(&chain, x);
        count = dims_size(x->dims) > 2 * (int64_t)LARGE_ELEMENTS ? 0 : count;
    }
    PUSH(arena, &chain.values, x);
    finish(&chain, first, x);
    Text text = text_new(arena);
    nn_print(chain.net, &text);
    return (Slice){text.data, text.length};
}
