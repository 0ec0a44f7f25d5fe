// A table from nodes to anything: where a pass keeps what it has learnt about each node.
#ifndef NODE_MAP_H
#define NODE_MAP_H

#include "node.h"

// A zeroed NodeMap is empty.
typedef struct {
    struct NodeMapEntry *entries;
    size_t count, capacity;
} NodeMap;

// NULL if nothing was put there.
const void *node_map_get(const NodeMap *map, const Node *key);
void node_map_put(Arena *arena, NodeMap *map, const Node *key, const void *value);

// The same for numbers. A missing one is 0.
int64_t node_map_get_number(const NodeMap *map, const Node *key);
void node_map_put_number(Arena *arena, NodeMap *map, const Node *key, int64_t number);

#endif
