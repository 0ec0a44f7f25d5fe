// The most that any kernel could get out of this machine, as measured.

#ifndef BENCH_MACHINE_H
#define BENCH_MACHINE_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int threads;
    double flops;     // a second, in multiplies and adds of f32 that are not fused
    double bandwidth; // bytes a second, read from main memory
} Roof;

typedef struct {
    int count;
    Roof roofs[2]; // for one thread, and for all if there are more
} Machine;

// Runs two small kernels in the harness, built as a student's would be, on up to `threads` threads.
bool machine_measure(int threads, Machine *machine, GError **error);

// "2 threads". Free it with g_free.
char *machine_roof_name(const Roof *roof);

#endif
