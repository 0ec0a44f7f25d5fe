// Exercise 9.2: choosing the axes that a warp runs along.
#include <string.h>

#include "rig.h"
#include "warp.h"

Exercise test_9_02;

#define COPY(extents, order)                                                                       \
    INTS(a, extents, 0)                                                                            \
    INTS(b, extents, 1) "%r = store (permute %b " order ") (permute %a " order ")"

static void finds_a_cheap_order(void **state) {
    const struct {
        const char *source, *order;
    } cases[] = {
        {INTS(a, "64 64", 0) "%r = add %a 1", "01"},
        {COPY("64 32", "[1 0]"), "10"},
        {COPY("8 16 32", "[2 0 1]"), "120"},
        {COPY("8 16 32", "[0 2 1]"), "021"},
        // The innermost axis is too short to fill a warp, so the next matters too.
        {COPY("16 8 4", "[2 1 0]"), "210"},
        // It is long enough, so the others stay as they were.
        {COPY("4 8 32", "[1 0 2]"), "012"},
        // Both orders cost the same.
        {INTS(a, "64 64", 0) "%r = permute (load %a) [1 0]", "01"},
        // The load happens eight times, and the store once.
        {INTS(a, "8 32 32", 0) "%r = reduce (permute %a [0 2 1]) op=add pop=1", "10"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Job *job = rig_job(*state, cases[i].source);
        const char *before = rig_positions(job, job->axes);
        Axes axes = axes_join(*state, job->axes, (Axes){0});
        const char *got = rig_positions(job, warp_coalesce(job, job_accesses(job), axes));
        CHECK(strcmp(got, cases[i].order) == 0, "%s\nwarp_coalesce: expected axes %s, got %s",
              cases[i].source, cases[i].order, got);
        CHECK(strcmp(rig_positions(job, axes), before) == 0, "warp_coalesce changed its argument");
    }
}

static void judges_by_the_accesses_that_it_is_given(void **state) {
    const Job *job = rig_job(*state, INTS(a, "64 64", 0) "%r = permute (load %a) [1 0]");
    Axes order = warp_coalesce(job, (Accesses){rig_load(job, 0), 1}, job->axes);
    CHECK(strcmp(rig_positions(job, order), "10") == 0,
          "warp_coalesce for just the load of a transpose: expected axes 10, got %s",
          rig_positions(job, order));
}

int test_9_02(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_cheap_order),
        cmocka_unit_test(judges_by_the_accesses_that_it_is_given),
    };
    return RUN_TESTS(tests);
}
