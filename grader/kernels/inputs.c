// Draws elements from the SplitMix64 generator.

#include "kernels/inputs.h"

// So few that a large sum of products is not NaN everywhere.
enum { EDGES_AN_ARRAY = 16, EDGES = 8 };

static const uint32_t edges[][EDGES] = {
    [DTYPE_I32] = {0, 1, 31, 32, 0x7fffffff, 0x80000000, 0x80000001, 0xffffffff},
    // Both zeros, two subnormals, the largest float, both infinities and NaN.
    [DTYPE_F32] = {0, 0x80000000, 1, 0x807fffff, 0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000},
    [DTYPE_BOOL] = {0},
};

static uint32_t draw(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return (uint32_t)(bits >> 32);
}

static uint32_t moderate(Dtype dtype, uint32_t bits) {
    if (dtype == DTYPE_F32) {
        return (bits & 0x81ffffff) | 0x3e000000; // any sign and fraction, times 2^-3 to 2^0
    }
    return dtype == DTYPE_BOOL ? bits & 1 : (bits & 0xff) - 0x80;
}

void inputs_fill(const Answer *signature, uint64_t seed, bool edge_values, uint32_t *words) {
    for (size_t index = 0; index < signature->array_count; index++) {
        const Array *array = &signature->arrays[index];
        for (size_t element = 0; element < array->count; element++) {
            words[element] = moderate(array->dtype, draw(&seed));
        }
        for (size_t edge = 0; edge_values && edge < MIN(array->count, EDGES_AN_ARRAY); edge++) {
            words[draw(&seed) % array->count] = edges[array->dtype][draw(&seed) % EDGES];
        }
        words += array->count;
    }
}
