// Exercise 7.13: one block of rows, through several nests.
#include "rows.h"
#include "sketch.h"

Exercise test_7_13;

// `count` is how many elements the second access moves.
static void check_length(Arena *arena, const char *first, const char *second, int count,
                         int expected) {
    const char *code = text_format(arena,
                                   "for %%i below 5\n"
                                   "  for %%j below 6\n"
                                   "    %%x = x[%%j]\n"
                                   "    s[%s] = %%x\n"
                                   "    %%v = s[%s]\n",
                                   first, second);
    Sketch *sketch = sketch_new(arena, "buffer x i32 6\nscratch s i32 99\n", code);
    Survey survey = survey_of(sketch->editor->graph, sketch->block.items[0].body);
    survey.accesses.items[2].count = count;
    check_number(
        rows_length(&survey, sketch_read(sketch, "%i"), sketch_array(sketch, "s")), expected,
        "%sthe length of a row of s along %%i, if the last load moves %d element(s)", code, count);
}

static void each_row_has_its_own_part(void **state) {
    const char *cell = "add (mul %i 6) %j";
    check_length(*state, cell, cell, 1, 6);
    check_length(*state, cell, "add (mul %i 6) 5", 1, 6);
    check_length(*state, cell, "add (mul %i 6) 2", 4, 6);
    check_length(*state, "add (mul %i 8) %j", "add (mul %i 8) (add %j 2)", 1, 8);
    check_length(*state, "%i", "%i", 1, 1);
}

static void one_stray_access_spoils_it(void **state) {
    const char *cell = "add (mul %i 6) %j";
    check_length(*state, cell, "add (mul %i 6) (add %j 1)", 1, 0);
    check_length(*state, cell, "add (mul %i 6) -1", 1, 0);
    check_length(*state, cell, "add (mul %i 6) 3", 4, 0);
    check_length(*state, cell, "add (mul %i 7) %j", 1, 0);
    check_length(*state, cell, "add (mul %j 5) %i", 1, 0);
    check_length(*state, "%j", cell, 1, 0);
}

static void blocks_of_rows_need_room_for_one_block(void **state) {
    Sketch *sketch =
        sketch_new(*state, "buffer x i32 28\nbuffer y i32 28\nscratch s i32 28\nscratch m i32 7\n",
                   "for %i below 7\n"
                   "  for %j below 4\n"
                   "    %x = x[add (mul %i 4) %j]\n"
                   "    s[add (mul %i 4) %j] = mul %x %x\n"
                   "for %r below 7\n"
                   "  %last = s[add (mul %r 4) 3]\n"
                   "  m[%r] = add %last %r\n"
                   "for %k below 7\n"
                   "  for %l below 4\n"
                   "    %s = s[add (mul %k 4) %l]\n"
                   "    %m = m[%k]\n"
                   "    y[add (mul %k 4) %l] = xor %s %m\n");
    sketch_note(sketch, "in two blocks of 3 rows and one of 1, with s and m passed");
    Editor *editor = sketch->editor;
    Group group = {.nests = sketch->block};
    PUSH(*state, &group.passed, ((Passed){sketch_array(sketch, "s"), 4}));
    PUSH(*state, &group.passed, ((Passed){sketch_array(sketch, "m"), 1}));
    Statement blocks = editor_loop(editor, 2, 0);
    Window rows = {editor_index(editor, editor->zero, 3, blocks.variable), 3};
    rows_emit_block(editor, &group, rows, &blocks.body);
    Block out = block_of(*state, blocks);
    rows_emit_block(editor, &group, sketch_window(sketch, 6, 1), &out);

    Replay run = sketch_check(sketch, out, NULL);
    sketch_check_moves(sketch, &run, "s", 0, 0);
    sketch_check_moves(sketch, &run, "m", 0, 0);
    int64_t room = 0;
    for (int i = 0; i < blocks.body.count; i++) {
        const Statement *statement = &blocks.body.items[i];
        room += statement->kind == STATEMENT_DECLARE ? statement->to.array->count : 0;
    }
    check_number(room, 15, "%s\nprivate elements in a block of 3 rows", sketch->what);
}

int test_7_13(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_has_its_own_part),
        cmocka_unit_test(one_stray_access_spoils_it),
        cmocka_unit_test(blocks_of_rows_need_room_for_one_block),
    };
    return RUN_TESTS(tests);
}
