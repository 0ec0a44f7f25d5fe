// Exercise 7.11: sharing a loop's turns among threads.
#include <math.h>

#include "sketch.h"
#include "threads.h"
#include "week07.h"

Exercise test_7_11;

static void check_cycles(int threads, int thread_work, int turns, double turn, double expected) {
    Machine machine = {.threads = threads, .thread_work = thread_work};
    double got = threads_cycles(&machine, turns, turn);
    CHECK(fabs(got - expected) < 1e-9,
          "%d turns of %g cycles on %d threads, with a thread_work of %d: expected %g, got %g",
          turns, turn, threads, thread_work, expected, got);
}

static void the_last_thread_decides(void **state) {
    (void)state;
    check_cycles(2, 0, 6, 100, 300);
    check_cycles(2, 0, 5, 100, 300);
    check_cycles(8, 0, 3, 100, 100);
    check_cycles(8, 0, 17, 2.5, 7.5);
    check_cycles(2, 12000, 6, 100, 6300);
}

// The total in x shows the order of the turns, and y shows each pair of counters.
static void check_flattened(Arena *arena, int outer, int inner) {
    const char *code = text_format(arena,
                                   "for %%i below %d\n"
                                   "  for %%j below %d\n"
                                   "    %%v = x[0]\n"
                                   "    x[0] = add (mul %%v 3) (add (mul %%i 10) %%j)\n"
                                   "    y[add (mul %%j 7) %%i] = %%v\n",
                                   outer, inner);
    Sketch *sketch = sketch_new(arena, "buffer x i32 1\nbuffer y i32 49\n", code);
    sketch_note(sketch, "as one loop");
    Statement both = threads_flatten(sketch->editor, sketch->block.items);
    check_number(both.axis, AXIS_FREE, "%s\nits axis", sketch->what);
    check_number(sketch_count(both.body, STATEMENT_LOOP), 0, "%s\nloops inside it", sketch->what);
    both.axis = AXIS_LOOP;
    sketch_check(sketch, block_of(arena, both), NULL);
}

static void two_loops_become_one_in_the_same_order(void **state) {
    check_flattened(*state, 3, 5);
    check_flattened(*state, 7, 2);
    check_flattened(*state, 4, 4);
}

static void deeper_loops_stay(void **state) {
    Sketch *sketch = sketch_matmul(*state, 3, 4, 5);
    sketch_note(sketch, "with %%i and %%j as one loop");
    sketch_check(sketch, block_of(*state, threads_flatten(sketch->editor, sketch->block.items)),
                 NULL);
}

int test_7_11(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_thread_decides),
        cmocka_unit_test(two_loops_become_one_in_the_same_order),
        cmocka_unit_test(deeper_loops_stay),
    };
    return RUN_TESTS(tests);
}
