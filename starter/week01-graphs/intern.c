// Hash-consing. The contracts are in intern.h, and hash_mix is in symbols.h.
#include "intern.h"

#include <string.h>

#include "symbols.h"

// Exercise 1.3: hash what makes a node itself.
uint64_t intern_hash(const Node *node) {
    (void)node;
    TODO("1.3");
}

// Exercise 1.3: compare two nodes.
bool intern_equal(const Node *a, const Node *b) {
    (void)a, (void)b;
    TODO("1.3");
}

// Exercise 1.3: find a node's cell.
const Node **intern_find(const Node **table, size_t size, const Node *draft) {
    (void)table, (void)size, (void)draft;
    TODO("1.3");
}
