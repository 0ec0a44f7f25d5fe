// Numbers for byte strings, kept in a hash table with open addressing.
#include "symbols.h"

#include <string.h>

Slice symbols_bytes(const Symbols *symbols, int32_t symbol) {
    return symbols->strings.items[symbol - 1];
}

// The cell that holds the symbol of `bytes`, or the empty one where it belongs.
static int32_t *find(const Symbols *symbols, Slice bytes) {
    uint64_t hash = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        hash = hash_mix(hash, (unsigned char)bytes.start[i]);
    }
    for (;; hash++) {
        int32_t *cell = &symbols->table[hash & (symbols->capacity - 1)];
        if (*cell == 0) {
            return cell;
        }
        Slice held = symbols_bytes(symbols, *cell);
        if (held.length == bytes.length && memcmp(held.start, bytes.start, bytes.length) == 0) {
            return cell;
        }
    }
}

static void grow(Arena *arena, Symbols *symbols) {
    symbols->capacity = symbols->capacity > 0 ? symbols->capacity * 2 : 64;
    symbols->table = NEW(arena, int32_t, symbols->capacity);
    for (int32_t symbol = 1; symbol <= symbols->strings.count; symbol++) {
        *find(symbols, symbols_bytes(symbols, symbol)) = symbol;
    }
}

int32_t symbols_intern(Arena *arena, Symbols *symbols, Slice bytes) {
    if ((size_t)symbols->strings.count * 2 >= symbols->capacity) {
        grow(arena, symbols);
    }
    int32_t *cell = find(symbols, bytes);
    if (*cell == 0) {
        PUSH(arena, &symbols->strings, bytes);
        *cell = symbols->strings.count;
    }
    return *cell;
}
