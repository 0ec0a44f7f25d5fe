// Each op of the tensor library against plain loops in double precision.

#include "support/nn_run.h"

#include <math.h>

// Element i of a model's last buffer, from its sizes and the first contents of its buffers.
typedef double Formula(const int *n, double *const *in, int i);

static double dot(const double *x, int x_step, const double *y, int y_step, int count) {
    double total = 0;
    for (ptrdiff_t k = 0; k < count; k++) {
        total += x[k * x_step] * y[k * y_step];
    }
    return total;
}

static const double *row(const double *matrix, int index, int width) {
    return matrix + (ptrdiff_t)index * width;
}

static double total_of(const double *x, int count) {
    return dot(x, 1, &(double){1}, 0, count);
}

static double matmul(const int *n, double *const *in, int i) {
    return dot(row(in[0], i / n[2], n[1]), 1, in[1] + i % n[2], n[2], n[1]);
}

static double batched_matmul(const int *n, double *const *in, int i) {
    const double *b = row(in[1], i / (n[1] * n[3]), n[2] * n[3]);
    return dot(row(in[0], i / n[3], n[2]), 1, b + i % n[3], n[3], n[2]);
}

static double matrix_vector(const int *n, double *const *in, int i) {
    return dot(row(in[0], i, n[1]), 1, in[1], 1, n[1]);
}

static double vector_matrix(const int *n, double *const *in, int i) {
    return dot(in[0], 1, in[1] + i, n[1], n[0]);
}

static double sum(const int *n, double *const *in, G_GNUC_UNUSED int i) {
    return total_of(in[0], n[0]);
}

static double transpose(const int *n, double *const *in, int i) {
    return row(in[0], i % n[0], n[1])[i / n[0]];
}

static double square(G_GNUC_UNUSED const int *n, double *const *in, int i) {
    return in[0][i] * in[0][i];
}

static double chain(G_GNUC_UNUSED const int *n, double *const *in, int i) {
    double x = in[0][i], y = in[1][i];
    return (fmax((x * y + x) / 2 + y, 0) * x + 1) * y;
}

static double pixel(const double *plane, int height, int width, int y, int x, double outside) {
    return y < 0 || y >= height || x < 0 || x >= width ? outside : plane[y * width + x];
}

static double life(const int *n, double *const *in, int i) {
    double neighbours = -in[0][i];
    for (int k = 0; k < 9; k++) {
        int y = i / n[1] + k / 3 - 1, x = i % n[1] + k % 3 - 1;
        neighbours += pixel(in[0], n[0], n[1], y, x, 0);
    }
    return neighbours == 3 || (neighbours == 2 && in[0][i] == 1);
}

static double relu(G_GNUC_UNUSED const int *n, double *const *in, int i) {
    return fmax(in[0][i], 0);
}

static double sigmoid(G_GNUC_UNUSED const int *n, double *const *in, int i) {
    return 1 / (1 + exp(-in[0][i]));
}

static double gelu(G_GNUC_UNUSED const int *n, double *const *in, int i) {
    double x = in[0][i];
    return x / 2 * (1 + tanh(sqrt(2 / G_PI) * (x + 0.044715 * x * x * x)));
}

static double log_share(const double *x, int count, int chosen) {
    double total = 0;
    for (int k = 0; k < count; k++) {
        total += exp(x[k] - x[chosen]);
    }
    return -log(total);
}

static double log_softmax(const int *n, double *const *in, int i) {
    return log_share(row(in[0], i / n[1], n[1]), n[1], i % n[1]);
}

static double softmax(const int *n, double *const *in, int i) {
    return exp(log_softmax(n, in, i));
}

static double layer_norm(const int *n, double *const *in, int i) {
    const double *x = row(in[0], i / n[1], n[1]);
    double mean = total_of(x, n[1]) / n[1], variance = dot(x, 1, x, 1, n[1]) / n[1] - mean * mean;
    return (in[0][i] - mean) / sqrt(variance + 1e-5) * in[1][i % n[1]] + in[2][i % n[1]];
}

