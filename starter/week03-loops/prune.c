// Removing dead code from the loop form. The contract is in prune.h.
#include "prune.h"

// Exercise 3.10: remove what nothing uses.
Block prune_block(Arena *arena, Block block, NodeMap *used) {
    (void)arena, (void)block, (void)used;
    TODO("3.10");
}
