// Calls a kernel once, on zeroed arrays of the sizes given in bytes, and prints how much stack and
// heap it used. The grader's counters watch the heap. The stack is painted first, and then looked
// at to see how far down the paint is gone.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../../grader/kernels/harness/counters.h"

#ifndef PARAMETERS
#define PARAMETERS void *
#define ARGUMENTS arrays[0]
#endif

enum { STACK_BYTES = 16 << 20, PAINT = 0xa5, MOST_ARRAYS = 64 };

void kernel(PARAMETERS);

static _Alignas(4096) unsigned char stack[STACK_BYTES];
static void *arrays[MOST_ARRAYS];
static size_t stack_used;

static void *call_kernel(void *unused) {
    // OpenMP sets itself up in the first parallel region, and that is not the kernel's doing.
#pragma omp parallel
    stack_used = 0;
    unsigned char *top = __builtin_frame_address(0);
    for (volatile unsigned char *byte = stack; byte < top - 256; byte++) {
        *byte = PAINT;
    }
    kernel(ARGUMENTS);
    const unsigned char *deepest = stack;
    while (*deepest == PAINT) {
        deepest++;
    }
    stack_used = (size_t)(top - deepest);
    return unused;
}

int main(int count, char **words) {
    for (int i = 1; i < count && i <= MOST_ARRAYS; i++) {
        size_t bytes = strtoull(words[i], NULL, 10);
        if (posix_memalign(&arrays[i - 1], 64, bytes) != 0) {
            return 1;
        }
        memset(arrays[i - 1], 0, bytes);
    }
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) || pthread_attr_setstack(&attributes, stack, sizeof stack) ||
        pthread_create(&thread, &attributes, call_kernel, NULL) || pthread_join(thread, NULL)) {
        return 1;
    }
    printf("%zu\n", stack_used + (size_t)counters_read().heap);
    return 0;
}
