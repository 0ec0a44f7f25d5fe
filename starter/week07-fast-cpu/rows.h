// Fusion by rows. Nests that follow one another over the same rows take a block of rows through
// all of them before they start the next block. What one leaves for the next is then still in
// cache, and needs room for only one block.
#ifndef ROWS_H
#define ROWS_H

#include "copy.h"

// An array that only these nests use, with `length` elements for each row.
typedef struct {
    const Array *array;
    int64_t length;
} Passed;

typedef struct {
    Block nests; // loops with one number of turns
    LIST(Passed) passed;
} Group;

// The elements that each turn of `counter` has in `array`, if every access to it in the survey is
// at `length * counter` plus something from 0 to length - 1. Otherwise 0.
int64_t rows_length(const Survey *survey, const Node *counter, const Array *array);

// Emits each nest in turn, for just these rows. Each passed array becomes a new private one, with
// room for these rows alone.
void rows_emit_block(Editor *editor, const Group *group, Window rows, Block *out);

// `block`, with its nests fused where that is right and seems to pay.
Block rows_fuse(Editor *editor, Block block);

#endif
