// Exercise 7.8: what a register tile takes, in registers and in cycles.
#include <math.h>

#include "registers.h"
#include "support.h"

Exercise test_7_08;

static const Demands matmul = {.totals = 1, .column_loads = 1, .row_loads = 1, .ops = 2};
static const Demands heavy = {
    .totals = 2, .column_loads = 3, .row_loads = 1, .own_loads = 1, .ops = 3};

static const char *describe(Arena *arena, Demands demands, TileShape shape) {
    return text_format(arena,
                       "%d row(s) of %d vector(s), with %d total(s), %g ops, and %d column, %d row "
                       "and %d own load(s)",
                       shape.rows, shape.vectors, demands.totals, demands.ops, demands.column_loads,
                       demands.row_loads, demands.own_loads);
}

static void check_needed(Arena *arena, Demands demands, TileShape shape, int expected) {
    check_number(registers_needed(demands, shape), expected, "registers for %s",
                 describe(arena, demands, shape));
}

static void totals_and_shared_operands_take_registers(void **state) {
    check_needed(*state, matmul, (TileShape){1, 1}, 3);
    check_needed(*state, matmul, (TileShape){1, 8}, 10);
    check_needed(*state, matmul, (TileShape){6, 2}, 16);
    check_needed(*state, matmul, (TileShape){6, 4}, 30);
    check_needed(*state, heavy, (TileShape){3, 2}, 20);
}

static void check_cycles(Arena *arena, Demands demands, TileShape shape, double expected) {
    double got = registers_cycles(demands, shape);
    CHECK(fabs(got - expected) < 1e-9, "cycles for %s: expected %g, got %g",
          describe(arena, demands, shape), expected, got);
}

static void the_slowest_of_three_limits_decides(void **state) {
    check_cycles(*state, matmul, (TileShape){1, 1}, 4);   // the wait
    check_cycles(*state, matmul, (TileShape){1, 8}, 4.5); // the loads
    check_cycles(*state, matmul, (TileShape){5, 3}, 7.5); // the ops
    check_cycles(*state, heavy, (TileShape){3, 2}, 7.5);
    check_cycles(*state, matmul, (TileShape){0, 3}, 0);
    check_cycles(*state, matmul, (TileShape){12, 0}, 0);
}

static void check_cover(Arena *arena, TileShape shape, TileShape whole, double expected) {
    double got = registers_cover_cycles(matmul, shape, whole);
    CHECK(fabs(got - expected) < 1e-9,
          "cycles to cover %d rows of %d vectors with tiles of %s: expected %g, got %g", whole.rows,
          whole.vectors, describe(arena, matmul, shape), expected, got);
}

static void the_edges_are_smaller_tiles(void **state) {
    check_cover(*state, (TileShape){6, 4}, (TileShape){12, 12}, 6 * 12);
    check_cover(*state, (TileShape){6, 4}, (TileShape){15, 4}, 2 * 12 + 6);
    check_cover(*state, (TileShape){6, 4}, (TileShape){6, 7}, 12 + 9);
    check_cover(*state, (TileShape){6, 4}, (TileShape){7, 9}, 2 * 12 + 4 + 2 * 4 + 4);
    check_cover(*state, (TileShape){6, 4}, (TileShape){5, 3}, 7.5);
}

int test_7_08(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(totals_and_shared_operands_take_registers),
        cmocka_unit_test(the_slowest_of_three_limits_decides),
        cmocka_unit_test(the_edges_are_smaller_tiles),
    };
    return RUN_TESTS(tests);
}
