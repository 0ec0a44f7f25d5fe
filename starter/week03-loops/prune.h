// Dead code. Simplifying `mul %x 0` leaves the load of %x where it was, with nothing that uses it,
// and may leave a whole loop with nothing to do. On the loop form it is safe to take those away.
#ifndef PRUNE_H
#define PRUNE_H

#include "program.h"

// `block`, after the "name" pass, without the statements that have no effect: a let or a load
// whose value no statement that stays uses, and a loop or an if whose body comes out empty. All
// else stays, in order. `used` maps to itself each node that is used after the block; this adds
// those that the block's remaining statements use.
Block prune_block(Arena *arena, Block block, NodeMap *used);

#endif
