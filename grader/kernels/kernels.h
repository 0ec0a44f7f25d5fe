// Builds, checks and times the C that a student's compiler renders.
//
// Student code never runs inside uirlab: it runs in a harness, a child process that is given only
// a kernel's inputs. The expected bits, the clock and the verdict stay in this process.

#ifndef KERNELS_KERNELS_H
#define KERNELS_KERNELS_H

#include "confine/confine.h"
#include "kernels/speed.h"
#include "support/oracle.h"
#include "support/result.h"

#include <stddef.h>
#include <stdint.h>

// Names the steps that the reference leaves out.
#define WITHOUT_VARIABLE "UIR_WITHOUT"

typedef struct {
    const char *reference; // path of uirc, which answers as the oracle and renders the yardstick
    int week;
    const Oracle *oracle; // if not NULL, it answers in place of `reference`
    int full_week; // if not 0, kernels_time also compares with the reference as it is in this week
    const char *stretch_steps; // if not NULL, the reference leaves these out of the yardstick
    const char *handout; // if not NULL, its folder: only kernels stored there stand for `full_week`
    int parallelism;     // how many processes may be busy at once; at least 1
    Limits limits; // on one kernel, beyond what its size calls for; a 0 stands for the default
    const Confinement *confinement; // of the tools that build kernels, and of the harness
    // If not NULL, called once for each job when its result is final, from any thread.
    void (*on_done)(size_t index, void *context);
    void *context;
} KernelOptions;

typedef struct {
    bool applies;
    uint64_t bytes;
} CountLimit;

// How well to measure a speed that is not scored. The kernel is checked in any case.
typedef enum { MEASURE_WELL, MEASURE_BRIEFLY, MEASURE_NOT } Measure;

typedef struct {
    const char *program; // path of a .uir file that is valid for `render` in the week
    const char *source;  // what the student's `render` printed; any bytes
    size_t source_length;
    uint64_t seed;
    CountLimit stored, scratch; // for kernels_check: on one call
    CountLimit code;            // for kernels_check: on the machine code
    const SpeedBands *bands;    // for kernels_time: NULL unless speed is scored
    Measure measure;            // for kernels_time, without bands

    Result result;       // out; the caller frees it
    KernelTiming timing; // out, of kernels_time
} KernelJob;

// The options, with the defaults filled in.
KernelOptions kernels_complete_options(const KernelOptions *given);

// Judges every job's kernel against the oracle. Pass all jobs in one call: they are built together,
// which is several times faster and changes no result.
void kernels_check(const KernelOptions *options, KernelJob *jobs, size_t count);

// Times each job's kernel in turn with the reference's, one job at a time, and judges every call by
// the reference kernel's output. Nothing else should be running.
void kernels_time(const KernelOptions *options, KernelJob *jobs, size_t count);

// What the user should be told once about how kernels are built here (that clang has no OpenMP,
// say), or NULL. Free it with g_free.
char *kernels_notice(void);

#endif
