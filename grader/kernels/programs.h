// The two programs in harness/, which uirlab carries as text.

#ifndef KERNELS_PROGRAMS_H
#define KERNELS_PROGRAMS_H

#include "kernels/session.h"

// The name of the harness in the toolchain's folder.
#define HARNESS_NAME "harness"

// The variables that a kernel runs with, as NAME=VALUE with spaces between. Free it with g_free.
char *programs_environment(int threads, bool for_timing);

typedef struct {
    const char *name;
    Span text;
} File;

// Makes the program `name` in the toolchain's folder: from the cache, or by writing the files there
// and running the command in `words`. Returns a pass or a grader error.
Result programs_build(Toolchain *toolchain, const char *name, const char *words, const File *files,
                      size_t count);

// Builds a harness for kernels of up to `most_arrays` pointers. Returns a pass or a grader error.
Result programs_build_harness(Toolchain *toolchain, size_t most_arrays);

// The calls that led to a failure.
typedef struct {
    const Unit *unit;
    const uint32_t *const *trials; // one for each call, as oracle_trial gives them
    size_t call_count;
    const SessionSpec *session;
    bool strayed; // the kernel left its arrays, which takes AddressSanitizer to see
} Replay;

// Saves the kernel with a `main` that makes those calls again, and adds to the result's detail the
// command that runs it. Does nothing if the calls are too large to keep or there is nowhere to.
void programs_offer_replay(Toolchain *toolchain, const Replay *replay, Result *result);

#endif
