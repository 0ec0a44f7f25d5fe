// Building CUDA, and running it on the CPU or on a GPU.

#ifndef GPU_CUDA_H
#define GPU_CUDA_H

#include "gpu/program.h"

// cuda_source.c

// Fails a program that uses what the contract leaves out, and blanks its #include lines.
void cuda_screen(GpuProgram *program);

// A prelude, the program's code, and its plan as C++. Free it with g_free.
char *cuda_source(const GpuProgram *program, Span prelude);

// cuda_build.c

// Builds the emulator, and for it each CUDA program whose result is a pass. `build` is
// BUILD_CUDA_CHECKED, or BUILD_CUDA_FAST for a run that finds and counts nothing.
void cuda_build(Toolchain *toolchain, GpuProgram *programs, size_t count, Build build,
                int parallelism);

// Passes on the result of a tool, with a summary that suits CUDA if it is a build error.
Result cuda_name_refusal(Result result, const char *compiler);

// cuda_cpu.c

// Returns a pass, or the first finding.
Result cuda_emulate(const GpuProgram *program, GpuRun *run);

// The counts of such a run, as an array of LineCounts in order of line.
GArray *cuda_count_lines(const GpuProgram *program, const GpuRun *run);

// cuda_device.c

// The name of the GPU that CUDA will use. If there is none, or no nvcc, returns NULL and sets
// `why_not` to a phrase that says so. Free the name with g_free.
char *cuda_find_device(const char **why_not);

// Builds the program with nvcc.
Result cuda_build_for_device(const GpuProgram *program, const Toolchain *toolchain);

// Runs what that built. `skipped` if CUDA does not start.
Result cuda_run_on_device(const GpuProgram *program, GpuRun *run);

// Passes on the result of those two, unless it is a failure and an empty kernel fails too. Then the
// machine is at fault, and the result is `skipped`. One thread at a time may call it.
Result cuda_excuse_device(const RunPlace *place, Result result);

#endif
