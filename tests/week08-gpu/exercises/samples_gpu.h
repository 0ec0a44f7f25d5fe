// Programs on integers that both dialects must render, and the check of what they then compute.
#ifndef SAMPLES_GPU_H
#define SAMPLES_GPU_H

#include "launch_plan.h"
#include "simulate.h"

// Three dimensions of blocks and of threads, none of which divide; and bools in memory.
extern const char sample_guarded[];

// No buffers, and one thread.
extern const char sample_without_arrays[];

// Two repeats, scratch, and a serial loop in each thread.
extern const char sample_repeated[];

// More blocks along y than any grid has.
extern const char sample_strided[];

typedef struct {
    const char *source;
    Program *program; // filled by simulate_fill
    Text text;
    LaunchPlan plan;
    int32_t *words; // those contents, one array after another
} Rendered;

Rendered sample_render(Arena *arena, const char *source, const char *target);

// Checks that `words` now holds what the program should leave.
void sample_check_words(const Rendered *rendered);

#endif
