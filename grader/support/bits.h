// Compares arrays by their bits, and says how they differ.

#ifndef SUPPORT_BITS_H
#define SUPPORT_BITS_H

#include "support/result.h"

#include <stdint.h>

enum { MOST_AXES = 32, RESULT_SLOT = -1 };

typedef enum { DTYPE_I32, DTYPE_F32, DTYPE_BOOL } Dtype;

// A buffer, or a kernel's result. Each element is handled as a 32-bit word; a bool is 0 or 1.
typedef struct {
    int slot; // or RESULT_SLOT
    Dtype dtype;
    int rank;
    size_t shape[MOST_AXES];
    size_t count;       // of elements
    bool written;       // whether the program stores to it; known only in a signature
    bool has_one_zero;  // -0.0 is compared as 0.0, as it must be for WGSL
    size_t file_offset; // if not 0, it lies there in a session's file, and not in the arena
} Array;

uint32_t bits_of_float(float number);
float bits_as_float(uint32_t bits);

// Equal bits, except that all NaNs are one value.
bool bits_equal(Dtype dtype, uint32_t left, uint32_t right);

// "f32"
const char *bits_dtype_name(Dtype dtype);

// "buffer 2" or "the result". Free it with g_free.
char *bits_array_name(const Array *array);

// A pass if all elements are equal. Otherwise `wrong`, with the first element that differs, both of
// its values, their distance in ulps, and how many elements differ.
Result bits_compare(const Array *array, const uint32_t *expected, const uint32_t *came);

#endif
