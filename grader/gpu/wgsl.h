// Checking WGSL, and running it through the reference's WebGPU pipeline (`uirc launch`).

#ifndef GPU_WGSL_H
#define GPU_WGSL_H

#include "gpu/program.h"

enum { WGSL_MOST_TURNS = 60000 };

// The words of the buffer through which a watched text reports on its loops.
enum { WATCH_TURNS, WATCH_WAS_CUT, WATCH_TWO, WATCH_WORDS };

// wgsl_source.c

// Fails a program whose kernels disagree with its plan, or that uses a name of the grader's.
void wgsl_screen(GpuProgram *program);

// The program with the probes below, and a watch on its loops. Its buffers are the watch's, the
// program's, and then the program's scratch, so that the caller can fill that. Free it with g_free.
char *wgsl_watched_source(const GpuProgram *program);

// wgsl_memory.c

// Adds declarations that do not compile if a launched kernel has too much workgroup memory.
void wgsl_append_probes(GString *out, const GpuProgram *program);

// A pass, unless what the shader compiler said is about one of those.
Result wgsl_judge_probes(const char *complaint);

// wgsl_run.c

// Returns a pass, `skipped` if there is no adapter, or what is wrong with the shader.
Result wgsl_run(const GpuProgram *program, GpuRun *run);

#endif
