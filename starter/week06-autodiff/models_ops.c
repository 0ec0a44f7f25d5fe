// Programs that each do one thing: the library's ops alone, and the small benchmark workloads.
//
// C leaves open the order in which a call's arguments are computed, and slots are given out in
// order. So no call here has two arguments that each add an input.
#include "models.h"
#include "nn_layers.h"

static Value floats(Net *net, const char *name, Dims dims) {
    return nn_input(net, name, DTYPE_F32, dims);
}

static void matmul(Net *net, const int *n) {
    Value a = floats(net, "a", DIMS(n[0], n[1]));
    nn_output("out", nn_matmul(a, floats(net, "b", DIMS(n[1], n[2]))));
}

static void batched_matmul(Net *net, const int *n) {
    Value a = floats(net, "a", DIMS(n[0], n[1], n[2]));
    nn_output("out", nn_matmul(a, floats(net, "b", DIMS(n[0], n[2], n[3]))));
}

static void matrix_vector(Net *net, const int *n) {
    Value matrix = floats(net, "matrix", DIMS(n[0], n[1]));
    nn_output("out", nn_dot(matrix, floats(net, "vector", DIMS(n[1]))));
}

static void vector_matrix(Net *net, const int *n) {
    Value column = nn_unsqueeze(floats(net, "vector", DIMS(n[0])), -1);
    nn_output("out", nn_sum(nn_mul(column, floats(net, "matrix", DIMS(n[0], n[1]))), 0));
}

static void sum(Net *net, const int *n) {
    nn_output("out", nn_sum(floats(net, "x", DIMS(n[0])), 0));
}

static void transpose(Net *net, const int *n) {
    nn_output("out", nn_transpose(floats(net, "x", DIMS(n[0], n[1]))));
}

static void square(Net *net, const int *n) {
    Value x = nn_input(net, "x", DTYPE_I32, DIMS(n[0]));
    nn_output("out", nn_mul(x, x));
}

// (max((x * y + x) * 0.5 + y, 0) * x + 1) * y
static void chain(Net *net, const int *n) {
    Value x = floats(net, "x", DIMS(n[0]));
    Value y = floats(net, "y", DIMS(n[0]));
    Value positive = nn_relu(nn_add(nn_scale(nn_add(nn_mul(x, y), x), 0.5f), y));
    nn_output("out", nn_mul(nn_shift(nn_mul(positive, x), 1), y));
}

// The sum of each element and its two neighbours along one axis.
static Value sum_of_three(Value padded, int axis) {
    int length = nn_length(padded, axis) - 2;
    Value total = nn_slice(padded, axis, 0, length);
    for (int start = 1; start <= 2; start++) {
        total = nn_add(total, nn_slice(padded, axis, start, length));
    }
    return total;
}

// A cell is 0 or 1, and all beyond the board is dead. Counting the cell itself, 3 living cells in
// the square around it give life, and 4 leave it as it is.
static void life(Net *net, const int *n) {
    Value cells = nn_input(net, "cells", DTYPE_I32, DIMS(n[0], n[1]));
    Value padded = nn_pad(nn_pad(cells, 0, 1, 1), 1, 1, 1);
    Value living = sum_of_three(sum_of_three(padded, 0), 1);
    Value dead = nn_int(cells, 0), born = nn_int(cells, 1);
    Value otherwise = nn_where(nn_differs(living, nn_int(cells, 4)), dead, cells);
    nn_output("out", nn_where(nn_differs(living, nn_int(cells, 3)), otherwise, born));
}

static void relu(Net *net, const int *n) {
    nn_output("out", nn_relu(floats(net, "x", DIMS(n[0]))));
}

static void sigmoid(Net *net, const int *n) {
    nn_output("out", nn_sigmoid(floats(net, "x", DIMS(n[0]))));
}

static void gelu(Net *net, const int *n) {
    nn_output("out", nn_gelu(floats(net, "x", DIMS(n[0]))));
}

static void softmax(Net *net, const int *n) {
    nn_output("out", nn_softmax(floats(net, "x", DIMS(n[0], n[1]))));
}

static void log_softmax(Net *net, const int *n) {
    nn_output("out", nn_log_softmax(floats(net, "x", DIMS(n[0], n[1]))));
}

static void layer_norm(Net *net, const int *n) {
    Value x = floats(net, "x", DIMS(n[0], n[1]));
    Value gain = floats(net, "gain", DIMS(n[1]));
    nn_output("out", nn_layer_norm(x, gain, floats(net, "bias", DIMS(n[1])), 1e-5f));
}

