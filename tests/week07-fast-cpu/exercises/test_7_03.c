// Exercise 7.3: copying a block, with some of its loops narrowed.
#include "sketch.h"
#include "week07.h"

Exercise test_7_03;

static Sketch *grid(Arena *arena) {
    return sketch_new(arena, "buffer x i32 35\n",
                      "for %i below 5\n"
                      "  for %j below 7\n"
                      "    %v = x[add (mul %i 7) %j]\n"
                      "    x[add (mul %i 7) %j] = add %v (add %j 1)\n");
}

static void a_copy_does_the_same_with_new_variables(void **state) {
    Sketch *sketch = sketch_matmul(*state, 2, 3, 4);
    sketch_note(sketch, "copied with copy_block");
    Copy copy = copy_new(sketch->editor);
    Block out = {0};
    copy_block(&copy, sketch->block, &out);
    Replay run = sketch_check(sketch, out, NULL);
    sketch_check_moves(sketch, &run, "t", 0, 0);

    sketch_note(sketch, "and then its copy");
    Block both = {0};
    editor_emit_all(sketch->editor, &both, sketch->block);
    editor_emit_all(sketch->editor, &both, out);
    sketch_check(sketch, both, NULL);
}

static void a_narrowed_loop_takes_only_its_window(void **state) {
    Sketch *sketch = grid(*state);
    sketch_note(sketch, "copied with %%j narrowed to 3 turns from 2");
    Copy copy = copy_new(sketch->editor);
    copy_narrow(&copy, sketch_read(sketch, "%j"), sketch_window(sketch, 2, 3));
    Block out = {0};
    copy_block(&copy, sketch->block, &out);
    sketch_check(sketch, out,
                 "for %i below 5\n"
                 "  for %j below 3\n"
                 "    %v = x[add (mul %i 7) (add %j 2)]\n"
                 "    x[add (mul %i 7) (add %j 2)] = add %v (add %j 3)\n");
}

static void a_window_of_one_turn_interchanges_loops(void **state) {
    Sketch *sketch = grid(*state);
    sketch_note(sketch, "copied into a new loop, with %%j narrowed to that loop's turn");
    Statement outer = editor_loop(sketch->editor, 7, AXIS_LOOP);
    Copy copy = copy_new(sketch->editor);
    copy_narrow(&copy, sketch_read(sketch, "%j"), (Window){outer.variable, 1});
    copy_block(&copy, sketch->block, &outer.body);
    sketch_check(sketch, block_of(*state, outer), NULL);
    check_number(sketch_count(outer.body, STATEMENT_LOOP), 1, "%s\nloops in the copy",
                 sketch->what);
}

static void it_adds_to_out_and_keeps_each_axis(void **state) {
    Sketch *sketch = grid(*state);
    sketch->block.items[0].axis = AXIS_THREAD;
    Block out = {0};
    for (int times = 1; times <= 2; times++) {
        Copy copy = copy_new(sketch->editor);
        copy_block(&copy, sketch->block, &out);
        check_number(out.count, times, "statements in `out` after %d copies of one loop", times);
    }
    check_number(out.items[1].axis, AXIS_THREAD, "the axis of the copy of an AXIS_THREAD loop");
}

int test_7_03(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_does_the_same_with_new_variables),
        cmocka_unit_test(a_narrowed_loop_takes_only_its_window),
        cmocka_unit_test(a_window_of_one_turn_interchanges_loops),
        cmocka_unit_test(it_adds_to_out_and_keeps_each_axis),
    };
    return RUN_TESTS(tests);
}
