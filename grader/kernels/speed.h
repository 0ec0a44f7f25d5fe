// From samples of time to a band of speed. Nothing here reads a clock.

#ifndef KERNELS_SPEED_H
#define KERNELS_SPEED_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_BANDS = 8, NO_BAND = 0 };

typedef struct {
    int time_percent;   // of the reference's time, at most
    int points_percent; // of the test's points
} SpeedBand;

// From the fastest on, and numbered from 1. A kernel slower than them all is in band `count + 1`.
typedef struct {
    int count;
    SpeedBand items[MOST_BANDS];
} SpeedBands;

// A sample of each kernel, one right after the other.
typedef struct {
    double seconds, reference_seconds; // a call
    bool disturbed;                    // one of the two was kept waiting for a processor
} Turn;

typedef struct {
    double seconds;           // median time of one call; 0 unless the kernel was timed and right
    double spread;            // interquartile range of the samples, as a fraction of their median
    double reference_seconds; // the same two figures for the reference's kernel
    double reference_spread;
    double ratio; // median over turns of this kernel's time / the reference's; above 1 is slower
    double least_ratio, most_ratio; // hold the true median 999 times in 1,000; 0 if unknown
    double full_ratio;              // as `ratio`, to the full reference; 0 if not measured
    int samples, disturbed;         // how many turns were taken, and how many of them were that

    bool is_same_code;  // the kernel's text is the reference's, so the true ratio is 1
    int band;           // NO_BAND unless speed is scored and could be told
    int points_percent; // what that band earns
} KernelTiming;

// Disturbed turns are left out, unless that would leave very few. There must be at least one turn.
KernelTiming speed_summarise(const Turn *turns, size_t count);

// The band that a timing shows its kernel to be in, or NO_BAND if noise hides it.
int speed_band(const KernelTiming *timing, const SpeedBands *bands);

#endif
