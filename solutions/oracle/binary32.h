// Between an f32 and its bits, for the oracle alone: the compiler has its own.
#ifndef BINARY32_H
#define BINARY32_H

#include <stdint.h>
#include <string.h>

static inline float binary32_value(int32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline int32_t binary32_bits(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#endif
