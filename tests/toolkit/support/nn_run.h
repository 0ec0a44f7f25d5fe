// Runs a program that the tensor library printed, on seeded inputs, through the real uirc.

#ifndef TESTS_NN_RUN_H
#define TESTS_NN_RUN_H

#include "support/toolkit.h"

enum { MOST_BUFFERS = 24 };

// By slot. An f32 starts between -1 and 1, and an i32 is a small whole number.
typedef struct {
    int count;
    size_t sizes[MOST_BUFFERS];
    double *before[MOST_BUFFERS], *after[MOST_BUFFERS];
} Buffers;

// Gives element `index` of a buffer another first value than the one that was drawn.
typedef double Adjust(int slot, size_t index, double drawn);

// The compiler and the interpreter both run it, and must agree by bits. `adjust` may be NULL.
Buffers nn_run(const char *program, Adjust *adjust);

// The same for `uirc model WORDS`.
Buffers nn_run_model(const char *words, Adjust *adjust);

// Fails unless a final element is within 1e-5 of `expected`, or that share of it if it is above 1.
void nn_expect(const Buffers *buffers, int slot, size_t index, double expected);

void buffers_free(Buffers *buffers);

// `uirc model WORDS`, whether or not it succeeds.
Process nn_model(const char *words);

#endif
