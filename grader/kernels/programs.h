// The two programs in harness/, which uirlab carries as text.

#ifndef KERNELS_PROGRAMS_H
#define KERNELS_PROGRAMS_H

#include "kernels/unit.h"
#include "support/oracle.h"

// The name of the harness in the toolchain's folder.
#define HARNESS_NAME "harness"

// Makes glibc fill what malloc returns, so that reading it before writing it goes wrong.
#define SCRIBBLE_ON_HEAP "MALLOC_PERTURB_=190"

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
    const Answer *signature;
    const uint32_t *const *trials; // one for each call, as oracle_trial gives them
    size_t call_count;
    bool strayed; // the kernel left its arrays, which takes AddressSanitizer to see
} Replay;

// Saves the kernel with a `main` that makes those calls again, and adds to the result's detail the
// command that runs it. Does nothing if the calls are too large to keep or there is nowhere to.
void programs_offer_replay(Toolchain *toolchain, const Replay *replay, Result *result);

#endif
