// Exercise 3.12: a convolution.
#include "examples.h"
#include "trial.h"

Exercise test_3_12;

static float window_sum(const Trial *trial, Convolution shape, int y, int x) {
    float sum = 0.0f;
    for (int i = 0; i < shape.size * shape.size; i++) {
        int r = i / shape.size, s = i % shape.size;
        // A volatile is rounded when it is stored, so it cannot be fused with the sum.
        volatile float product =
            trial->inputs[0][(y + r) * shape.width + x + s] * trial->inputs[1][i];
        sum += product;
    }
    return sum;
}

static void check(Arena *arena, Convolution shape, bool minus_zeros) {
    Text source = text_new(arena);
    example_convolution(&source, shape);
    int rows = shape.height - shape.size + 1, columns = shape.width - shape.size + 1;
    int counts[] = {shape.height * shape.width, shape.size * shape.size, rows * columns};
    Trial trial = trial_run(arena, source.data, counts, minus_zeros);
    for (int cell = 0; cell < rows * columns; cell++) {
        int y = cell / columns, x = cell % columns;
        trial_check(&trial, y, x, columns, window_sum(&trial, shape, y, x));
    }
    check_number(trial.output->writes, counts[2], "%s\nthe number of stores to out", source.data);
}

static void convolves_images_of_any_shape(void **state) {
    const Convolution shapes[] = {{1, 1, 1}, {2, 3, 1}, {2, 2, 2}, {3, 4, 2}, {7, 5, 3}, {4, 6, 4}};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        check(*state, shapes[i], false);
    }
}

static void starts_each_sum_from_zero(void **state) {
    check(*state, (Convolution){3, 3, 2}, true);
}

int test_3_12(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convolves_images_of_any_shape),
        cmocka_unit_test(starts_each_sum_from_zero),
    };
    return RUN_TESTS(tests);
}
