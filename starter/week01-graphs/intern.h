// Hash-consing: finding the node that equals a draft. Only a node's op, sources and attributes
// count. A draft's other fields are not filled in.
#ifndef INTERN_H
#define INTERN_H

#include <stddef.h>

#include "node.h"

// Equal nodes get equal hashes. It is made from the sources' ids, not their addresses, so that it
// is the same in every run. The op, every source and all KEY_LIMIT attributes affect it.
uint64_t intern_hash(const Node *node);

bool intern_equal(const Node *a, const Node *b);

// `table` has `size` cells, each a node or NULL. `size` is a power of two, and some cell is NULL.
// Returns the cell that holds the node equal to `draft`, or else the NULL cell where it belongs.
const Node **intern_find(const Node **table, size_t size, const Node *draft);

#endif
