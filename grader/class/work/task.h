// The work on one submission. Each task is a process of its own, here or on a cluster's node, so
// that nothing which happens to it touches the others.

#ifndef CLASS_WORK_TASK_H
#define CLASS_WORK_TASK_H

#include "class/work/transcript.h"

typedef enum {
    PHASE_TESTS,  // everything but timing; many of these run at once
    PHASE_TIMING, // with the machine to itself
} Phase;

// Does one phase for the sources of that digest, and saves the transcript. After a fault of ours,
// or an interruption, it saves nothing.
bool task_run(const Settings *settings, const char *digest, Phase phase, int jobs, GError **error);

// Builds the sources and runs one test and its twins again, as they were run. Saves nothing.
Transcript *task_replay(const Course *course, const Settings *settings, const char *digest,
                        const char *test_name, GError **error);

#endif
