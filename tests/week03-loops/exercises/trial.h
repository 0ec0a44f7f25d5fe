// Running one of examples.h's kernels on awkward numbers.
#ifndef TRIAL_H
#define TRIAL_H

#include "machine.h"

// The kernel's two inputs and its output, as they were before it ran.
typedef struct {
    Machine machine;
    const float *inputs[2];
    MachineArray *output;
} Trial;

// Runs `source`, which must have f32 buffers of `counts` elements in slots 0 to 2, and no result.
// The output starts as NaNs. With `minus_zeros`, every product of the inputs is -0.0. Otherwise
// their sizes differ so much that the order of a sum changes it.
Trial trial_run(Arena *arena, const char *source, const int counts[3], bool minus_zeros);

// Checks the bits of the output's element at `row` and `column`.
void trial_check(const Trial *trial, int row, int column, int columns, float expected);

// Checks that the output is the product of an [m k] and a [k n] matrix.
void trial_check_product(const Trial *trial, int m, int k, int n);

#endif
