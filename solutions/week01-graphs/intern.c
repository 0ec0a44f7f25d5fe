// Hash-consing. The contracts are in intern.h, and hash_mix is in symbols.h.
#include "intern.h"

#include <string.h>

#include "symbols.h"

// Exercise 1.3: hash what makes a node itself.
uint64_t intern_hash(const Node *node) {
    uint64_t hash = hash_mix(0, (uint64_t)node->op);
    for (int i = 0; i < node->source_count; i++) {
        hash = hash_mix(hash, (uint64_t)node->sources[i]->id);
    }
    for (Key key = 0; key < KEY_LIMIT; key++) {
        hash = hash_mix(hash, (uint32_t)node->attributes[key]);
    }
    return hash;
}

// Exercise 1.3: compare two nodes.
bool intern_equal(const Node *a, const Node *b) {
    if (a->op != b->op || a->source_count != b->source_count) {
        return false;
    }
    // The sources are interned already, so there is no need to look inside them.
    for (int i = 0; i < a->source_count; i++) {
        if (a->sources[i] != b->sources[i]) {
            return false;
        }
    }
    return memcmp(a->attributes, b->attributes, sizeof a->attributes) == 0;
}

// Exercise 1.3: find a node's cell.
const Node **intern_find(const Node **table, size_t size, const Node *draft) {
    size_t index = intern_hash(draft) & (size - 1);
    while (table[index] && !intern_equal(table[index], draft)) {
        index = (index + 1) & (size - 1);
    }
    return &table[index];
}
