// What the system's scheduler has done with a process.

#ifndef KERNELS_SCHEDULER_H
#define KERNELS_SCHEDULER_H

// In seconds, summed over its living threads.
typedef struct {
    double running;
    double waiting; // ready to run, but for a free processor
} SchedulerTimes;

// Both are 0 where the system does not say.
SchedulerTimes scheduler_times(int process);

#endif
