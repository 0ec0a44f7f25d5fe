// A rendered text on its way to being run, and the ways to run it.

#ifndef GPU_PROGRAM_H
#define GPU_PROGRAM_H

#include "gpu/counts.h"
#include "gpu/plan.h"
#include "kernels/unit.h"

// How a program says that it found no device, or no library to reach one with.
enum { EXIT_UNAVAILABLE = 4 };

typedef struct {
    GpuTarget target;
    Span text;  // as it was rendered; not owned
    char *code; // the same with its comments blanked
    Plan plan;
    Result result; // a pass until a step fails
    char *stem;    // of the names of its own files in the toolchain's folder

    // For CUDA, after cuda_build.
    char *source;       // what clang is given
    Unit unit;          // and what it makes of that
    Command *variables; // the emulator's arguments that describe shared memory
} GpuProgram;

// Where the programs of one target run. They read the toolchain's folder, and write only `outputs`.
typedef struct {
    const Toolchain *toolchain;
    char *outputs;
    char *tools;     // for WGSL, under confinement: a folder with a copy of uirc
    char *reference; // for WGSL: path of uirc
    Sandbox *sandbox;
} RunPlace;

// `reference` is NULL for CUDA, which is native code and must never be able to read it. Returns a
// pass or a grader error; close the place in either case.
Result place_open(RunPlace *place, const Toolchain *toolchain, const Confinement *confinement,
                  const char *reference, bool needs_device);
void place_close(RunPlace *place);

// One run of a whole plan.
typedef struct {
    const RunPlace *place;
    Limits limits;         // the memory of the arrays is added
    const uint32_t *input; // a word for each element of each buffer

    uint32_t *output; // out, on a pass: likewise
    double seconds;   // out: of the plan alone, or 0 if unknown
    GpuCounts counts; // out, from the emulator
    GArray *sites;    // out, from the emulator: LineCounts whose numbers are offsets in the library
    char *adapter;    // out, for WGSL
} GpuRun;

// Reads the plan. `number` must differ between programs that share a toolchain.
void gpu_program_open(GpuProgram *program, GpuTarget target, Span text, size_t number);
void gpu_program_close(GpuProgram *program);

// The path of one of the program's own files: ".input", say. Free it with g_free.
char *gpu_program_path(const GpuProgram *program, const Toolchain *toolchain, const char *ending);

// Runs `before... INPUT OUTPUT after...` on `count` words. On a pass `process` has exited with 0,
// having written as many words, or with another status. Free the process in either case.
Result gpu_program_run(const GpuProgram *program, GpuRun *run, size_t count, const Command *before,
                       const Command *after, Process *process);

// A failure that points at a place in the program's `code`.
Result gpu_program_refuse(const GpuProgram *program, const char *place, const char *summary,
                          const char *expected);

// For a plan with no buffers, which only shows whether a device works.
GpuRun gpu_trial_run(const RunPlace *place);

void gpu_run_clear(GpuRun *run);

#endif
