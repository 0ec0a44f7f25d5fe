// Packing: before a strip of tiles runs, what it will read again and again is copied into a panel,
// in the order in which it will be read. The panel is small and unbroken, so it stays in cache, and
// its vectors are neighbours even if the original's were transposed, strided or padded.
#ifndef PACK_H
#define PACK_H

#include "cost.h"

// The loops that a packed value depends on, in the panel's order: the inner loops from the
// outermost in, and then those of the band. The last is the one that has the lanes.
typedef struct {
    LIST(const Statement *) loops;
    int column_count; // how many of them, at the end, make up one row of the panel
    int64_t pitch;    // from one row to the next: a row's length, rounded up to whole vectors
    bool is_ragged;   // that rounding added something
} Layout;

// The number of elements in the panel.
int64_t pack_size(const Layout *layout);

// Where the value for the loops' present turns is. Rows, and the elements of a row, are each in
// row-major order.
const Node *pack_offset(Editor *editor, const Layout *layout);

// Emits loops like the layout's, with new counters, that do `load` and store `value` in `panel`.
// `value` uses nothing from those loops but their counters and the load's variable.
void pack_fill(Editor *editor, const Layout *layout, const Statement *load, const Node *value,
               Array *panel, Block *out);

// Emits the band a strip at a time, each strip with its panels.
void pack_emit(Editor *editor, const Band *band, const Choice *choice, Block *out);

#endif
