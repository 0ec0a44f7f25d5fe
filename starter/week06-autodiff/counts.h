// How much a compiled program does. Set beside a measured time, these say whether arithmetic or
// memory is what holds a kernel back.
#ifndef COUNTS_H
#define COUNTS_H

#include "program.h"

// All stop at INT64_MAX.
typedef struct {
    int64_t float_ops; // each STATEMENT_LET whose value, or its first source, is f32
    int64_t bytes_loaded, bytes_stored;
} Counts;

// A bool is one byte, and the others are four.
int64_t counts_bytes(Dtype dtype, int64_t elements);

// Adds what `block` does when it runs `turns` times, after the "name" pass. A loop counts as its
// trip count's upper bound, or 0 if that is negative, and an if as taken. An array of one scratch
// element is a register, so its loads and stores are not counted. A value with a shape counts once
// for each element.
void counts_add_block(Counts *counts, Block block, int64_t turns);

// The `counts` stage of `show`.
void counts_show(Compilation *compilation, Text *out);

#endif
