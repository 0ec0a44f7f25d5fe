// Stretch 7.14: transposing squares in registers.
#include "sketch.h"
#include "stretch.h"

Exercise test_7_14;

static void check_transpose(Arena *arena, int lanes, int rows, int columns, const char *added) {
    int count = rows * columns;
    const char *arrays = text_format(arena, "buffer x i32 %d\nbuffer y i32 %d\n", count, count);
    const char *code = text_format(arena,
                                   "for %%i below %d\n"
                                   "  for %%j below %d\n"
                                   "    %%x = x[add (mul %%j %d) %%i]\n"
                                   "    %%old = %s[add (mul %%i %d) %%j]\n"
                                   "    y[add (mul %%i %d) %%j] = add %%x %%old\n",
                                   rows, columns, rows, added, columns, columns);
    Sketch *sketch = sketch_new(arena, arrays, code);
    sketch_note(sketch, "transposed in squares of %d lanes", lanes);
    sketch->editor->machine.lanes = lanes;
    Band band = sketch_band(sketch, 2);
    Choice choice = {.lanes_loop = 1, .is_packed = NEW(arena, bool, band.survey.accesses.count)};
    Block out = {0};
    if (!transpose_emit(sketch->editor, &band, &choice, &out)) {
        support_skip("this is optional, and transpose_emit still returns false");
    }
    Replay run = sketch_check(sketch, out, NULL);
    if (rows % lanes == 0 && columns % lanes == 0) {
        sketch_check_moves(sketch, &run, "x", (added[0] == 'x' ? 2 : 1) * count / lanes, 0);
    }
}

static void whole_squares_are_read_as_vectors(void **state) {
    check_transpose(*state, 4, 4, 4, "y");
    check_transpose(*state, 8, 16, 8, "x");
    check_transpose(*state, 16, 16, 32, "y");
}

static void the_edges_are_done_once(void **state) {
    check_transpose(*state, 4, 9, 7, "y");
    check_transpose(*state, 8, 11, 17, "x");
    check_transpose(*state, 8, 5, 3, "y");
}

static void the_cost_model_is_told(void **state) {
    (void)state;
    if (!transpose_is_written()) {
        support_skip("transpose_emit is not used until transpose_is_written returns true");
    }
}

int test_7_14(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_squares_are_read_as_vectors),
        cmocka_unit_test(the_edges_are_done_once),
        cmocka_unit_test(the_cost_model_is_told),
    };
    return RUN_TESTS(tests);
}
