// Exercise 3.13: a matrix product, a square at a time.
#include "examples.h"
#include "trial.h"

Exercise test_3_13;

static void check(Arena *arena, int m, int k, int n, int tile, bool minus_zeros) {
    Text source = text_new(arena);
    example_tiled_matmul(&source, m, k, n, tile);
    Trial trial = trial_run(arena, source.data, (int[]){m * k, k * n, m * n}, minus_zeros);
    trial_check_product(&trial, m, k, n);
    check_number(trial.output->writes, (int64_t)m * n, "%s\nthe number of stores to c",
                 source.data);

    bool has_square = false;
    ArrayList locals = trial.machine.program->locals;
    for (int i = 0; i < locals.count; i++) {
        has_square |= locals.items[i]->storage == STORAGE_SCRATCH &&
                      locals.items[i]->count == (int64_t)tile * tile;
    }
    CHECK(has_square, "%s\nmust keep its sums in an alloc of %d by %d", source.data, tile, tile);
}

static void multiplies_with_any_tile(void **state) {
    const int sizes[][4] = {{1, 1, 1, 1}, {2, 5, 3, 1}, {2, 2, 2, 2},
                            {4, 7, 6, 2}, {6, 1, 3, 3}, {4, 5, 8, 4}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        check(*state, sizes[i][0], sizes[i][1], sizes[i][2], sizes[i][3], false);
    }
}

static void starts_each_sum_from_zero(void **state) {
    check(*state, 4, 2, 4, 2, true);
}

int test_3_13(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(multiplies_with_any_tile),
        cmocka_unit_test(starts_each_sum_from_zero),
    };
    return RUN_TESTS(tests);
}
