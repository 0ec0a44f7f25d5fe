// An arena hands out memory piece by piece and frees it all at once. Everything made while
// compiling one program lives in one arena, so no other code calls malloc or free.
#ifndef ARENA_H
#define ARENA_H

#include <stddef.h>

// A zeroed Arena is empty and ready for use.
typedef struct {
    struct Chunk *chunks;
    char *next;
    size_t left, chunk_size;
} Arena;

// Zeroed room for `count` items, aligned for any type. Never NULL: it fails when memory runs out.
void *arena_allocate(Arena *arena, size_t count, size_t item_size);
#define NEW(arena, Item, count) ((Item *)arena_allocate(arena, count, sizeof(Item)))

// Room for `new_count` items that starts with a copy of the `count` at `items`.
void *arena_copy(Arena *arena, const void *items, size_t count, size_t new_count, size_t item_size);

void arena_free(Arena *arena);

// A growable array. Zeroed, it is empty. Pushing may move `items`.
#define LIST(Item)                                                                                 \
    struct {                                                                                       \
        Item *items;                                                                               \
        int count, capacity;                                                                       \
    }

// Appends to a LIST. The `list` argument is evaluated more than once.
#define PUSH(arena, list, item)                                                                    \
    do {                                                                                           \
        (list)->items = arena_make_room(arena, (list)->items, (list)->count, &(list)->capacity,    \
                                        sizeof *(list)->items);                                    \
        (list)->items[(list)->count] = (item);                                                     \
        (list)->count++;                                                                           \
    } while (0)
void *arena_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_size);

// The number of items in a true array (not a pointer).
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

#endif
