// One block of rows, through several nests. The contracts are in rows.h.
#include "rows.h"

// Exercise 7.13: whether each row has its own part of an array.
int64_t rows_length(const Survey *survey, const Node *counter, const Array *array) {
    (void)survey, (void)counter, (void)array;
    TODO("7.13");
}

// Exercise 7.13: take a block of rows through every nest.
void rows_emit_block(Editor *editor, const Group *group, Window rows, Block *out) {
    (void)editor, (void)group, (void)rows, (void)out;
    TODO("7.13");
}
