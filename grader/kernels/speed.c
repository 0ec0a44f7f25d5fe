// Uses only the order of the samples, since times are far from normally distributed.

#include "kernels/speed.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#define CHANCE_OF_ERROR 0.001

// No amount of measuring could place a kernel that is right on a band's edge. So the interval may
// overhang the slow edge by this factor, and the kernel has the benefit of that doubt.
#define OVERHANG 1.03

enum { LEAST_FOR_MEDIAN = 5, LEAST_FOR_INTERVAL = 15 };

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// Sorts the values. Sets `spread`, unless NULL, to their interquartile range over their median.
static double median(double *values, size_t count, double *spread) {
    qsort(values, count, sizeof *values, ascending);
    double middle = (values[(count - 1) / 2] + values[count / 2]) / 2;
    if (spread) {
        *spread = (values[count - 1 - count / 4] - values[count / 4]) / middle;
    }
    return middle;
}

// How many of the sorted values to leave out at each end. Each value falls below the true median as
// a coin falls heads, so this sums the tail of a binomial distribution.
static size_t count_outside_interval(size_t count) {
    double chance = pow(0.5, (double)count), tail = 0;
    for (size_t heads = 0;; heads++) {
        tail += chance;
        if (2 * tail > CHANCE_OF_ERROR) {
            return heads - 1;
        }
        chance *= (double)(count - heads) / (double)(heads + 1);
    }
}

KernelTiming speed_summarise(const Turn *turns, size_t count) {
    KernelTiming timing = {.samples = (int)count};
    for (size_t index = 0; index < count; index++) {
        timing.disturbed += turns[index].disturbed;
    }
    size_t calm = count - (size_t)timing.disturbed, used = 0;
    g_autofree double *own = g_new(double, 3 * count);
    double *reference = own + count, *ratios = reference + count;
    for (const Turn *turn = turns; turn < turns + count; turn++) {
        if (!turn->disturbed || calm < LEAST_FOR_MEDIAN) {
            own[used] = turn->seconds;
            reference[used] = turn->reference_seconds;
            ratios[used++] = turn->seconds / turn->reference_seconds;
        }
    }
    timing.seconds = median(own, used, &timing.spread);
    timing.reference_seconds = median(reference, used, &timing.reference_spread);
    timing.ratio = median(ratios, used, NULL);
    if (calm >= LEAST_FOR_INTERVAL) {
        size_t outside = count_outside_interval(used);
        timing.least_ratio = ratios[outside];
        timing.most_ratio = ratios[used - 1 - outside];
    }
    return timing;
}

int speed_band(const KernelTiming *timing, const SpeedBands *bands) {
    if (timing->most_ratio <= 0) {
        return NO_BAND;
    }
    for (int index = 0; index < bands->count; index++) {
        double edge = bands->items[index].time_percent / 100.0;
        if (timing->least_ratio <= edge) {
            return timing->most_ratio <= edge * OVERHANG ? index + 1 : NO_BAND;
        }
    }
    return bands->count + 1;
}
