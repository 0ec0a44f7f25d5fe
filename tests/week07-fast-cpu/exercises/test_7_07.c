// Exercise 7.7: several turns through one set of inner loops.
#include "jam.h"
#include "sketch.h"

Exercise test_7_07;

enum { STRANDS = 3 };

// Jams the turns of the sketch's first loop, and checks what that computes and how many loops it
// has.
static Replay check_jammed(Sketch *sketch, int loops) {
    sketch_note(sketch, "with the turns of %%i jammed");
    Block blocks[STRANDS] = {0}, out = {0};
    for (int turn = 0; turn < STRANDS; turn++) {
        Copy copy = copy_new(sketch->editor);
        copy_narrow(&copy, sketch->block.items[0].variable, sketch_window(sketch, turn, 1));
        copy_block(&copy, sketch->block, &blocks[turn]);
    }
    jam_blocks(sketch->editor, blocks, STRANDS, &out);
    Replay run = sketch_check(sketch, out, NULL);
    check_number(sketch_count(out, STATEMENT_LOOP), loops, "%s\nloops", sketch->what);
    return run;
}

static void what_all_strands_read_is_loaded_once(void **state) {
    Sketch *sketch = sketch_matmul(*state, STRANDS, 5, 2);
    Replay run = check_jammed(sketch, 2);
    sketch_check_moves(sketch, &run, "a", 30, 0);
    sketch_check_moves(sketch, &run, "b", 10, 0);
}

static void each_strand_keeps_its_order_across_two_loops(void **state) {
    Sketch *sketch = sketch_new(*state, "buffer x i32 5\nbuffer y i32 5\nbuffer out i32 3\n",
                                "for %i below 3\n"
                                "  for %k below 4\n"
                                "    %x = x[%k]\n"
                                "    %y = y[%k]\n"
                                "    %first = x[0]\n"
                                "    %t = out[%i]\n"
                                "    out[%i] = add (mul %t 3) (xor (add %x %first) %y)\n"
                                "  %again = x[0]\n"
                                "  for %l below 5\n"
                                "    %u = out[%i]\n"
                                "    out[%i] = add (mul %u 5) (add %l %again)\n"
                                "  %last = out[%i]\n"
                                "  out[%i] = add %last %i\n");
    Replay run = check_jammed(sketch, 2);
    sketch_check_moves(sketch, &run, "x", 9, 0);
}

static void a_load_from_a_written_array_is_never_shared(void **state) {
    Sketch *sketch = sketch_new(*state, "buffer x i32 3\n",
                                "for %i below 3\n"
                                "  for %k below 2\n"
                                "    %before = x[%i]\n"
                                "    x[%i] = add %before 1\n"
                                "    %after = x[%i]\n"
                                "    x[%i] = mul %after 2\n");
    check_jammed(sketch, 1);
}

static void nor_is_one_from_a_private_array(void **state) {
    Sketch *sketch = sketch_new(*state, "buffer x i32 3\n",
                                "for %i below 3\n"
                                "  private t i32 1\n"
                                "  t[0] = %i\n"
                                "  %before = t[0]\n"
                                "  for %k below 2\n"
                                "    %t = t[0]\n"
                                "    t[0] = add %t %before\n"
                                "  %after = t[0]\n"
                                "  x[%i] = %after\n");
    check_jammed(sketch, 1);
}

static void strands_may_differ_between_their_loops(void **state) {
    Sketch *sketch = sketch_new(*state, "buffer x i32 4\nbuffer y i32 4\n",
                                "for %j below 4\n"
                                "  x[%j] = %j\n"
                                "%v = y[3]\n"
                                "for %k below 4\n"
                                "  %w = y[%k]\n"
                                "  y[%k] = add %v %w\n"
                                "y[0] = %v\n");
    sketch_note(sketch, "with its first loop jammed with the rest");
    Block blocks[] = {block_of(*state, sketch->block.items[0]), {0}}, out = {0};
    for (int i = 1; i < sketch->block.count; i++) {
        editor_emit(sketch->editor, &blocks[1], sketch->block.items[i]);
    }
    jam_blocks(sketch->editor, blocks, COUNT_OF(blocks), &out);
    sketch_check(sketch, out, NULL);
}

int test_7_07(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_all_strands_read_is_loaded_once),
        cmocka_unit_test(each_strand_keeps_its_order_across_two_loops),
        cmocka_unit_test(a_load_from_a_written_array_is_never_shared),
        cmocka_unit_test(nor_is_one_from_a_private_array),
        cmocka_unit_test(strands_may_differ_between_their_loops),
    };
    return RUN_TESTS(tests);
}
