// Has tasks done: by processes on this machine, or by Slurm.

#ifndef CLASS_WORK_DISPATCH_H
#define CLASS_WORK_DISPATCH_H

#include "class/work/task.h"

// A task that failed leaves the reason in the results' folder, in a file with this ending.
#define FAULT_ENDING ".log"

typedef struct {
    const Course *course;
    const Settings *settings;
    int jobs;            // how many processors to use here
    const char *scratch; // a temporary folder for the tasks here
    bool on_slurm;
    const char *const *sbatch_options; // may be NULL
} Dispatch;

// Returns when every task has ended, and false if we were interrupted. A task that fails is no
// error.
bool dispatch_run(const Dispatch *dispatch, const GPtrArray *digests, Phase phase, GError **error);

// Why the last task for these sources failed, as new safe text; "" if it did not.
char *dispatch_fault(const Settings *settings, const char *digest);

// dispatch_run's other half.
bool dispatch_to_slurm(const Dispatch *dispatch, const GPtrArray *digests, Phase phase,
                       GError **error);

// Ends the jobs that an earlier run left on the cluster, as after kill -9.
bool dispatch_cancel_slurm(const Dispatch *dispatch, GError **error);

// "grading" or "timing"
const char *dispatch_phase_name(Phase phase);

#endif
