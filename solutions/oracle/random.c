// The generator is SplitMix64: a counter, and a function that scrambles it.
#include "random.h"

#include <math.h>

#include "binary32.h"

enum { MANTISSA_BITS = 23, EXPONENT_BIAS = 127 };

static uint64_t next(Random *random) {
    random->state += 0x9e3779b97f4a7c15u;
    uint64_t bits = random->state;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

Random random_new(uint64_t seed, uint64_t stream) {
    Random random = {seed};
    random.state = next(&random) ^ stream;
    return (Random){next(&random)};
}

int32_t random_between(Random *random, int64_t low, int64_t high) {
    return (int32_t)(low + (int64_t)(next(random) % (uint64_t)(high - low + 1)));
}

int random_below(Random *random, int count) {
    return random_between(random, 0, count - 1);
}

bool random_chance(Random *random, int percent) {
    return random_below(random, 100) < percent;
}

int32_t random_float(Random *random, int low, int high) {
    int32_t exponent = random_between(random, low, high - 1) + EXPONENT_BIAS;
    int32_t size = exponent << MANTISSA_BITS | random_below(random, 1 << MANTISSA_BITS);
    return random_chance(random, 50) ? size : size | INT32_MIN;
}

int32_t random_moderate(Random *random, Dtype dtype) {
    if (dtype == DTYPE_BOOL) {
        return random_below(random, 2);
    }
    if (dtype == DTYPE_F32) {
        // The logarithms average about 0, so that a long product stays finite.
        return random_float(random, -3, 3);
    }
    int32_t size = random_between(random, 1, random_chance(random, 50) ? 20 : 1000);
    return random_chance(random, 50) ? size : -size;
}

// clang-format off
static const int32_t edge_integers[] = {
    0, 0, 1, -1, -1, 2, -2, 3, -7,
    31, 32, 33, -31, -32, 63, 64,                        // shifts
    255, 256, 46340, 46341, 65535, 65536,                // narrow types; squares that overflow
    16777216, 16777217, 16777219, -16777217, 2147483584, // where f32 starts to round, and ties
    1 << 30, -(1 << 30), INT32_MAX, INT32_MAX, INT32_MAX - 1, INT32_MIN, INT32_MIN, INT32_MIN + 1,
};

// Each is drawn with either sign.
static const float edge_floats[] = {
    0.0f, 0.0f, 0.0f, INFINITY, INFINITY, NAN, 1.0f, 1.0f, 2.0f, 3.0f, 0.1f,
    0.5f, 1.5f, 2.5f, 0x1.fffffep-1f,                    // truncation is not rounding
    0x1p-149f, 0x1.8p-148f, 0x1p-127f, 0x1.fffffcp-127f, // subnormal
    0x1p-126f, 0x1p-64f, 0x1p64f, 0x1p127f, 0x1.fffffep127f,
    0x1p-24f, 0x1.000002p0f, 0x1p24f, 0x1.000002p24f,    // sums that round
    0x1.fffffep30f, 0x1p31f, 0x1.000002p31f, 0x1p32f,    // the ends of i32
};
// clang-format on

int32_t random_edge(Random *random, Dtype dtype) {
    if (dtype == DTYPE_BOOL) {
        return random_below(random, 2);
    }
    if (dtype == DTYPE_F32) {
        int32_t size = binary32_bits(RANDOM_ITEM(random, edge_floats));
        return random_chance(random, 50) ? size : size | INT32_MIN;
    }
    return RANDOM_ITEM(random, edge_integers);
}
