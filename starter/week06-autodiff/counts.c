// Counting what the loop form does. The contract is in counts.h.
#include "counts.h"

// Exercise 6.11: count a block's operations and bytes.
void counts_add_block(Counts *counts, Block block, int64_t turns) {
    (void)counts, (void)block, (void)turns;
    TODO("6.11");
}
