// A row's loops take turns at being held up by memory and by arithmetic. Asking for the memory
// during the arithmetic lets the two overlap.
#ifndef PREFETCH_H
#define PREFETCH_H

#include "editor.h"

// In each loop over rows, the inner loop with the longest formula gets prefetches: for the next
// row of each large buffer that is read, and for this row of each that is written.
void prefetch_rows(Editor *editor, Block block);

#endif
