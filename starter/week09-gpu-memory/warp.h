// What memory charges a warp: 32 neighbouring threads that make each access together. Rather than
// reason about an offset's formula, the compiler works it out for one typical warp, and counts.
#ifndef WARP_H
#define WARP_H

#include "job.h"

enum {
    SECTOR_BYTES = 32, // global memory moves whole sectors
    BANK_COUNT = 32,   // shared memory's 4-byte words are dealt round this many banks

    // An access that costs a warp this many sectors is worth mending. 32 floats in a row cost 4.
    SCATTERED_COST = 16,
};

// The element that each thread asks for. No offset is negative.
typedef struct {
    int count; // from 1 to WARP_THREADS
    int32_t offsets[WARP_THREADS];
} Warp;

// The offsets of a warp whose threads take neighbouring places of `axes`, from near the middle. It
// has fewer than WARP_THREADS threads only if there are fewer places. Other counters are 0, and a
// loaded value is as good as random.
Warp warp_sample(const Job *job, const Node *offset, Axes axes);

// 1 for a bool, and otherwise 4.
int warp_element_bytes(const Array *array);

// How many different sectors the warp touches, in an array that starts on a sector's boundary.
int warp_sectors(const Warp *warp, int element_bytes);

// The sectors that `accesses` cost if warps run along `axes`. Only those to global memory count,
// each as often as it happens. A short warp's sectors are scaled up to WARP_THREADS threads.
double warp_cost(const Job *job, Accesses accesses, Axes axes);

// The same for one turn of one access.
double warp_cost_once(const Job *job, const Access *access, Axes axes);

// `axes`, in a cheap order for warps to run along. It settles the innermost place first, and then
// each place further out until the settled axes can fill a warp. A place goes to the axis that
// gives the lowest cost when axes_move puts it there; of those that tie, to the innermost.
Axes warp_coalesce(const Job *job, Accesses accesses, Axes axes);

// How many passes shared memory needs for the warp's offsets, which are of 4-byte words: the most
// different words that it wants from any one bank. Threads that want the same word share a pass.
int warp_passes(const Warp *warp);

// The least pitch, from `width` up, at which a warp can write down the columns of a tile in one
// pass. Thread t has row t mod `height` and column t div `height`, if the tile has that column,
// and its offset is row * pitch + column. Both sizes are powers of two.
int warp_pitch(int height, int width);

#endif
