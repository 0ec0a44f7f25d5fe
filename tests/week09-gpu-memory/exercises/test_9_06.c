// Exercise 9.6: loads and stores for several outputs.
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

int test_9_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computes_each_output),
        cmocka_unit_test(shares_loads_among_outputs),
        cmocka_unit_test(stores_only_the_outputs_that_exist),
        cmocka_unit_test(keeps_away_from_what_another_thread_writes),
    };
    return RUN_TESTS(tests);
}
