// The gradient of a lookup says: for each row of the table, go through all the ids, and add up what
// belongs to that row. With the loops the other way round it says: for each id, add to its row.
// That is a scatter, and it is shorter by a factor of the table's rows. Each sum still takes its
// terms in the same order.
#ifndef SCATTER_H
#define SCATTER_H

#include "perfect.h"

// A sum inside a nest. The nest's body has `total = 0`, and right after it the loops of `sum`.
// Their body is loads, and then a store to `total`.
typedef struct {
    Perfect nest, sum;
    int place; // of `total = 0` in the nest's body
    const Array *total;
} Summing;

// Whether all of the nest's sums can be worked out before the nest starts. They can if the sum
// reads no array that the nest writes, apart from its total, and uses no variable that the nest's
// body sets before it.
bool scatter_can_lift(Editor *editor, const Summing *summing);

// Emits what leaves each sum in `sums`, at the perfect_position of its turn of the nest: a clear,
// and then the sum's loops around the nest's loops around the sum's body. All variables are new.
void scatter_emit(Editor *editor, const Summing *summing, Array *sums, Block *out);

// Does so wherever that leaves a loop with one turn that matters, for idle_narrow to find.
void scatter_sums(Editor *editor, Block *kernel);

#endif
