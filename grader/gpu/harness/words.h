// Moves an array between memory and a file of 32-bit words, in which a bool takes a whole word.
// The emulator and the program for real GPUs share it, so it is both C and C++.

#ifndef GPU_HARNESS_WORDS_H
#define GPU_HARNESS_WORDS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// No kernel can cause this exit, so it is never a student's fault.
enum { EXIT_OWN_FAULT = 70 };

static inline void require(int holds, const char *action) {
    if (!holds) {
        perror(action);
        exit(EXIT_OWN_FAULT);
    }
}

static inline void words_read(FILE *file, void *array, size_t element_bytes, size_t count) {
    uint32_t word = 0;
    if (element_bytes == sizeof word) {
        require(fread(array, sizeof word, count, file) == count, "reading the inputs");
    }
    for (size_t index = 0; element_bytes == 1 && index < count; index++) {
        require(fread(&word, sizeof word, 1, file) == 1, "reading the inputs");
        ((uint8_t *)array)[index] = (uint8_t)word;
    }
}

static inline void words_write(FILE *file, const void *array, size_t element_bytes, size_t count) {
    if (element_bytes == sizeof(uint32_t)) {
        require(fwrite(array, element_bytes, count, file) == count, "writing the outputs");
    }
    for (size_t index = 0; element_bytes == 1 && index < count; index++) {
        uint32_t word = ((const uint8_t *)array)[index];
        require(fwrite(&word, sizeof word, 1, file) == 1, "writing the outputs");
    }
}

#endif
