// Times one kernel, and prints the median time of a call and a hash of all its buffers.
// steps.sh builds it with SIZES (each buffer's elements), BUFFERS (the arguments) and the kernel.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef SIZES
#define SIZES 1
#define BUFFERS buffers[0]
void kernel(float *b0);
#endif

enum { SAMPLES = 15 };

static const size_t sizes[] = {SIZES};
static void *buffers[sizeof sizes / sizeof *sizes];

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// Enough calls to last 5 ms, so that the clock's own cost and grain do not matter.
static double sample(void) {
    double start = milliseconds();
    int calls = 0;
    do {
        kernel(BUFFERS);
        calls++;
    } while (milliseconds() - start < 5);
    return (milliseconds() - start) / calls;
}

static int compare(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static float *random_buffer(size_t size, uint32_t *state) {
    float *buffer = aligned_alloc(64, (size + 15) / 16 * 64);
    for (size_t i = 0; buffer && i < size; i++) {
        *state = *state * 1664525 + 1013904223;
        buffer[i] = (float)(*state >> 8) / 0x1p23f - 1;
    }
    return buffer;
}

int main(void) {
    uint32_t state = 1, hash = 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        if (!(buffers[i] = random_buffer(sizes[i], &state))) {
            return 1;
        }
    }
    kernel(BUFFERS); // the warm-up: it touches every page, and starts the threads
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        for (size_t k = 0; k < sizes[i]; k++) {
            uint32_t bits;
            memcpy(&bits, (float *)buffers[i] + k, sizeof bits);
            hash = hash * 31 + bits;
        }
    }
    double times[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        times[i] = sample();
    }
    qsort(times, SAMPLES, sizeof *times, compare);
    printf("%.4f %08x\n", times[SAMPLES / 2], (unsigned)hash);
    return 0;
}
