// One block of rows, through several nests. The contracts are in rows.h.
#include "rows.h"

// Exercise 7.13: whether each row has its own part of an array.
int64_t rows_length(const Survey *survey, const Node *counter, const Array *array) {
    int64_t length = 0;
    for (int i = 0; i < survey->accesses.count; i++) {
        const Access *access = &survey->accesses.items[i];
        if (access->address.array != array) {
            continue;
        }
        Linear rest = stride_terms(access->address.offset);
        int64_t step = stride_factor(&rest, counter);
        linear_add_term(&rest, counter, -step);
        if ((length != 0 && step != length) ||
            !interval_contains((Interval){0, step - access->count}, linear_bounds(&rest))) {
            return 0;
        }
        length = step;
    }
    return length;
}

// Exercise 7.13: take a block of rows through every nest.
void rows_emit_block(Editor *editor, const Group *group, Window rows, Block *out) {
    Copy copy = copy_new(editor);
    for (int i = 0; i < group->passed.count; i++) {
        Passed passed = group->passed.items[i];
        Address room = editor_declare(editor, out, passed.array->dtype, rows.turns * passed.length);
        room.offset = editor_index(editor, room.offset, -passed.length, rows.start);
        copy_move(&copy, passed.array, room);
    }
    for (int i = 0; i < group->nests.count; i++) {
        copy_narrow(&copy, group->nests.items[i].variable, rows);
    }
    copy_block(&copy, group->nests, out);
}
