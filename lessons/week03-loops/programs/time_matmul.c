// Times a rendered SIZE by SIZE matmul, and prints a hash of the bits of its result.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

// time_matmul.sh sets this to the size that it asked the compiler for.
#ifndef SIZE
#define SIZE 256
#endif

enum { COUNT = SIZE * SIZE, RUNS = 3 };

void kernel(float *a, float *b, float *c);

static _Alignas(64) float a[COUNT], b[COUNT], c[COUNT];

// Sevenths are not exact in binary, so the sums round and their order shows in the bits.
static void fill(float *matrix, int period) {
    for (int i = 0; i < COUNT; i++) {
        int sevenths = i % period - period / 2;
        matrix[i] = (float)sevenths / 7.0f;
    }
}

static uint32_t hash_bits(const float *matrix) {
    uint32_t hash = 0;
    for (int i = 0; i < COUNT; i++) {
        uint32_t bits;
        memcpy(&bits, &matrix[i], sizeof bits);
        hash = hash * 1000003u + bits;
    }
    return hash;
}

int main(void) {
    fill(a, 101);
    fill(b, 59);
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        clock_t start = clock();
        kernel(a, b, c);
        double milliseconds = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
        best = run == 0 || milliseconds < best ? milliseconds : best;
    }
    printf("%8.1f ms   bits %08" PRIx32 "\n", best, hash_bits(c));
    return 0;
}
