// Exercise 5.12: kernels made of movement ops.
#include <math.h>
#include <string.h>

#include "meaning.h"
#include "recipes.h"
#include "week05.h"

Exercise test_5_12;

typedef struct {
    Fixture *fixture;
    Meaning meaning;
} Kitchen;

static Kitchen kitchen_new(Arena *arena) {
    Fixture *fixture = fixture_new(arena, 5);
    return (Kitchen){fixture, {fixture->graph, .what = "an input"}};
}

// Binds `name` to a matrix of awkward numbers, and returns them.
static const float *input(Kitchen *kitchen, const char *name, int rows, int columns) {
    Fixture *fixture = kitchen->fixture;
    const char *text = text_format(fixture->arena, "%s = load (buffer [%d %d] slot=%d dtype=f32)",
                                   name, rows, columns, fixture->graph->nodes.count);
    return meaning_floats(&kitchen->meaning, fixture_read(fixture, text));
}

static void check_recipe(Kitchen *kitchen, const char *call, const char *atom, Shape shape,
                         const float *expected) {
    Arena *arena = kitchen->fixture->arena;
    Meaning *meaning = &kitchen->meaning;
    CHECK(atom, "%s gave NULL", call);
    meaning->what = text_format(arena, "%s, which is\n%s", call, atom);
    const Node *node = fixture_read(kitchen->fixture, text_format(arena, "stage %s", atom));
    meaning_check_type(meaning, node, (Type){.dtype = DTYPE_F32, .shape = shape});
    meaning_check_floats(meaning, node, expected);
}

static void multiplies_matrices(void **state) {
    const int sizes[][3] = {{2, 7, 4}, {3, 3, 3}, {1, 5, 1}, {4, 1, 2}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        int m = sizes[i][0], k = sizes[i][1], n = sizes[i][2];
        Kitchen kitchen = kitchen_new(*state);
        const float *a = input(&kitchen, "%left", m, k), *b = input(&kitchen, "%right", k, n);
        float expected[9] = {0};
        for (int cell = 0; cell < m * n; cell++) {
            for (int step = 0; step < k; step++) {
                expected[cell] += a[cell / n * k + step] * b[step * n + cell % n];
            }
        }
        check_recipe(&kitchen, text_format(*state, "recipe_matmul for %d, %d and %d", m, k, n),
                     recipe_matmul(*state, "%left", "%right", m, k, n),
                     (Shape){2, (int32_t[]){m, n}}, expected);
    }
}

static void check_only_moves(Kitchen *kitchen, const char *atom) {
    const char *what = kitchen->meaning.what;
    CHECK(!strstr(strstr(atom, "%rows") + 1, "%rows"), "%s\nmust use x only once", what);
    NodeList nodes = body_of(kitchen->fixture->graph, fixture_read(kitchen->fixture, atom))->nodes;
    for (int i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        CHECK(node->op != OP_GATHER && (node->op != OP_STACK || node->type.dtype != DTYPE_F32),
              "%s\nmust not use %s", what, graph_op_name(kitchen->fixture->graph, node));
    }
}

static void slides_windows(void **state) {
    for (int length = 1; length <= 5; length++) {
        for (int size = 1; size <= length; size++) {
            int width = 1 + (length + size) % 3, count = length - size + 1;
            Kitchen kitchen = kitchen_new(*state);
            const float *x = input(&kitchen, "%rows", length, width);
            float expected[27];
            for (int cell = 0; cell < count * size * width; cell++) {
                int row = cell / width;
                expected[cell] = x[(row / size + row % size) * width + cell % width];
            }
            const char *atom = recipe_windows(*state, "%rows", length, width, size);
            check_recipe(
                &kitchen,
                text_format(*state, "recipe_windows of size %d on [%d %d]", size, length, width),
                atom, (Shape){3, (int32_t[]){count, size, width}}, expected);
            check_only_moves(&kitchen, atom);
        }
    }
}

static void convolves(void **state) {
    const int sizes[][3] = {{4, 6, 3}, {5, 3, 2}, {3, 3, 3}, {2, 3, 1}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        int height = sizes[i][0], width = sizes[i][1], size = sizes[i][2];
        int rows = height - size + 1, columns = width - size + 1;
        Kitchen kitchen = kitchen_new(*state);
        const float *image = input(&kitchen, "%picture", height, width);
        const float *filter = input(&kitchen, "%weights", size, size);
        float expected[8] = {0};
        for (int cell = 0; cell < rows * columns; cell++) {
            int corner = cell / columns * width + cell % columns;
            for (int tap = 0; tap < size * size; tap++) {
                expected[cell] += image[corner + tap / size * width + tap % size] * filter[tap];
            }
        }
        check_recipe(&kitchen,
                     text_format(*state,
                                 "recipe_convolution of size %d on [%d %d], which must add "
                                 "in the filter's row-major order",
                                 size, height, width),
                     recipe_convolution(*state, "%picture", "%weights", height, width, size),
                     (Shape){2, (int32_t[]){rows, columns}}, expected);
    }
}

static void pools(void **state) {
    const int sizes[][3] = {{4, 6, 2}, {9, 6, 3}, {3, 3, 3}, {2, 3, 1}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        int height = sizes[i][0], width = sizes[i][1], size = sizes[i][2];
        Kitchen kitchen = kitchen_new(*state);
        const float *image = input(&kitchen, "%picture", height, width);
        float expected[6] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY};
        for (int cell = 0; cell < height * width; cell++) {
            int tile = cell / width / size * (width / size) + cell % width / size;
            expected[tile] = fmaxf(expected[tile], image[cell]);
        }
        check_recipe(
            &kitchen,
            text_format(*state, "recipe_max_pool of size %d on [%d %d]", size, height, width),
            recipe_max_pool(*state, "%picture", height, width, size),
            (Shape){2, (int32_t[]){height / size, width / size}}, expected);
    }
}

int test_5_12(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(multiplies_matrices),
        cmocka_unit_test(slides_windows),
        cmocka_unit_test(convolves),
        cmocka_unit_test(pools),
    };
    return RUN_TESTS(tests);
}
