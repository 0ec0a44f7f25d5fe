// What a program computed, and how that becomes a verdict and output.
#ifndef RESULTS_H
#define RESULTS_H

#include <stdio.h>

#include "compilation.h"

// The elements of one buffer in row-major order, each as node_value would give it.
typedef struct {
    int32_t slot;
    Dtype dtype;
    int64_t count;
    int32_t *elements;
} Contents;

struct Results {
    const int32_t *root; // the elements of the assert's first source
    int buffer_count;
    const Contents *buffers; // in slot order
};

// Holds the results to the assert: NULL for a match.
const Verdict *results_judge(const Compilation *compilation, Results results);

// A line for each element of each buffer: "0 3e99999a".
void results_print(const Language *language, Results results, FILE *out);

#endif
