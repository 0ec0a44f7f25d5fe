// Exercise 9.13: dealing terms round the lanes.
#include "reduction.h"
#include "rig.h"
#include "warp.h"

Exercise test_9_13;

// The lanes become a kernel of their own, which runs before the rest.
static void check_job_dealt(const Job *job, const char *source, int count, int step) {
    Arena *arena = job->graph->arena;
    Reductions reductions = reduction_find(job);
    Terms terms;
    CHECK(reductions.count > 0 && reduction_is_unordered(job, reductions.items[0], &terms),
          "%s\nhas no unordered reduction; see week 7", source);
    Share share = {reductions.items[0], reduction_deal(job, reductions.items[0], &terms, count),
                   terms.innermost.op};
    check_number(axes_extent(share.partial.lanes), count, "%s\nthe number of lanes", source);

    Job lanes = job_new(job->program, share.partial.lanes, share.partial.work);
    Warp warp = warp_sample(&lanes, rig_load(&lanes, 0)->address.offset, lanes.axes);
    check_number(warp.offsets[1] - warp.offsets[0], step,
                 "%s\nthe distance between the first terms of two neighbouring lanes", source);

    Job rest, parts = reduction_split(job, &share, &rest);
    Block both = job_plain_kernel(&parts), second = job_plain_kernel(&rest);
    for (int i = 0; i < second.count; i++) {
        PUSH(arena, &both, second.items[i]);
    }
    rig_check(job, source, both);
}

static void check_dealt(Arena *arena, const char *source, int count, int step) {
    check_job_dealt(rig_job(arena, source), source, count, step);
}

static void takes_each_term_once(void **state) {
    check_dealt(*state, INTS(a, "3 32", 0) "%r = reduce %a op=add outer=1 pop=1", 8, 1);
    check_dealt(*state, INTS(a, "3 37", 0) "%r = reduce %a op=add outer=1 pop=1", 8, 1);
    check_dealt(*state, INTS(a, "29 3", 0) "%r = reduce %a op=add pop=1", 4, 3);
    check_dealt(*state, INTS(a, "2 5 7", 0) "%r = reduce %a op=add outer=1 pop=2", 4, 1);
}

static void starts_each_lane_from_the_identity(void **state) {
    check_dealt(*state, INTS(a, "2 5", 0) "%r = reduce %a op=mul outer=1 pop=1", 8, 1);
    check_dealt(*state, FLOATS(a, "9 2", 0) "%r = reduce %a op=max outer=1 pop=1", 4, 1);
}

static void counts_the_reductions_own_start_once(void **state) {
    const char *source = INTS(a, "3 32", 0)
        INTS(y, "3", 1) "%i = range 3 slot=0\n%k = range 32 slot=1\n"
                        "%cell = after (index %y %i) (store (index %y %i) 7)\n"
                        "%done = end (store %cell (add (after %cell %k) (index %a %i %k))) %k %i";
    const Job *job = rig_job(*state, source);
    Job kept = job_new(job->program, job->axes, product_keep(job, rig_load(job, 1)->address));
    check_job_dealt(&kept, source, 8, 1);
}

static void repeats_the_loads_before_the_reduction(void **state) {
    check_dealt(*state,
                INTS(a, "4 9", 0) INTS(
                    b, "4", 1) "%i = range 4 slot=0\n"
                               "%r = reduce (mul (index %a %i) (load (index %b %i))) op=add pop=1\n"
                               "%done = end (store (index (buffer 4 slot=2 dtype=i32) %i) %r) %i",
                4, 1);
}

int test_9_13(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_each_term_once),
        cmocka_unit_test(starts_each_lane_from_the_identity),
        cmocka_unit_test(counts_the_reductions_own_start_once),
        cmocka_unit_test(repeats_the_loads_before_the_reduction),
    };
    return RUN_TESTS(tests);
}
