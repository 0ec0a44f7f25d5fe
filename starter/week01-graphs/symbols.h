// Numbers for byte strings: equal strings get equal numbers, so a name or a long attribute can be
// stored and compared as one int32_t.
#ifndef SYMBOLS_H
#define SYMBOLS_H

#include <stdint.h>

#include "text.h"

// Zeroed, it is empty.
typedef struct {
    LIST(Slice) strings; // symbol n is strings.items[n - 1]
    struct SymbolCell *table;
    size_t capacity;
} Symbols;

// The symbol of `bytes`. They count up from 1. The bytes are not copied, and must stay.
int32_t symbols_intern(Arena *arena, Symbols *symbols, Slice bytes);
Slice symbols_bytes(const Symbols *symbols, int32_t symbol);

// Stirs `value` into a hash. Start from 0. Every bit of the result depends on every bit put in.
static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    uint64_t product = (hash + value + 1) * 0x9e3779b97f4a7c15u;
    // A product's low bits depend on low bits only, so fold the high half down.
    return product ^ (product >> 32);
}

#endif