static Value images(Net *net, const int *n) {
    return floats(net, "images", DIMS(n[0], n[1], n[2], n[3]));
}

static void conv2d(Net *net, const int *n) {
    Value x = images(net, n);
    Value filters = floats(net, "filters", DIMS(n[4], n[1], n[5], n[6]));
    nn_output("out", nn_conv2d(x, filters, (Slide){n[7], n[8]}));
}

static void max_pool(Net *net, const int *n) {
    nn_output("out", nn_max_pool(images(net, n), n[4], (Slide){n[5], n[6]}));
}

static void average_pool(Net *net, const int *n) {
    nn_output("out", nn_average_pool(images(net, n), n[4], (Slide){n[5], n[6]}));
}

static void attend(Net *net, Dims dims, bool is_causal) {
    Value query = floats(net, "query", dims);
    Value key = floats(net, "key", dims);
    nn_output("out", nn_attention(query, key, floats(net, "value", dims), is_causal));
}

static void attention(Net *net, const int *n) {
    attend(net, DIMS(n[0], n[1], n[2]), false);
}

static void causal_attention(Net *net, const int *n) {
    attend(net, DIMS(n[0], n[1], n[2]), true);
}

static void embedding(Net *net, const int *n) {
    Value table = floats(net, "table", DIMS(n[0], n[1]));
    nn_output("out", nn_embedding(table, nn_input(net, "ids", DTYPE_I32, DIMS(n[2]))));
}

static void cross_entropy(Net *net, const int *n) {
    Value logits = floats(net, "logits", DIMS(n[0], n[1]));
    nn_output("out", nn_cross_entropy(logits, nn_input(net, "labels", DTYPE_I32, DIMS(n[0]))));
}

static void sgd(Net *net, const int *n) {
    Value weight = floats(net, "weight", DIMS(n[0]));
    Value gradient = floats(net, "gradient", DIMS(n[0]));
    nn_sgd(weight, gradient, floats(net, "rate", SCALAR));
}

static void adam(Net *net, const int *n) {
    Value weight = floats(net, "weight", DIMS(n[0]));
    Value gradient = floats(net, "gradient", DIMS(n[0]));
    Adam optimiser = nn_adam_begin(floats(net, "rate", SCALAR), ADAM_DEFAULTS);
    nn_adam(&optimiser, weight, gradient);
}

#define IMAGES "BATCH CHANNELS HEIGHT WIDTH"

const Model models_of_ops[] = {
    {"matmul", "M K N", "Multiplies two matrices", matmul},
    {"batched-matmul", "BATCH M K N", "Multiplies pairs of matrices", batched_matmul},
    {"matrix-vector", "ROWS COLUMNS", "Multiplies a matrix by a vector, in lanes", matrix_vector},
    {"vector-matrix", "ROWS COLUMNS", "Multiplies a vector by a matrix, in blocks", vector_matrix},
    {"sum", "N", "Sums a vector, in blocks of lanes", sum},
    {"transpose", "ROWS COLUMNS", "Transposes a matrix", transpose},
    {"square", "N", "Squares integers", square},
    {"chain", "N", "Applies eight elementwise ops to two vectors", chain},
    {"life", "HEIGHT WIDTH", "Takes one step of the Game of Life", life},
    {"relu", "N", "Applies ReLU", relu},
    {"sigmoid", "N", "Applies the logistic function", sigmoid},
    {"gelu", "N", "Applies GELU", gelu},
    {"softmax", "ROWS COLUMNS", "Takes the softmax of each row", softmax},
    {"log-softmax", "ROWS COLUMNS", "Takes the logarithm of each row's softmax", log_softmax},
    {"layer-norm", "ROWS COLUMNS", "Normalises each row, with a gain and a bias", layer_norm},
    {"conv2d", IMAGES " FILTERS ROWS COLUMNS STRIDE PADDING", "Convolves images", conv2d},
    {"max-pool", IMAGES " SIZE STRIDE PADDING", "Takes the largest of each window", max_pool},
    {"average-pool", IMAGES " SIZE STRIDE PADDING", "Averages each window", average_pool},
    {"attention", "HEADS LENGTH WIDTH", "Attends to every position", attention},
    {"causal-attention", "HEADS LENGTH WIDTH", "Attends to no later position", causal_attention},
    {"embedding", "ROWS WIDTH IDS", "Looks up rows of a table", embedding},
    {"cross-entropy", "BATCH CLASSES", "Finds the mean loss of a classifier", cross_entropy},
    {"sgd", "N", "Takes one step of gradient descent", sgd},
    {"adam", "N", "Takes one step of Adam", adam},
    {0},
};
