// The processor that C is shaped for, and which steps of the shaping are on. None of this can
// change a result: code that was shaped for one processor is right on any other, only slower.
#ifndef HARDWARE_H
#define HARDWARE_H

#include <stdbool.h>
#include <stdint.h>

// Sizes that current desktop and server cores have, or exceed.
enum { NEAR_CACHE_BYTES = 32 << 10, FAR_CACHE_BYTES = 512 << 10 };

enum { MOST_LANES = 16 };

typedef enum {
    STEP_VECTORS,
    STEP_TILES,
    STEP_PACKING,
    STEP_FOLDS,
    STEP_ROWS,
    STEP_THREADS,
    STEP_TRANSPOSES,
    STEP_INTERIOR,
    STEP_DEPTH,
    STEP_LIMIT
} SpeedStep;

typedef struct {
    int lanes;     // of 32 bits, in a vector register
    int registers; // vector registers
    int threads;   // to plan for; OpenMP decides how many there are when the kernel runs

    // The fewest cycles of work that are worth waking threads for. With 0, nothing is too small
    // for any step, which is how small test programs reach them all.
    int64_t thread_work;

    bool uses[STEP_LIMIT];
} Machine;

// This machine, unless the environment says otherwise:
//   UIR_CPU=sse2|avx2|avx512|neon   UIR_THREADS=N   UIR_THREAD_WORK=CYCLES   UIR_WITHOUT=STEP,...
Machine hardware_find(void);

#endif
