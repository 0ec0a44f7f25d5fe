// Choosing a job's tiles. There are three reasons to have any: a transpose, whose loads and stores
// want different warps; a product, whose outputs share their inputs; and loops that run along rows.
#ifndef BLOCKING_H
#define BLOCKING_H

#include "tile.h"

enum { LEAST_PRODUCT_SIDE = 8 };

// The axes that are neither rows nor columns are the batch.
typedef struct {
    Axes rows, columns;
} Split;

// One with no tiles yet.
Blocking *blocking_new(const Job *job, Side rows, Side columns);

// Each gives a blocking with at least one tile, or NULL if the job is not of its kind.
Blocking *blocking_for_transpose(const Job *job);
Blocking *blocking_for_product(const Job *job);
Blocking *blocking_for_rows(const Job *job);

// The kernel. It has a block for each piece of the columns (along x), the rows (y) and the batch
// (z), and each side's `start` is that of the block's piece. The threads declare each tile's
// `shared`, and then run the job's body for their outputs, as a crew that has this `blocking`.
Block blocking_emit(const Job *job, Blocking *blocking);

// Two loads in one loop depend on the axes `a` and `b`. If outputs that differ only in their column
// share one load, and those that differ only in their row share the other, sets *split and returns
// true. Each side needs LEAST_PRODUCT_SIDE places. The columns are the side along which the job's
// first store costs less; in a tie, the one that only `b` has.
bool product_split(const Job *job, Axes a, Axes b, Split *split);

// Whether `array` should be kept in a register while the job's body runs: it is global, is stored
// to in a loop, and all of its accesses have one offset, which uses no variable that the body sets.
bool product_may_keep(const Job *job, const Array *array);

// The job's body with a private scalar in place of that element. The element is loaded first,
// unless the first access is a store at the top of the body, and is stored last.
Block product_keep(const Job *job, Address element);

// `block` with each access to `array` sent to `to` instead.
Block block_redirect(Arena *arena, Block block, const Array *array, Address to);

#endif
