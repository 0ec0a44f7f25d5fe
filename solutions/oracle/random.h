// Seeded random numbers and elements: the same on every machine, whatever its C library.
//
// C leaves the order of a call's arguments open, so an expression may hold at most one draw.
// Otherwise gcc and clang would make different programs from one seed.
#ifndef RANDOM_H
#define RANDOM_H

#include "node.h"

typedef struct {
    uint64_t state;
} Random;

// Each `stream` of a seed is a separate sequence.
Random random_new(uint64_t seed, uint64_t stream);

// From 0 to count - 1.
int random_below(Random *random, int count);

// From `low` to `high`, both included.
int32_t random_between(Random *random, int64_t low, int64_t high);

// True `percent` times in a hundred.
bool random_chance(Random *random, int percent);

#define RANDOM_ITEM(random, array) ((array)[random_below(random, COUNT_OF(array))])

// An f32 of either sign with all 24 bits random, at least 2^low and less than 2^high in size.
int32_t random_float(Random *random, int low, int high);

// An element that is never a zero (unless it is a bool) and is far from overflow.
int32_t random_moderate(Random *random, Dtype dtype);

// One of the elements on which arithmetic most often goes wrong.
int32_t random_edge(Random *random, Dtype dtype);

#endif
