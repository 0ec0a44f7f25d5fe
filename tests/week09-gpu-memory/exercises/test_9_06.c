// Exercise 9.6: loads and stores for several outputs.
#include "grid.h"
#include "rig.h"

Exercise test_9_06;

static Tally check_tiled(Arena *arena, const char *source) {
    const Job *job = rig_job(arena, source);
    return rig_check(job, source, blocking_emit(job, rig_blocking(job, "0", "1", 4, 2)));
}

static void computes_each_output(void **state) {
    check_tiled(*state, INTS(a, "8 16", 0) "%r = add %a 1");
    check_tiled(*state, INTS(a, "8 8", 0) INTS(b, "8 8", 1) "%r = mul %a (add %b %a)");
}

static void shares_loads_among_outputs(void **state) {
    const char *source = MATMUL(8, 5, 8);
    check_at_most(check_tiled(*state, source).loads, 16L * 5 * (2 + 2), source,
                  "the loads of 16 threads with 2 by 2 outputs");
}

static void stores_only_the_outputs_that_exist(void **state) {
    const char *source = MATMUL(9, 3, 11);
    check_number(check_tiled(*state, source).stores, 99, "%s\nthe stores to global memory", source);
}

static void keeps_away_from_what_another_thread_writes(void **state) {
    check_tiled(*state, INTS(a, "5 7", 0) "%r = store %a (add %a 1)");
}

static void runs_the_columns_along_x(void **state) {
    const char *source = INTS(a, "5 16 24", 0) "%r = add %a 1";
    const Job *job = rig_job(*state, source);
    Configuration sizes = {{1, 1, 1}, {1, 1, 1}};
    grid_measure(&cuda_limits, blocking_emit(job, rig_blocking(job, "1", "2", 4, 2)), &sizes);
    const int expected[] = {3, 2, 5};
    for (int i = 0; i < DIMENSIONS; i++) {
        check_number(sizes.grid[i], expected[i], "%s\nthe blocks along %c, for pieces of 8 by 8",
                     source, "xyz"[i]);
    }
}

// The tile's load is a copy that is not in the body, so nothing needs to fill it yet.
static void declares_each_tile(void **state) {
    const Job *job = rig_job(*state, FLOATS(a, "8 16", 0) "%r = cmplt %a 1.0");
    Blocking *blocking = rig_blocking(job, "0", "1", 4, 2);
    Statement load = *rig_load(job, 0)->statement;
    SharedTile tile = {&load, &blocking->rows, &blocking->columns, .pitch = 12};
    PUSH(*state, &blocking->tiles, &tile);
    ArrayList shared = gpu_declared(*state, blocking_emit(job, blocking), STORAGE_SHARED);
    CHECK(shared.count == 1 && shared.items[0] == tile.shared,
          "blocking_emit must declare one shared array for a tile, and set the tile's `shared`");
    check_number(tile.shared->count, 96, "the elements for a tile of 8 rows, with a pitch of 12");
    CHECK(tile.shared->dtype == DTYPE_F32, "a tile must have the dtype that its load reads");
}

int test_9_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computes_each_output),
        cmocka_unit_test(shares_loads_among_outputs),
        cmocka_unit_test(stores_only_the_outputs_that_exist),
        cmocka_unit_test(keeps_away_from_what_another_thread_writes),
        cmocka_unit_test(runs_the_columns_along_x),
        cmocka_unit_test(declares_each_tile),
    };
    return RUN_TESTS(tests);
}
