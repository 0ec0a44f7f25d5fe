// Random programs for week 7: large and regular enough for vectors, register tiles, packing and
// threads, with lengths that leave tails, yet quick to interpret. As random.h explains, an
// expression may hold at most one call that draws.
#ifndef LARGE_H
#define LARGE_H

#include "graph.h"
#include "random.h"
#include "text.h"

// The most elements in one array, and the most turns of one product or loop nest.
enum { LARGE_ELEMENTS = 12000, LARGE_TURNS = 600000 };

// large.c. The length of an axis, at most `most`. Many are next to a multiple of a vector's.
int large_length(Random *random, int64_t most);

// A random order of the numbers from 0 to count - 1.
void large_shuffle(Random *random, int count, int *order);

// Mostly f32, and never bool.
Dtype large_dtype(Random *random);

// `source` with an `axis=` on most of its ranges, whether or not their turns are independent.
Slice large_request_axes(Arena *arena, Slice source, Random *random);

// large_layers.c. The text of a chain of layers, written by the tensor library.
Slice large_layers(Arena *arena, Random *random);

// large_loops.c. The root of a program of range loops.
const Node *large_loops(Graph *graph, Random *random);

#endif
