// Measures and ends all descendants of the calling process. Neither call takes a lock or allocates.

#ifndef SUPPORT_DESCENDANTS_H
#define SUPPORT_DESCENDANTS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct {
    double cpu_seconds;    // of the living and the dead
    size_t resident_bytes; // of the living
    size_t processes;      // living, or dead and not yet reaped
    bool runnable;         // some thread is running, or waiting for a processor or a disk
} Usage;

// Unless `adopter` is 0, that process's descendants count as ours.
Usage descendants_usage(pid_t adopter);

// Kills and reaps them all; the caller must be a subreaper. Returns whether any was alive.
bool descendants_kill(void);

#endif
