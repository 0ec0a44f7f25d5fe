// How fast each timed kernel computes and moves data.

#ifndef BENCH_RATES_H
#define BENCH_RATES_H

#include "grade/grade.h"

// The work is the reference's count for the program, whatever the kernel really does. So a higher
// rate always means a shorter time.
typedef struct {
    char *name;
    KernelTiming timing;
    double float_ops; // in one call
    double bytes;     // in its buffers: the least that one call can move
} Rate;

// An array of Rate, for the grade's kernels that were timed; NULL on failure.
GArray *rates_gather(const Course *course, const Grade *grade, GError **error);

#endif
