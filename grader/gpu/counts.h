// What is counted when CUDA runs on the CPU, and the limits that a test may put on it.

#ifndef GPU_COUNTS_H
#define GPU_COUNTS_H

#include "kernels/kernels.h"
#include "support/text.h"

// Those before COUNT_SPAN belong to lines of the text, in the order that the emulator prints them.
typedef enum {
    COUNT_LOADED,
    COUNT_STORED,
    COUNT_SHARED_LOADED,
    COUNT_TRANSACTIONS,
    COUNT_CONFLICTS,
    COUNT_SPAN,
    COUNT_LAUNCHES,
    COUNT_SCRATCH,
    COUNT_KINDS,
} GpuCount;

typedef struct {
    uint64_t of[COUNT_KINDS];
} GpuCounts;

// The counts of one line of the text.
typedef struct {
    size_t number;
    GpuCounts counts;
} LineCounts;

// "loaded": the word in a test's comment, and the key in JSON.
const char *count_name(GpuCount count);

// "bytes loaded from global memory"
const char *count_meaning(GpuCount count);

// The first count that passes its limit, or COUNT_KINDS.
GpuCount counts_first_over(const GpuCounts *counts, const CountLimit *limits);

// The failure for that count. `lines`, of LineCounts, are those of `text`.
Result counts_failure(const GpuCounts *counts, const CountLimit *limits, const GArray *lines,
                      Span text);

#endif
