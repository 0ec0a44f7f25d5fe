// Exercise 9.3: banks, and the pitch that keeps clear of conflicts.
#include "rig.h"
#include "warp.h"

Exercise test_9_03;

static void counts_the_busiest_bank(void **state) {
    (void)state;
    const struct {
        int count, step, period, passes;
    } cases[] = {
        {32, 1, 32, 1},  {32, 2, 32, 2}, {32, 32, 32, 32}, {32, 33, 32, 1}, {32, 0, 32, 1},
        {32, 24, 32, 8}, {32, 32, 4, 4}, {32, 1, 16, 1},   {5, 16, 32, 3},  {4, 16, 3, 2},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Warp warp = {.count = cases[i].count};
        for (int thread = 0; thread < warp.count; thread++) {
            warp.offsets[thread] = 5 + thread % cases[i].period * cases[i].step;
        }
        check_number(warp_passes(&warp), cases[i].passes,
                     "warp_passes of %d threads, with offsets 5 + (t mod %d) * %d", warp.count,
                     cases[i].period, cases[i].step);
    }
}

static void finds_the_least_pitch(void **state) {
    (void)state;
    const struct {
        int height, width, pitch;
    } cases[] = {
        {32, 32, 33}, {16, 64, 66}, {8, 128, 132}, {4, 32, 40}, {16, 8, 10},
        {32, 1, 1},   {32, 4, 5},   {1, 32, 32},   {2, 8, 8},   {4, 4, 4},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_number(warp_pitch(cases[i].height, cases[i].width), cases[i].pitch,
                     "warp_pitch(%d, %d)", cases[i].height, cases[i].width);
    }
}

int test_9_03(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_the_busiest_bank),
        cmocka_unit_test(finds_the_least_pitch),
    };
    return RUN_TESTS(tests);
}
