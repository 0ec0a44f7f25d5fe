// Exercise 7.9: one register tile.
#include "registers.h"
#include "sketch.h"

Exercise test_7_09;

enum { ROWS = 7, DEPTH = 3, COLUMNS = 15 };

// Checks that one tile does its part of a product, and loads each operand once in each turn.
static void check_tile(Arena *arena, int rows_loop, int row, int rows, int column, int columns) {
    Sketch *sketch = sketch_matmul(arena, ROWS, DEPTH, COLUMNS);
    sketch_note(sketch, "as a tile of %d row(s) from %d and %d column(s) from %d, in 4 lanes", rows,
                row, columns, column);
    Editor *editor = sketch->editor;
    Band band = sketch_band(sketch, 2);
    Tile tile = {{sketch_window(sketch, row, rows), sketch_window(sketch, column, columns)}};
    Block out = {0};
    registers_fill(editor, &band, rows_loop, 1, tile, &out);

    Replay got = sketch_run(sketch, out),
           plain = sketch_run(sketch, band_copy(editor, &band, tile));
    const Array *product = sketch_array(sketch, "c");
    replay_compare(&got, replay_array(&got, product), replay_array(&plain, product));
    int64_t vectors = pieces_in(columns, 4);
    check_number(sketch_count(out, STATEMENT_LOOP), 1, "%s\nloops", sketch->what);
    sketch_check_moves(sketch, &got, "a", (int64_t)DEPTH * rows, 0);
    sketch_check_moves(sketch, &got, "b", DEPTH * vectors, 0);
    sketch_check_moves(sketch, &got, "c", 0, rows * vectors);
}

static void a_tile_is_rows_of_vectors(void **state) {
    check_tile(*state, 0, 0, 1, 0, 4);
    check_tile(*state, 0, 0, 3, 0, 8);
    check_tile(*state, 0, 4, 3, 3, 12);
}

static void the_last_vector_may_be_short(void **state) {
    check_tile(*state, 0, 2, 2, 8, 7);
    check_tile(*state, 0, 2, 2, 10, 5);
    check_tile(*state, 0, 5, 2, 1, 2);
}

static void there_may_be_no_loop_of_rows(void **state) {
    check_tile(*state, NO_LOOP, 5, 1, 2, 11);
}

static void tiles_cover_a_whole_product_along_either_loop(void **state) {
    for (int lanes_loop = 0; lanes_loop < 2; lanes_loop++) {
        Sketch *sketch = sketch_matmul(*state, 13, DEPTH, 37);
        sketch_note(sketch, "in register tiles, with %s as the lanes", lanes_loop ? "%j" : "%i");
        sketch->editor->machine.lanes = 8;
        Band band = sketch_band(sketch, 2);
        Block out = {0};
        registers_emit(sketch->editor, &band, lanes_loop, &out);
        sketch_check(sketch, out, NULL);
    }
}

int test_7_09(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_is_rows_of_vectors),
        cmocka_unit_test(the_last_vector_may_be_short),
        cmocka_unit_test(there_may_be_no_loop_of_rows),
        cmocka_unit_test(tiles_cover_a_whole_product_along_either_loop),
    };
    return RUN_TESTS(tests);
}
