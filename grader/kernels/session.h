// A running harness with one kernel loaded. It is kept stopped except while it makes our calls.

#ifndef KERNELS_SESSION_H
#define KERNELS_SESSION_H

#include "kernels/arena.h"
#include "kernels/library.h"

typedef struct {
    const Toolchain *toolchain; // with the harness built
    const Kernel *kernel;       // built
    const Answer *signature;
    Limits limits;       // on the whole session; the arena is added to the memory
    size_t arena_budget; // as for arena_open
    int threads;
    bool for_timing;
    int file; // if `file_bytes` is not 0, a descriptor of where the arrays with a `file_offset` lie
    size_t file_bytes;
} SessionSpec;

typedef struct {
    SessionSpec spec;
    Arena arena;
    bool strayed;         // the last call failed by touching a guard
    HarnessCounts counts; // of the last call that passed

    // The rest is private.
    int socket, harness_socket;
    GThread *supervisor; // waits in process_run
    atomic_int group;
    atomic_bool ended;
    Process process;
} Session;

// Returns a pass if the kernel is loaded. Close the session in either case, and do not move it.
Result session_open(Session *session, const SessionSpec *spec);
void session_close(Session *session);

// Calls one form of the kernel on each of the arena's first `calls` sets. On a pass they all
// returned, and `seconds`, unless NULL, is how long the harness was allowed to run. After anything
// else the session can only be closed.
Result session_call(Session *session, Form form, Placement placement, size_t calls,
                    double *seconds);

#endif
