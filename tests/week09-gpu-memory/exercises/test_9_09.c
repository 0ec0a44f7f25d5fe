// Exercise 9.9: taking a loop a piece at a time.
#include "rig.h"

Exercise test_9_09;

static Tally check_rows(Arena *arena, const char *source) {
    const Job *job = rig_job(arena, source);
    Blocking *blocking = blocking_for_rows(job);
    CHECK(blocking, "%s\ngot no tiles; see exercise 9.1", source);
    return rig_check(job, source, blocking_emit(job, blocking));
}

static void sums_rows_in_order(void **state) {
    const char *source = FLOATS(a, "32 96", 0) "%r = reduce %a op=add outer=1 pop=1";
    Tally tally = check_rows(*state, source);
    check_at_most(tally.sectors, (32 * 96 + 32) / 8, source, "the sectors");
    check_at_most(tally.barriers, 6, source, "the barriers for three pieces");
}

static void stops_at_the_end_of_a_short_piece(void **state) {
    check_rows(*state, INTS(a, "35 41", 0) "%r = reduce %a op=mul outer=1 pop=1");
    check_rows(*state, INTS(a, "3 21", 0) "%r = reduce %a op=add outer=1 pop=1");
}

static void takes_a_nest_as_one_loop(void **state) {
    check_rows(*state, FLOATS(a, "8 5 9", 0) "%r = reduce %a op=add outer=1 pop=2");
}

static void fills_every_tile_before_one_barrier(void **state) {
    const char *source =
        INTS(a, "32 64", 0) INTS(b, "32 64", 1) "%r = reduce (mul %a %b) op=add outer=1 pop=1";
    check_at_most(check_rows(*state, source).barriers, 4, source, "the barriers for two pieces");
}

static void moves_every_output_along(void **state) {
    const char *source = INTS(a, "64 40", 0) "%r = reduce %a op=add outer=1 pop=1";
    const Job *job = rig_job(*state, source);
    Blocking *blocking = blocking_for_rows(job);
    CHECK(blocking, "%s\ngot no tiles; see exercise 9.1", source);
    blocking->columns = side_new(SIDE_COLUMNS, job->axes, 16, 2);
    rig_check(job, source, blocking_emit(job, blocking));
}

int test_9_09(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_rows_in_order),
        cmocka_unit_test(stops_at_the_end_of_a_short_piece),
        cmocka_unit_test(takes_a_nest_as_one_loop),
        cmocka_unit_test(fills_every_tile_before_one_barrier),
        cmocka_unit_test(moves_every_output_along),
    };
    return RUN_TESTS(tests);
}
