// Exercise 2.7: lowering loads, stores, allocs and stacks.
#include "machine.h"

Exercise test_2_07;

#define CELL "%cell = buffer [] slot=0 dtype=i32 data=[7]\n"
#define ROW "%row = buffer 4 slot=0 dtype=i32 data=[1 2 3 4]\n"
#define GRID "%grid = buffer [2 3] slot=0 dtype=i32 data=[1 2 3 4 5 6]\n"

static void writes_the_result(void **state) {
    machine_check(*state, 2, "%root = 5", "5");
    machine_check(*state, 2, ROW, "1 2 3 4");
    machine_check(*state, 2, "%root = buffer 1 slot=0 dtype=i32 data=[9]", "9");
    machine_check(*state, 2, CELL, "7");
}

static void loads(void **state) {
    machine_check(*state, 2, CELL "%root = add (load %cell) 1", "8");
    machine_check(*state, 2, GRID "%root = load (index %grid 1)", "4 5 6");
    machine_check(*state, 2, ROW "%root = index (load (shrink %row 2 1)) 0", "3");
}

static void stores(void **state) {
    machine_check(*state, 2, ROW "%root = store (index %row 2) 9", "1 2 9 4");
    machine_check(*state, 2, ROW "%root = store (shrink %row 1 1) [9]", "1 9 3 4");
    machine_check(*state, 2, GRID "%root = store (index %grid 1) [7 8 9]", "1 2 3 7 8 9");
    machine_check(*state, 2, GRID "%root = store %grid [[6 5 4] [3 2 1]]", "6 5 4 3 2 1");
}

static void a_load_keeps_what_it_read(void **state) {
    machine_check(*state, 2,
                  CELL "%old = load %cell\n"
                       "%root = after %old (store %cell (add %old 1))",
                  "7");
    machine_check(*state, 2,
                  GRID "%old = load %grid\n"
                       "%root = after %old (store (index %grid 0 0) (index %old 1 2))",
                  "1 2 3 4 5 6");
    machine_check(*state, 2, ROW "%root = store (shrink %row 1 3) (load (shrink %row 0 3))",
                  "1 1 2 3");
}

static void an_alloc_starts_as_zeros(void **state) {
    machine_check(*state, 2, "%root = load (alloc [] slot=0 dtype=i32)", "0");
    machine_check(*state, 2,
                  "%scratch = alloc [2 2] slot=0 dtype=i32\n"
                  "%root = after %scratch (store (index %scratch 1 0) 9)",
                  "0 0 9 0");
}

static void lays_out_a_stack(void **state) {
    machine_check(*state, 2, "%root = [[1 2 3] [4 5 6]]", "1 2 3 4 5 6");
    machine_check(*state, 2, CELL "%root = [1 (load %cell) 3]", "1 7 3");
    machine_check(*state, 2, CELL "%root = [[1] [(load %cell)]]", "1 7");
    machine_check(*state, 2, GRID "%root = [(load (index %grid 1)) [7 8 9]]", "4 5 6 7 8 9");
    machine_check(*state, 2, GRID "%root = [[[0 0 0] [9 9 9]] (load %grid)]",
                  "0 0 0 9 9 9 1 2 3 4 5 6");
}

int test_2_07(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_the_result),
        cmocka_unit_test(loads),
        cmocka_unit_test(stores),
        cmocka_unit_test(a_load_keeps_what_it_read),
        cmocka_unit_test(an_alloc_starts_as_zeros),
        cmocka_unit_test(lays_out_a_stack),
    };
    return RUN_TESTS(tests);
}
