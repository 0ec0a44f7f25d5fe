// A hash table with open addressing, keyed on a node's id.
#include "node_map.h"

#include "symbols.h"

typedef struct NodeMapEntry {
    const Node *key;
    union {
        const void *value;
        int64_t number;
    };
} Entry;

// The entry that holds `key`, or the empty one where it belongs.
static Entry *find(const NodeMap *map, const Node *key) {
    // Passes visit nodes in order of id, so starting at the id keeps them in cache. Runs of ids
    // would make a stride of 1 slow, so each id has its own. An odd stride reaches every entry.
    size_t stride = (size_t)hash_mix(0, (uint64_t)key->id) | 1;
    for (size_t index = (size_t)key->id;; index += stride) {
        Entry *entry = &map->entries[index & (map->capacity - 1)];
        if (!entry->key || entry->key == key) {
            return entry;
        }
    }
}

static void grow(Arena *arena, NodeMap *map) {
    NodeMap old = *map;
    map->capacity = old.capacity > 0 ? old.capacity * 2 : 8;
    map->entries = NEW(arena, Entry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key) {
            *find(map, old.entries[i].key) = old.entries[i];
        }
    }
}

static Entry *claim(Arena *arena, NodeMap *map, const Node *key) {
    if (map->count * 2 >= map->capacity) {
        grow(arena, map);
    }
    Entry *entry = find(map, key);
    if (!entry->key) {
        entry->key = key;
        map->count++;
    }
    return entry;
}

const void *node_map_get(const NodeMap *map, const Node *key) {
    return map->count > 0 ? find(map, key)->value : NULL;
}

void node_map_put(Arena *arena, NodeMap *map, const Node *key, const void *value) {
    claim(arena, map, key)->value = value;
}

int64_t node_map_get_number(const NodeMap *map, const Node *key) {
    return map->count > 0 ? find(map, key)->number : 0;
}

void node_map_put_number(Arena *arena, NodeMap *map, const Node *key, int64_t number) {
    claim(arena, map, key)->number = number;
}