// The window of output element i: which plane of the output it is in, and its corner in the image.
typedef struct {
    int plane, top, left;
} Window;

static Window window_of(const int *n, int rows, int columns, const int *slide, int i) {
    int stride = slide[0], padding = slide[1];
    int height = (n[2] + 2 * padding - rows) / stride + 1;
    int width = (n[3] + 2 * padding - columns) / stride + 1;
    return (Window){i / (height * width), i / width % height * stride - padding,
                    i % width * stride - padding};
}

static double conv2d(const int *n, double *const *in, int i) {
    Window at = window_of(n, n[5], n[6], n + 7, i);
    int area = n[5] * n[6];
    const double *filter = row(in[1], at.plane % n[4], n[1] * area);
    double total = 0;
    for (int k = 0; k < n[1] * area; k++) {
        const double *plane = row(in[0], at.plane / n[4] * n[1] + k / area, n[2] * n[3]);
        total +=
            filter[k] * pixel(plane, n[2], n[3], at.top + k % area / n[6], at.left + k % n[6], 0);
    }
    return total;
}

static double pool(const int *n, const double *images, int i, bool is_max) {
    Window at = window_of(n, n[4], n[4], n + 5, i);
    double identity = is_max ? -INFINITY : 0, result = identity;
    for (int k = 0; k < n[4] * n[4]; k++) {
        double x = pixel(row(images, at.plane, n[2] * n[3]), n[2], n[3], at.top + k / n[4],
                         at.left + k % n[4], identity);
        result = is_max ? fmax(result, x) : result + x / (n[4] * n[4]);
    }
    return result;
}

static double max_pool(const int *n, double *const *in, int i) {
    return pool(n, in[0], i, true);
}

static double average_pool(const int *n, double *const *in, int i) {
    return pool(n, in[0], i, false);
}

static double attend(const int *n, double *const *in, int i, int keys_seen) {
    int width = n[2], query = i / width, first = query - query % n[1];
    double total = 0, mixed = 0;
    for (int key = first; key < first + keys_seen; key++) {
        double score = dot(row(in[0], query, width), 1, row(in[1], key, width), 1, width);
        total += exp(score / sqrt(width));
        mixed += exp(score / sqrt(width)) * row(in[2], key, width)[i % width];
    }
    return mixed / total;
}

static double attention(const int *n, double *const *in, int i) {
    return attend(n, in, i, n[1]);
}

static double causal_attention(const int *n, double *const *in, int i) {
    return attend(n, in, i, i / n[2] % n[1] + 1);
}

static double embedding(const int *n, double *const *in, int i) {
    return row(in[0], ((int)in[1][i / n[1]] + n[0]) % n[0], n[1])[i % n[1]];
}

static double cross_entropy(const int *n, double *const *in, G_GNUC_UNUSED int i) {
    double total = 0;
    for (int k = 0; k < n[0]; k++) {
        total -= in[1][k] < n[1] ? log_share(row(in[0], k, n[1]), n[1], (int)in[1][k]) : 0;
    }
    return total / n[0];
}

static double mlp_forward(const int *n, double *const *in, int i) {
    double logit = in[4][i % n[3]];
    for (int unit = 0; unit < n[2]; unit++) {
        double input = dot(row(in[0], i / n[3], n[1]), 1, in[1] + unit, n[2], n[1]) + in[2][unit];
        logit += fmax(input, 0) * row(in[3], unit, n[3])[i % n[3]];
    }
    return logit;
}

// Sums of these are exact, so one element too many or too few always shows.
static double whole(G_GNUC_UNUSED int slot, G_GNUC_UNUSED size_t index, double drawn) {
    return drawn < -0.5 ? -1 : drawn < 0 ? 1 : drawn < 0.5 ? 2 : -2;
}

