// Exercise 9.8: a transpose through shared memory.
#include "rig.h"

Exercise test_9_08;

static Tally check_transpose(Arena *arena, const char *source) {
    const Job *job = rig_job(arena, source);
    Blocking *blocking = blocking_for_transpose(job);
    CHECK(blocking, "%s\nwas not taken for a transpose; see exercises 9.1 and 9.2", source);
    Tally tally = rig_check(job, source, blocking_emit(job, blocking));
    CHECK(tally.shared_loads > 0,
          "%s\nnever reads its tile. If tile_visit does its part, see exercise 9.6: the crew needs "
          "its `blocking`, and each load its output_source",
          source);
    return tally;
}

static void reads_and_writes_whole_sectors(void **state) {
    const char *source = INTS(a, "64 96", 0) "%r = permute (load %a) [1 0]";
    Tally tally = check_transpose(*state, source);
    check_at_most(tally.sectors, 2 * 64 * 96 / 8, source, "the sectors");
    check_at_most(tally.conflicts, 0, source, "the bank conflicts");
}

static void takes_any_size(void **state) {
    check_transpose(*state, INTS(a, "45 37", 0) "%r = permute (load %a) [1 0]");
    check_transpose(*state, INTS(a, "2 33 9", 0) "%r = permute (load %a) [0 2 1]");
}

static void leaves_the_rest_of_the_body_as_it_was(void **state) {
    check_transpose(*state, INTS(a, "40 33", 0)
                                INTS(b, "33 40", 1) "%r = store %b (add %b (permute %a [1 0]))");
}

int test_9_08(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_and_writes_whole_sectors),
        cmocka_unit_test(takes_any_size),
        cmocka_unit_test(leaves_the_rest_of_the_body_as_it_was),
    };
    return RUN_TESTS(tests);
}
