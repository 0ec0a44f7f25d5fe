// Builds and checks the CUDA and WGSL that a student's compiler renders. docs/gpu.md has the
// method.
//
// As with C, student code runs in a child process that is given only inputs.

#ifndef GPU_GPU_H
#define GPU_GPU_H

#include "gpu/counts.h"

typedef enum { GPU_CUDA, GPU_WGSL } GpuTarget;

// What a run of CUDA showed, besides its result.
typedef struct {
    bool is_counted;       // it ran to its end, with the right values if those were checked
    GpuCounts counts;      // on the moderate inputs
    double device_seconds; // of the plan on a GPU; 0 if it did not run on one
} GpuFigures;

typedef struct {
    GpuTarget target;
    const char *program; // path of a .uir file that is valid for `render` in the week
    Span source;         // what the student's `render` printed; any bytes
    uint64_t seed;
    CountLimit limits[COUNT_KINDS]; // for CUDA
    bool skips_oracle;              // run once on random inputs, and leave the values unchecked
    bool wants_lines;

    Result result;      // out; the caller frees it, and `lines`
    GpuFigures figures; // out
    GArray *lines;      // out, if wanted and counted: of LineCounts
} GpuJob;

// Judges every job. Pass all in one call, since they are built together. Returns a sentence on
// where the CUDA ran, or NULL if there was none; free it with g_free.
char *gpu_check(const KernelOptions *options, GpuJob *jobs, size_t count);

// A pass if WGSL can be run, with the adapter's name in `adapter`. Otherwise `skipped`, with what
// to install, or a grader error.
Result gpu_find_adapter(const char *reference, const Confinement *confinement, char **adapter);

#endif