static double far_out(G_GNUC_UNUSED int slot, size_t index, double drawn) {
    return drawn * (index % 2 ? 200 : 5);
}

static double near_1000(G_GNUC_UNUSED int slot, G_GNUC_UNUSED size_t index, double drawn) {
    return 1000 + 5 * drawn;
}

static double negative(G_GNUC_UNUSED int slot, G_GNUC_UNUSED size_t index, double drawn) {
    return drawn - 1;
}

static double dead_or_alive(G_GNUC_UNUSED int slot, G_GNUC_UNUSED size_t index, double drawn) {
    return drawn == 1;
}

typedef struct {
    const char *model;
    Formula *formula;
    size_t count; // of elements in the output
    Adjust *adjust;
} Case;

static const Case cases[] = {
    {"matmul 3 70 5", matmul, 15, NULL},
    {"matmul 1 1 1", matmul, 1, NULL},
    {"batched-matmul 2 3 4 5", batched_matmul, 30, NULL},
    {"matrix-vector 3 203", matrix_vector, 3, whole},
    {"vector-matrix 600 3", vector_matrix, 3, whole},
    {"sum 1", sum, 1, whole},
    {"sum 33", sum, 1, whole},
    {"sum 128", sum, 1, whole},
    {"sum 16385", sum, 1, whole},
    {"sum 33003", sum, 1, whole},
    {"transpose 3 5", transpose, 15, NULL},
    {"square 9", square, 9, negative},
    {"chain 40", chain, 40, NULL},
    {"life 9 12", life, 108, dead_or_alive},
    {"relu 9", relu, 9, NULL},
    {"sigmoid 60", sigmoid, 60, far_out},
    {"gelu 60", gelu, 60, far_out},
    {"softmax 3 37", softmax, 111, near_1000},
    {"log-softmax 3 37", log_softmax, 111, far_out},
    {"layer-norm 3 131", layer_norm, 393, NULL},
    {"conv2d 2 3 6 7 4 3 2 1 0", conv2d, 192, NULL},
    {"conv2d 1 2 7 8 3 3 3 2 1", conv2d, 48, NULL},
    {"conv2d 1 2 7 5 2 2 5 3 0", conv2d, 4, NULL},
    {"conv2d 1 1 9 7 1 1 4 3 0", conv2d, 6, NULL},
    {"max-pool 2 2 5 7 2 2 0", max_pool, 24, NULL},
    {"max-pool 1 2 5 6 3 2 1", max_pool, 18, negative},
    {"average-pool 1 2 5 6 3 1 1", average_pool, 60, NULL},
    {"attention 2 5 3", attention, 30, NULL},
    {"causal-attention 2 5 3", causal_attention, 30, NULL},
    {"embedding 5 3 8", embedding, 24, negative},
    {"cross-entropy 40 4", cross_entropy, 1, NULL},
    {"cross-entropy 9 2", cross_entropy, 1, NULL},
    {"mlp-forward 3 7 5 4", mlp_forward, 12, NULL},
};

static void agrees_with_its_formula(void **state) {
    const Case *test = *state;
    int sizes[12] = {0};
    char *rest = strchr(test->model, ' ');
    for (int *size = sizes; *rest; size++) {
        *size = (int)g_ascii_strtoull(rest, &rest, 10);
    }
    Buffers buffers = nn_run_model(test->model, test->adjust);
    int out = buffers.count - 1;
    assert_int_equal(buffers.sizes[out], test->count);
    for (size_t index = 0; index < test->count; index++) {
        nn_expect(&buffers, out, index, test->formula(sizes, buffers.before, (int)index));
    }
    buffers_free(&buffers);
}

int main(void) {
    struct CMUnitTest tests[G_N_ELEMENTS(cases)];
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        tests[index] = (struct CMUnitTest){cases[index].model, agrees_with_its_formula,
                                           .initial_state = (void *)&cases[index]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
