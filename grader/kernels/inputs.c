// Draws elements from several xorshift generators side by side, which SplitMix64 starts.

#include "kernels/inputs.h"

// So few that a large sum of products is not NaN everywhere.
enum { EDGES_AN_ARRAY = 16, EDGES = 8 };

enum { LANES = 32 };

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

// A word is (bits & keep | set) - less. Floats have any sign and fraction, times 2^-3 to 2^0.
typedef struct {
    uint32_t keep, set, less;
} Range;

static const Range moderate[] = {[DTYPE_I32] = {0xff, 0, 0x80},
                                 [DTYPE_F32] = {0x81ffffff, 0x3e000000, 0},
                                 [DTYPE_BOOL] = {1, 0, 0}};

// The loop over lanes becomes vector instructions.
static void fill_moderately(uint32_t *words, size_t count, Range range, uint64_t *seed) {
    uint32_t lanes[LANES], block[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        lanes[lane] = draw(seed) | 1;
    }
    for (size_t done = 0; done < count; done += LANES) {
        uint32_t *target = count - done >= LANES ? words + done : block;
        for (int lane = 0; lane < LANES; lane++) {
            lanes[lane] ^= lanes[lane] << 13;
            lanes[lane] ^= lanes[lane] >> 17;
            lanes[lane] ^= lanes[lane] << 5;
            target[lane] = ((lanes[lane] & range.keep) | range.set) - range.less;
        }
    }
    memcpy(words + count - count % LANES, block, count % LANES * sizeof *words);
}

void inputs_fill(const Answer *signature, uint64_t seed, bool edge_values, uint32_t *words) {
    for (size_t index = 0; index < signature->array_count; index++) {
        const Array *array = &signature->arrays[index];
        fill_moderately(words, array->count, moderate[array->dtype], &seed);
        for (size_t edge = 0; edge_values && edge < MIN(array->count, EDGES_AN_ARRAY); edge++) {
            words[draw(&seed) % array->count] = edges[array->dtype][draw(&seed) % EDGES];
        }
        words += array->count;
    }
}
