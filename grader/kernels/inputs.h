// Random contents for a kernel's arrays, made quickly enough to have new ones for every timed call.

#ifndef KERNELS_INPUTS_H
#define KERNELS_INPUTS_H

#include "support/oracle.h"

// Fills a word for each element of every array; the same words for the same seed. Floats lie in
// (-2, 2) and use all of their bits. With `edge_values`, a few in each array are special.
void inputs_fill(const Answer *signature, uint64_t seed, bool edge_values, uint32_t *words);

#endif
