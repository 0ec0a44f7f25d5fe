// Exercise 7.6: loads and stores of vectors.
#include "sketch.h"
#include "vector.h"

Exercise test_7_06;

// Makes one vector of a loop from x to y, and checks how many loads and stores that takes.
static void check_vector(Arena *arena, int turns, const char *from, const char *to, int loads,
                         int stores) {
    const char *code = text_format(arena,
                                   "for %%i below %d\n"
                                   "  %%id = ids[%%i]\n"
                                   "  %%v = x[%s]\n"
                                   "  y[%s] = add %%v 1\n",
                                   turns, from, to);
    Sketch *sketch =
        sketch_new(arena, "buffer x i32 40\nbuffer y i32 40\nbuffer ids i32 16\n", code);
    sketch_note(sketch, "as one vector");
    Replay run = sketch_check(sketch, vector_lower(sketch->editor, sketch->block.items), NULL);
    sketch_check_moves(sketch, &run, "x", loads, 0);
    sketch_check_moves(sketch, &run, "y", 0, stores);
}

static void neighbours_move_at_once(void **state) {
    check_vector(*state, 4, "%i", "%i", 1, 1);
    check_vector(*state, 16, "add %i 24", "add %i 5", 1, 1);
}

static void dead_lanes_are_not_moved(void **state) {
    check_vector(*state, 3, "add %i 37", "%i", 1, 1);
    check_vector(*state, 9, "%i", "add %i 31", 1, 1);
    check_vector(*state, 5, "mul %i 9", "mul %i 8", 5, 5);
}

static void other_strides_move_a_lane_at_a_time(void **state) {
    check_vector(*state, 4, "add (mul %i 2) 3", "%i", 4, 1);
    check_vector(*state, 8, "%i", "add (mul %i 5) 1", 1, 8);
    check_vector(*state, 7, "add (mul %i -1) 6", "add (mul %i -2) 39", 7, 7);
}

static void without_an_exact_stride_each_lane_has_its_own_offset(void **state) {
    check_vector(*state, 6, "mod %id 40", "%i", 6, 1);
    check_vector(*state, 8, "max (add %i -3) 0", "%i", 8, 1);
    check_vector(*state, 7, "%i", "mod (mul %i 3) 7", 1, 7);
}

static void inner_loops_stay_loops(void **state) {
    Sketch *sketch = sketch_matmul(*state, 1, 5, 7);
    sketch_note(sketch, "with %%j as one vector");
    Replay run = sketch_check(sketch, vector_lower(sketch->editor, sketch->block.items), NULL);
    sketch_check_moves(sketch, &run, "b", 5, 0);
    sketch_check_moves(sketch, &run, "c", 0, 1);
}

int test_7_06(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_move_at_once),
        cmocka_unit_test(dead_lanes_are_not_moved),
        cmocka_unit_test(other_strides_move_a_lane_at_a_time),
        cmocka_unit_test(without_an_exact_stride_each_lane_has_its_own_offset),
        cmocka_unit_test(inner_loops_stay_loops),
    };
    return RUN_TESTS(tests);
}
