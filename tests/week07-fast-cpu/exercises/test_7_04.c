// Exercise 7.4: covering a band with tiles.
#include "sketch.h"
#include "week07.h"

Exercise test_7_04;

// A turn that is left out, or is done twice, shows in x.
static Sketch *grid(Arena *arena) {
    return sketch_new(arena, "buffer x i32 84\nbuffer log i32 40\n",
                      "for %i below 7\n"
                      "  for %j below 12\n"
                      "    %v = x[add (mul %i 12) %j]\n"
                      "    x[add (mul %i 12) %j] = add %v 1\n");
}

static void fill_with_copy(const Tiling *tiling, Tile tile, Block *out) {
    for (int loop = 0; loop < tiling->band->count; loop++) {
        CHECK(tile.windows[loop].turns > 0, "`fill` was called on a tile with no turns");
    }
    editor_emit_all(tiling->editor, out, band_copy(tiling->editor, tiling->band, tile));
}

static void every_turn_is_done_once(void **state) {
    const int heights[] = {1, 2, 3, 7, 8}, widths[] = {1, 4, 5, 11, 13};
    for (int i = 0; i < COUNT_OF(heights) * COUNT_OF(widths); i++) {
        int height = heights[i / COUNT_OF(widths)], width = widths[i % COUNT_OF(widths)];
        Sketch *sketch = grid(*state);
        sketch_note(sketch, "in tiles of %d by %d", height, width);
        Band band = sketch_band(sketch, 2);
        Tiling tiling = {sketch->editor, &band, .fill = fill_with_copy};
        tiling_add_cut(&tiling, 0, height);
        tiling_add_cut(&tiling, 1, width);
        Block out = {0};
        tiling_emit(&tiling, &out);
        sketch_check(sketch, out, NULL);
    }
}

static void a_piece_can_be_cut_again(void **state) {
    Sketch *sketch = grid(*state);
    sketch_note(sketch, "with %%j cut into pieces of 5, and each of those into pieces of 2");
    Band band = sketch_band(sketch, 2);
    Tiling tiling = {sketch->editor, &band, .fill = fill_with_copy};
    tiling_add_cut(&tiling, 1, 5);
    tiling_add_cut(&tiling, 1, 2);
    Block out = {0};
    tiling_emit(&tiling, &out);
    sketch_check(sketch, out, NULL);
}

// log[0] counts the tiles. After it comes 100 * row + column, for each tile's corner.
static void fill_with_log(const Tiling *tiling, Tile tile, Block *out) {
    Editor *editor = tiling->editor;
    Address count = {sketch_array(tiling->context, "log"), editor->zero};
    const Node *next =
        editor_binary(editor, OP_ADD, editor_load(editor, out, count), editor_int(editor, 1));
    editor_store(editor, out, count, next);
    editor_store(editor, out, (Address){count.array, next},
                 editor_index(editor, tile.windows[1].start, 100, tile.windows[0].start));
}

static void the_first_cut_makes_the_outermost_loop(void **state) {
    Sketch *sketch = grid(*state);
    sketch_note(sketch, "with %%j cut by 5 and then %%i by 3");
    Editor *editor = sketch->editor;
    sketch->block.items[0].body.items[0].axis = AXIS_THREAD;
    Band band = sketch_band(sketch, 2);
    Tiling tiling = {editor, &band, .fill = fill_with_log, .context = sketch};
    tiling_add_cut(&tiling, 1, 5);
    tiling_add_cut(&tiling, 0, 3);
    Block out = {0};
    Address log = {sketch_array(sketch, "log"), editor->zero};
    editor_store(editor, &out, log, editor->zero);
    tiling_emit(&tiling, &out);

    Replay run = sketch_run(sketch, out);
    const int32_t *got = replay_array(&run, log.array)->elements;
    const int corners[] = {0, 300, 600, 5, 305, 605, 10, 310, 610};
    check_number(got[0], COUNT_OF(corners), "%s\nthe number of tiles", sketch->what);
    for (int i = 0; i < COUNT_OF(corners); i++) {
        check_number(got[i + 1], corners[i], "%s\n100 * row + column of tile %d", sketch->what, i);
    }
    check_number(sketch_count(out, STATEMENT_LOOP), 3, "%s\nloops that were emitted", sketch->what);
    check_number(out.items[1].axis, AXIS_PARALLEL, "the axis for a loop that asked for threads");
    check_number(out.items[1].body.items[0].axis, AXIS_FREE, "the axis for any other loop");
}

int test_7_04(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_turn_is_done_once),
        cmocka_unit_test(a_piece_can_be_cut_again),
        cmocka_unit_test(the_first_cut_makes_the_outermost_loop),
    };
    return RUN_TESTS(tests);
}
