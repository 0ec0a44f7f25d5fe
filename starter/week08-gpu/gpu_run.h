// Running a rendered text, and the commands that do.
#ifndef GPU_RUN_H
#define GPU_RUN_H

#include "language.h"
#include "launch_plan.h"
#include "pipeline.h"

// The exit code when there is no device or library to run on.
enum { EXIT_UNAVAILABLE = 4 };

typedef struct {
    Arena *arena;
    Text text;
    LaunchPlan plan;
    int32_t *words; // the elements of each of the plan's buffers in turn, before the run and after
    int fault_code; // the exit code if the text is at fault
} GpuRun;

// Carries out a WGSL text's plan. Returns the seconds from the first dispatch to the last one's
// end.
double gpu_run_plan(const Gpu *gpu, GpuRun *run);

// The same on a device of its own. Says on stderr which adapter it used, and for how long.
void gpu_run_wgsl(GpuRun *run);

// What a program computes on its GPU target.
Evaluator gpu_run_evaluate;

// Adds the `launch` command.
void gpu_run_add_command(Language *language);

#endif
