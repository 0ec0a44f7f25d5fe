// Exercise 7.10: laying out a panel, and filling it.
#include "pack.h"
#include "sketch.h"

Exercise test_7_10;

static const char nest[] = "for %k below 3\n"
                           "  for %l below 2\n"
                           "    for %i below 2\n"
                           "      for %j below 5\n";

// The load reads x transposed, and the panel gets twice what it read.
static void check_panel(Arena *arena, int column_count, int pitch, int size, const char *offset) {
    const char *load = "        %v = x[add (add (mul %j 12) (mul %i 6)) (add (mul %l 3) %k)]\n";
    const char *arrays = text_format(arena, "buffer x i32 60\nbuffer panel i32 %d\n", size);
    Sketch *sketch = sketch_new(arena, arrays, text_format(arena, "%s%s", nest, load));
    sketch_note(sketch, "packed as 2 * %%v, with %d loop(s) in a row and a pitch of %d",
                column_count, pitch);
    Editor *editor = sketch->editor;
    Layout layout = {.column_count = column_count, .pitch = pitch};
    const Statement *inner = sketch->block.items;
    for (; inner->kind == STATEMENT_LOOP; inner = inner->body.items) {
        PUSH(arena, &layout.loops, inner);
    }
    check_number(pack_size(&layout), size, "%s\npack_size", sketch->what);

    const Node *got = editor_index(editor, editor->zero, 1, pack_offset(editor, &layout));
    const Node *expected = editor_index(editor, editor->zero, 1, sketch_read(sketch, offset));
    CHECK(got == expected, "%s\npack_offset: expected %s, got %s", sketch->what, offset,
          fixture_show(sketch->fixture, got));

    // The strip comes after the panel is filled, with the old counters and the old load.
    Block out = {0};
    pack_fill(editor, &layout, inner, sketch_read(sketch, "mul %v 2"),
              sketch_array(sketch, "panel"), &out);
    editor_emit_all(editor, &out, sketch->block);
    sketch_check(sketch, out,
                 text_format(arena, "%s%s        panel[%s] = mul %%v 2\n", nest, load, offset));
}

static void rows_of_one_loop(void **state) {
    check_panel(*state, 1, 5, 60, "add (add (mul %k 20) (mul %l 10)) (add (mul %i 5) %j)");
}

static void rows_are_a_pitch_apart(void **state) {
    check_panel(*state, 1, 8, 96, "add (add (mul %k 32) (mul %l 16)) (add (mul %i 8) %j)");
}

static void a_row_may_be_several_loops(void **state) {
    check_panel(*state, 2, 12, 72, "add (add (mul %k 24) (mul %l 12)) (add (mul %i 5) %j)");
    check_panel(*state, 4, 64, 64, "add (add (mul %k 20) (mul %l 10)) (add (mul %i 5) %j)");
}

static void a_product_is_the_same_from_panels(void **state) {
    Sketch *sketch = sketch_matmul(*state, 25, 3, 11);
    sketch_note(sketch, "with b in panels");
    Band band = sketch_band(sketch, 2);
    Choice choice = sketch_pack_b(sketch, &band);
    Block out = {0};
    pack_emit(sketch->editor, &band, &choice, &out);
    sketch_check(sketch, out, NULL);
}

int test_7_10(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_of_one_loop),
        cmocka_unit_test(rows_are_a_pitch_apart),
        cmocka_unit_test(a_row_may_be_several_loops),
        cmocka_unit_test(a_product_is_the_same_from_panels),
    };
    return RUN_TESTS(tests);
}
