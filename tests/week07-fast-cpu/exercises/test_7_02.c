// Exercise 7.2: the elements that one turn touches, and whether two turns can meet.
#include "independent.h"
#include "sketch.h"

Exercise test_7_02;

static void check_footprint(Arena *arena, const char *rest, int count, int sweep, Interval near,
                            int period) {
    Sketch *sketch = sketch_new(arena, "", "for %j below 3\n  for %k below 5\n");
    Linear terms = stride_terms(sketch_read(sketch, rest));
    Footprint got = footprint_of(&terms, count, sweep);
    const char *what = text_format(arena, "%sthe footprint of %d element(s) at `%s`, with sweep %d",
                                   sketch->code, count, rest, sweep);
    check_interval(text_format(arena, "%s: its near part", what), got.near, near);
    check_number(got.period, period, "%s: its period", what);
}

static void near_terms_add_their_bounds(void **state) {
    check_footprint(*state, "0", 1, 10, (Interval){0, 0}, 0);
    check_footprint(*state, "-4", 1, 10, (Interval){-4, -4}, 0);
    check_footprint(*state, "add (mul %j 5) (add %k 1)", 1, 10, (Interval){1, 15}, 0);
    check_footprint(*state, "mul %k -2", 1, 10, (Interval){-8, 0}, 0);
    check_footprint(*state, "add (mul %j 10) 10", 1, 10, (Interval){10, 30}, 0);
    check_footprint(*state, "%j", 4, 10, (Interval){0, 5}, 0);
}

static void far_terms_make_the_period(void **state) {
    check_footprint(*state, "add (mul %j 11) %k", 1, 10, (Interval){0, 4}, 11);
    check_footprint(*state, "add (mul %j 18) (mul %k -12)", 1, 10, (Interval){0, 0}, 6);
    check_footprint(*state, "add %k -30", 1, 10, (Interval){0, 4}, 30);
    check_footprint(*state, "add (mul %j 20) 30", 2, 10, (Interval){0, 1}, 10);
}

static void check_apart(Footprint footprint, int step, int turns, bool expected) {
    CHECK(footprint_is_apart(footprint, step, turns) == expected,
          "%d turns with step %d, near part [%d, %d] and period %d: expected %s", turns, step,
          (int)footprint.near.low, (int)footprint.near.high, (int)footprint.period,
          expected ? "true" : "false");
}

static void a_near_part_must_fit_in_a_step(void **state) {
    (void)state;
    check_apart((Footprint){{0, 0}, 0}, 1, 9, true);
    check_apart((Footprint){{0, 0}, 0}, 0, 9, false);
    check_apart((Footprint){{0, 1}, 0}, 1, 9, false);
    check_apart((Footprint){{-1, 1}, 0}, 3, 9, true);
    check_apart((Footprint){{-1, 2}, 0}, 3, 9, false);
    check_apart((Footprint){{7, 9}, 0}, 3, 9, true);
}

static void all_the_turns_must_fit_in_a_period(void **state) {
    (void)state;
    check_apart((Footprint){{0, 0}, 9}, 1, 9, true);
    check_apart((Footprint){{0, 0}, 8}, 1, 9, false);
    check_apart((Footprint){{5, 6}, 14}, 4, 4, true);
    check_apart((Footprint){{5, 6}, 13}, 4, 4, false);
    check_apart((Footprint){{0, 4}, 100}, 4, 4, false);
}

static void check_loop(Arena *arena, const char *read, const char *written, bool expected) {
    const char *code =
        text_format(arena, "for %%i below 6\n  for %%j below 4\n    %%v = x[%s]\n    x[%s] = %%v\n",
                    read, written);
    Sketch *sketch = sketch_new(arena, "buffer x i32 99\n", code);
    const Statement *loop = sketch->block.items;
    CHECK(independent_turns(sketch->editor->graph, loop, loop) == expected,
          "%sthe turns of %%i are %s", code, expected ? "independent" : "not independent");
}

static void together_they_prove_loops_independent(void **state) {
    check_loop(*state, "add (mul %i 4) %j", "add (mul %i 4) %j", true);
    check_loop(*state, "add (mul %j 6) %i", "add (mul %j 6) %i", true);
    check_loop(*state, "add (mul %i 2) 1", "mul %i 2", true);
    check_loop(*state, "add (mul %i 3) %j", "add (mul %i 3) %j", false);
    check_loop(*state, "add (mul %j 5) %i", "add (mul %j 5) %i", false);
    check_loop(*state, "%i", "add %i 1", false);
    check_loop(*state, "%j", "%j", false);
}

int test_7_02(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_terms_add_their_bounds),
        cmocka_unit_test(far_terms_make_the_period),
        cmocka_unit_test(a_near_part_must_fit_in_a_step),
        cmocka_unit_test(all_the_turns_must_fit_in_a_period),
        cmocka_unit_test(together_they_prove_loops_independent),
    };
    return RUN_TESTS(tests);
}
