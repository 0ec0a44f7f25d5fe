// Exercise 9.12: partial results side by side.
#include "reduction.h"
#include "rig.h"

Exercise test_9_12;

// The innermost reduction of each output is shared among `threads`.
static Tally check_shared(Arena *arena, const char *source, int threads) {
    const Job *job = rig_job(arena, source);
    Reductions reductions = reduction_find(job);
    CHECK(reductions.count >= 2, "%s\nwas not lowered to reductions in reductions; see week 4",
          source);
    const Reduction *reduction = reductions.items[reductions.count - 1];
    ReductionPlan plan = {.threads = threads};
    PUSH(arena, &plan.shares, ((Share){reduction, .partial = reduction_whole(job, reduction)}));
    return rig_check(job, source, reduction_emit_block(job, &plan));
}

#define TWO_SUMS "%r = reduce (reduce %a op=add outer=1 pop=1) op=add outer=1 pop=1"
#define IN_LANES(extents) FLOATS(a, extents, 0) TWO_SUMS

static void gives_each_thread_a_lane(void **state) {
    const char *source = IN_LANES("3 5 32");
    check_at_most(check_shared(*state, source, 32).sectors, 3 * 5 * 4 + 3, source, "the sectors");
}

static void has_threads_to_spare(void **state) {
    check_shared(*state, IN_LANES("2 3 20"), 64);
    check_shared(*state, INTS(a, "2 3 20", 0) TWO_SUMS, 64);
}

static void has_more_lanes_than_threads(void **state) {
    check_shared(*state, IN_LANES("2 3 75"), 32);
}

static void takes_lanes_of_several_axes(void **state) {
    check_shared(
        *state,
        FLOATS(a, "2 3 4 6", 0) "%r = reduce (reduce %a op=add outer=1 pop=1) op=add outer=1 pop=2",
        32);
}

int test_9_12(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_each_thread_a_lane),
        cmocka_unit_test(has_threads_to_spare),
        cmocka_unit_test(has_more_lanes_than_threads),
        cmocka_unit_test(takes_lanes_of_several_axes),
    };
    return RUN_TESTS(tests);
}
