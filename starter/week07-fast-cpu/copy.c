// Copying a block, with some of its loops narrowed. The contract and the tools are in copy.h.
#include "copy.h"

// Exercise 7.3: copy a block.
void copy_block(Copy *copy, Block block, Block *out) {
    (void)copy, (void)block, (void)out;
    TODO("7.3");
}
