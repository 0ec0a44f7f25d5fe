// Times a kernel in turn with the reference's, and checks every call that it times.

#ifndef KERNELS_RACE_H
#define KERNELS_RACE_H

#include "kernels/judge.h"

typedef struct {
    bool checks_first; // for undefined behaviour, and on edge values
    int least_turns, most_turns;
    double enough_seconds; // after which the least number will do
} RacePlan;

// Starts a new process for each kernel, warms both up, and appends to `turns`, an array of Turn.
Result race_run(const Subject *subject, const Kernel *reference, RacePlan plan, GArray *turns);

#endif
