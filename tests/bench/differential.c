// The main program of differential.py. It holds one of many kernels to the oracle's trials, at
// several numbers of threads.
//
// usage: PROGRAM NUMBER MODERATE_TRIAL EDGE_TRIAL DTYPE:SIZE...
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _OPENMP
void omp_set_num_threads(int count);
static const int thread_counts[] = {1, 2, 7, 0};
#else
#define omp_set_num_threads(count)
static const int thread_counts[] = {1, 0};
#endif

// Under ASan an array ends where its memory does. Otherwise a canary follows it.
#ifndef CANARY_BYTES
#define CANARY_BYTES 256
#endif

enum { MOST_ARRAYS = 64, CANARY = 0xa5, FIRST_ARRAY_WORD = 4 };

// Written by differential.py: each passes the arrays to one kernel.
extern void (*const callers[])(void **arrays);

typedef struct {
    bool is_float;
    size_t size, width;
    unsigned char *memory;
} Array;

static uint32_t next_word(FILE *trial) {
    uint32_t word;
    if (!trial || fread(&word, sizeof word, 1, trial) != 1) {
        puts("a trial cannot be read");
        exit(2);
    }
    return word;
}

static Array read_array(const char *description, FILE *trial) {
    Array array = {.is_float = description[0] == 'f',
                   .size = strtoul(strchr(description, ':') + 1, NULL, 10),
                   .width = description[0] == 'b' ? 1 : 4};
    size_t bytes = array.size * array.width;
    if (posix_memalign((void **)&array.memory, 64, bytes + CANARY_BYTES) != 0) {
        abort();
    }
    memset(array.memory, CANARY, bytes + CANARY_BYTES);
    for (size_t i = 0; i < array.size; i++) {
        uint32_t word = next_word(trial);
        memcpy(array.memory + i * array.width, &word, array.width); // little-endian
    }
    return array;
}

static bool is_right(Array array, int number, FILE *trial) {
    for (size_t i = 0; i < array.size; i++) {
        uint32_t got = 0, wanted = next_word(trial);
        memcpy(&got, array.memory + i * array.width, array.width);
        got = array.is_float && (got & 0x7fffffff) > 0x7f800000 ? 0x7fc00000 : got;
        if (got != wanted) {
            printf("element %zu of array %d is %08x and not %08x", i, number, got, wanted);
            return false;
        }
    }
    for (int i = 0; i < CANARY_BYTES; i++) {
        if (array.memory[array.size * array.width + (size_t)i] != CANARY) {
            printf("array %d is written past its end", number);
            return false;
        }
    }
    return true;
}

static bool passes(void (*call)(void **), const char *path, int count, char **descriptions) {
    Array arrays[MOST_ARRAYS];
    void *pointers[MOST_ARRAYS];
    FILE *trial = fopen(path, "rb");
    for (int i = 0; i < count; i++) {
        arrays[i] = read_array(descriptions[i], trial);
        pointers[i] = arrays[i].memory;
    }
    call(pointers);
    bool agrees = true;
    for (int i = 0; i < count; i++) {
        agrees = agrees && is_right(arrays[i], i, trial);
        free(arrays[i].memory);
    }
    return trial && fclose(trial) == 0 && agrees;
}

int main(int count, char **words) {
    if (count < FIRST_ARRAY_WORD || count > FIRST_ARRAY_WORD + MOST_ARRAYS) {
        puts("too few arguments, or too many arrays");
        return 2;
    }
    for (const int *threads = thread_counts; *threads; threads++) {
        omp_set_num_threads(*threads);
        for (int edge = 0; edge < 2; edge++) {
            if (!passes(callers[strtol(words[1], NULL, 10)], words[2 + edge],
                        count - FIRST_ARRAY_WORD, words + FIRST_ARRAY_WORD)) {
                printf(", on %s inputs with threads: %d\n", edge ? "edge" : "moderate", *threads);
                return 1;
            }
        }
    }
    return 0;
}
