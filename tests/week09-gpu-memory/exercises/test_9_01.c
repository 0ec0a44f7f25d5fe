// Exercise 9.1: what a warp pays for global memory.
#include "rig.h"
#include "warp.h"

Exercise test_9_01;

static void counts_each_sector_once(void **state) {
    (void)state;
    const struct {
        int count, first, step, period, bytes, sectors;
    } cases[] = {
        {32, 0, 1, 32, 4, 4},   {32, 1, 1, 32, 4, 5},   {32, 0, 2, 32, 4, 8}, {32, 0, 8, 32, 4, 32},
        {32, 7, 0, 32, 4, 1},   {32, 31, -1, 32, 4, 4}, {32, 0, 64, 2, 4, 2}, {3, 6, 1, 32, 4, 2},
        {32, 0, 99, 32, 4, 32}, {32, 0, 1, 32, 1, 1},   {32, 0, 4, 32, 1, 4}, {1, 900, 0, 1, 4, 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Warp warp = {.count = cases[i].count};
        for (int thread = 0; thread < warp.count; thread++) {
            warp.offsets[thread] = cases[i].first + thread % cases[i].period * cases[i].step;
        }
        check_number(warp_sectors(&warp, cases[i].bytes), cases[i].sectors,
                     "warp_sectors of %d threads, with offsets %d + (t mod %d) * %d and %d-byte "
                     "elements",
                     warp.count, cases[i].first, cases[i].period, cases[i].step, cases[i].bytes);
    }
}

static void adds_up_the_global_accesses(void **state) {
    const struct {
        const char *source, *axes;
        int cost;
    } cases[] = {
        {INTS(a, "64 64", 0) "%r = add %a 1", "01", 4 + 4},
        {INTS(a, "64 64", 0) "%r = add %a 1", "10", 32 + 32},
        {INTS(a, "64 64", 0) "%r = cmplt %a 1", "01", 4 + 1},
        {MATMUL(32, 8, 32), "01", 8 * (1 + 4) + 4},
        {MATMUL(32, 8, 32), "10", 8 * (32 + 1) + 32},
        {INTS(a, "4", 0) "%r = add %a 1", "0", 8 + 8},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Job *job = rig_job(*state, cases[i].source);
        check_number((int64_t)warp_cost(job, job_accesses(job), rig_axes(job, cases[i].axes)),
                     cases[i].cost, "%s\nwarp_cost along axes %s", cases[i].source, cases[i].axes);
    }
}

int test_9_01(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_each_sector_once),
        cmocka_unit_test(adds_up_the_global_accesses),
    };
    return RUN_TESTS(tests);
}
