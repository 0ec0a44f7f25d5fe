// Calls the kernel in kernel.c as the grader did, and prints the elements that come out wrong.
//
// For each call, calls.bin holds the initial contents of every array and then the expected final
// contents, as 32-bit words. signature.h says what the arrays are.

#include "signature.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PRINTED = 20, ALIGNMENT = 64 };

static const struct {
    const char *name;
    enum { I32, F32, BOOL } dtype;
    size_t count;
} arrays[] = {ARRAYS{0}};

void kernel(PARAMETERS);

static uint32_t read_word(FILE *file) {
    uint32_t word;
    if (fread(&word, sizeof word, 1, file) != 1) {
        fputs("calls.bin is cut short\n", stderr);
        exit(2);
    }
    return word;
}

static bool is_nan(uint32_t bits) {
    return (bits & 0x7fffffff) > 0x7f800000;
}

static void fill(void *const *pointers, FILE *file) {
    for (size_t a = 0; arrays[a].name; a++) {
        for (size_t i = 0; i < arrays[a].count; i++) {
            if (arrays[a].dtype == BOOL) {
                ((uint8_t *)pointers[a])[i] = (uint8_t)read_word(file);
            } else {
                ((uint32_t *)pointers[a])[i] = read_word(file);
            }
        }
    }
}

static size_t count_wrong(void *const *pointers, FILE *file) {
    size_t wrong = 0;
    for (size_t a = 0; arrays[a].name; a++) {
        for (size_t i = 0; i < arrays[a].count; i++) {
            uint32_t expected = read_word(file);
            uint32_t came = arrays[a].dtype == BOOL ? ((uint8_t *)pointers[a])[i]
                                                    : ((uint32_t *)pointers[a])[i];
            bool both_nan = arrays[a].dtype == F32 && is_nan(expected) && is_nan(came);
            if (came != expected && !both_nan && wrong++ < MOST_PRINTED) {
                printf("%s, element %zu: expected %08x, came %08x\n", arrays[a].name, i,
                       (unsigned)expected, (unsigned)came);
            }
        }
    }
    return wrong;
}

int main(void) {
    static void *pointers[ARITY];
    for (size_t a = 0; arrays[a].name; a++) {
        size_t bytes = arrays[a].count * (arrays[a].dtype == BOOL ? 1 : sizeof(uint32_t));
        if (posix_memalign(&pointers[a], ALIGNMENT, bytes) != 0) {
            return 2;
        }
    }
    FILE *file = fopen("calls.bin", "rb");
    if (!file) {
        perror("calls.bin");
        return 2;
    }
    size_t wrong = 0;
    for (int call = 1; call <= CALLS && wrong == 0; call++) {
        fill(pointers, file);
        kernel(ARGUMENTS(pointers));
        wrong = count_wrong(pointers, file);
        printf("call %d: %zu wrong\n", call, wrong);
        fflush(stdout);
    }
    fclose(file);
    return wrong > 0;
}
