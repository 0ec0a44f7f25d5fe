// Draws, copies and hashes weights.

#include "engine/weights.h"

enum { HASH_DIGITS = 16 };

void weights_fill(float *numbers, size_t count, float limit, GRand *random) {
    float unit = 0x1p-23f * limit;
    for (size_t index = 0; index < count; index++) {
        numbers[index] = (float)g_rand_int_range(random, -(1 << 23), 1 << 23) * unit;
    }
}

void weights_copy(const Engine *to, const Engine *from, Slots slots) {
    for (size_t slot = slots.first; slot < slots.end; slot++) {
        memcpy(engine_floats(to, slot), engine_floats(from, slot),
               from->signature.arrays[slot].count * sizeof(float));
    }
}

char *weights_hash(const Engine *engine, Slots slots) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t slot = slots.first; slot < slots.end; slot++) {
        g_checksum_update(checksum, (const guchar *)engine_floats(engine, slot),
                          (gssize)(engine->signature.arrays[slot].count * sizeof(float)));
    }
    return g_strndup(g_checksum_get_string(checksum), HASH_DIGITS);
}
