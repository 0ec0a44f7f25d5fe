// Uses the tensor library as a program of one's own would, for what `uirc model` cannot ask of it.
//
//   probe slope LAYER   prints a program that finds a layer's slope along a direction in two ways
//   probe misuse NAME   makes a mistake
#include <stdio.h>
#include <string.h>

#include "nn_layers.h"

#define STEP 0.001f

static bool is(const char *name, const char *wanted) {
    return strcmp(name, wanted) == 0;
}

// x is [2, 2, 5, 5], and plays every part that has a gradient.
static Value apply(const char *layer, Value x) {
    Value flat = nn_reshape(x, DIMS(100));
    if (is(layer, "matmul")) {
        return nn_matmul(x, nn_slice(x, 1, 0, 1));
    }
    if (is(layer, "conv2d")) {
        return nn_conv2d(x, nn_slice(nn_slice(x, 2, 1, 3), 3, 0, 2), (Slide){2, 1});
    }
    if (is(layer, "max_pool") || is(layer, "average_pool")) {
        return (is(layer, "max_pool") ? nn_max_pool : nn_average_pool)(x, 3, (Slide){2, 1});
    }
    if (is(layer, "layer_norm")) {
        return nn_layer_norm(x, nn_slice(flat, 0, 0, 5), nn_slice(flat, 0, 9, 5), 1e-5f);
    }
    if (is(layer, "attention")) {
        return nn_attention(x, nn_transpose(x), x, true);
    }
    if (is(layer, "embedding")) {
        return nn_embedding(nn_reshape(x, DIMS(4, 25)), nn_arange(x, 7));
    }
    if (is(layer, "cross_entropy")) {
        return nn_cross_entropy(nn_reshape(x, DIMS(4, 25)), nn_arange(x, 4));
    }
    return is(layer, "gelu") ? nn_gelu(nn_scale(x, 40)) : nn_softmax(flat);
}

static Value loss_of(const char *layer, Value x) {
    Value y = apply(layer, x);
    Value flat = nn_reshape(y, DIMS((int)dims_size(y->dims)));
    return nn_dot(flat, flat);
}

static void write_slopes(Net *net, const char *layer) {
    Value x = nn_input(net, "x", DTYPE_F32, DIMS(2, 2, 5, 5));
    Value direction = nn_input(net, "direction", DTYPE_F32, x->dims);
    Value step = nn_scale(direction, STEP);
    Value rise = nn_sub(loss_of(layer, nn_add(x, step)), loss_of(layer, nn_sub(x, step)));
    nn_output("measured", nn_scale(rise, 1 / (2 * STEP)));
    nn_output("out", nn_fold(nn_mul(nn_gradient(loss_of(layer, x), x), direction), "add", 0, 4));
}

static Value misuse(Net *net, const char *name) {
    Value a = nn_input(net, "a", DTYPE_F32, DIMS(2, 3));
    Value b = nn_input(net, is(name, "name") ? "a" : "b", DTYPE_F32, DIMS(4, 5));
    if (is(name, "update")) {
        nn_update(a, nn_slice(nn_slice(b, 0, 0, 2), 1, 0, 3));
    }
    return is(name, "matmul")    ? nn_matmul(a, b)
           : is(name, "add")     ? nn_add(a, b)
           : is(name, "dtype")   ? nn_mul(a, nn_int(a, 2))
           : is(name, "reshape") ? nn_reshape(a, DIMS(7))
           : is(name, "axis")    ? nn_sum(a, 2)
                                 : a;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fail("usage: probe slope LAYER | misuse NAME");
    }
    Arena arena = {0};
    Net *net = nn_new(&arena);
    if (is(argv[1], "slope")) {
        write_slopes(net, argv[2]);
    } else {
        nn_output("out", misuse(net, argv[2]));
    }
    Text text = text_new(&arena);
    nn_print(net, &text);
    fputs(text.data, stdout);
    arena_free(&arena);
    return 0;
}
