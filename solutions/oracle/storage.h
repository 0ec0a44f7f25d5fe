// Which values the interpreter holds, and which it computes an element at a time. The choice
// changes how long a program takes and how much memory it needs, and never its result.
#ifndef STORAGE_H
#define STORAGE_H

#include "meaning.h"

// Sets each cell's `storage`. `loops` is from nesting_find. `held` counts the elements of large
// values that have been given room, in all bodies.
void storage_choose(Arena *arena, Frame *frame, const int *loops, int64_t *held);

#endif
