// Numbers for byte strings, kept in a hash table with open addressing.
#include "symbols.h"

#include <string.h>

// With the hash at hand, neither a search nor growing has to look at other symbols' bytes.
typedef struct SymbolCell {
    int32_t symbol; // 0 if the cell is empty
    uint32_t hash;
} Cell;

Slice symbols_bytes(const Symbols *symbols, int32_t symbol) {
    return symbols->strings.items[symbol - 1];
}

static bool are_equal(Slice a, Slice b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

// The cell that holds the symbol of `bytes`, or the empty one where it belongs.
static Cell *find(const Symbols *symbols, Slice bytes, uint32_t hash) {
    for (size_t index = hash;; index++) {
        Cell *cell = &symbols->table[index & (symbols->capacity - 1)];
        if (cell->symbol == 0 ||
            (cell->hash == hash && are_equal(symbols_bytes(symbols, cell->symbol), bytes))) {
            return cell;
        }
    }
}

static void grow(Arena *arena, Symbols *symbols) {
    Symbols old = *symbols;
    symbols->capacity = old.capacity > 0 ? old.capacity * 2 : 64;
    symbols->table = NEW(arena, Cell, symbols->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        Cell cell = old.table[i];
        if (cell.symbol != 0) {
            *find(symbols, symbols_bytes(symbols, cell.symbol), cell.hash) = cell;
        }
    }
}

int32_t symbols_intern(Arena *arena, Symbols *symbols, Slice bytes) {
    if ((size_t)symbols->strings.count * 2 >= symbols->capacity) {
        grow(arena, symbols);
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        hash = hash_mix(hash, (unsigned char)bytes.start[i]);
    }
    Cell *cell = find(symbols, bytes, (uint32_t)hash);
    if (cell->symbol == 0) {
        PUSH(arena, &symbols->strings, bytes);
        *cell = (Cell){symbols->strings.count, (uint32_t)hash};
    }
    return cell->symbol;
}
