// Exercise 3.11: a matrix product, in any loop order.
#include "examples.h"
#include "trial.h"

Exercise test_3_11;

static const char *const orders[] = {"ijk", "ikj", "jik", "jki", "kij", "kji"};

static Trial check_product(Arena *arena, int m, int k, int n, const char *order, bool minus_zeros) {
    Text source = text_new(arena);
    text_print(&source, "# m = %d, k = %d, n = %d, in the order %s\n", m, k, n, order);
    example_matmul(&source, m, k, n, order);
    Trial trial = trial_run(arena, source.data, (int[]){m * k, k * n, m * n}, minus_zeros);
    trial_check_product(&trial, m, k, n);
    return trial;
}

static void multiplies_in_every_order(void **state) {
    const int sizes[][3] = {{1, 1, 1}, {2, 2, 2}, {3, 7, 4}, {4, 1, 3}, {1, 5, 1}};
    for (int i = 0; i < COUNT_OF(orders); i++) {
        for (int k = 0; k < COUNT_OF(sizes); k++) {
            check_product(*state, sizes[k][0], sizes[k][1], sizes[k][2], orders[i], false);
        }
        check_product(*state, 2, 2, 2, orders[i], true);
    }
}

// Whether `block` holds nested loops with these lengths, the last of which is 0.
static bool has_nest(Block block, const int *lengths) {
    bool found = lengths[0] == 0;
    for (int i = 0; !found && i < block.count; i++) {
        const Statement *loop = &block.items[i];
        found = loop->kind == STATEMENT_LOOP && node_value(loop->value) == lengths[0] &&
                has_nest(loop->body, lengths + 1);
    }
    return found;
}

static void nests_the_loops_as_asked(void **state) {
    const int length_of[] = {2, 3, 5}; // of i, j and k
    for (int i = 0; i < COUNT_OF(orders); i++) {
        const char *order = orders[i];
        Machine machine = check_product(*state, 2, 5, 3, order, false).machine;
        int lengths[] = {length_of[order[0] - 'i'], length_of[order[1] - 'i'],
                         length_of[order[2] - 'i'], 0};
        CHECK(has_nest(machine.program->kernels.items[0], lengths),
              "%s\nmust have loops of %d, %d and %d turns, from the outermost in", machine.source,
              lengths[0], lengths[1], lengths[2]);
    }
}

int test_3_11(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(multiplies_in_every_order),
        cmocka_unit_test(nests_the_loops_as_asked),
    };
    return RUN_TESTS(tests);
}
