// Trials of a rendered kernel: fresh contents for its arrays, and what it must leave in them.
#ifndef TRIAL_H
#define TRIAL_H

#include "compilation.h"

enum { RESULT_SLOT = -1 };

// One of the kernel's pointers.
typedef struct {
    const Node *node; // the buffer, or for the result the root
    int32_t slot;
    bool is_written;
    int64_t size;
    int32_t *before, *after; // set by trial_run; every NaN has the same bits
} KernelArray;

typedef LIST(KernelArray) Signature;

typedef enum { TRIAL_MODERATE, TRIAL_EDGE } TrialKind;

// The buffers of a valid program in slot order, then its result unless the root is an effect.
Signature trial_signature(Compilation *compilation);

// The element, or for any NaN the one that stands for them all.
int32_t trial_canonical(Dtype dtype, int32_t element);

// How many elements its arrays hold in all.
int64_t trial_size(Signature signature);

// The signature with contents. Before the kernel runs, no element of the result is right.
Signature trial_run(Compilation *compilation, TrialKind kind, uint64_t seed);

// As trial_run, but the floats are small whole numbers on which no op rounds. Fails if it finds
// none.
Signature trial_run_exact(Compilation *compilation, TrialKind kind, uint64_t seed);

// Fails unless the program is exact in that way on its own data.
void trial_confirm_exact(Compilation *compilation);

// As trial_run, but only `after` is of use: `words` gives the elements of every array, in order.
Signature trial_call(Compilation *compilation, const int32_t *words);

// Whether a kernel that did nothing, or wrote only zeros or NaN, would fail the trial, and nine in
// ten of the elements that it changes are finite.
bool trial_is_telling(Signature trial);

#endif
