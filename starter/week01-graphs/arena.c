// The arena: a list of large chunks, carved from the front.
#include "arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"

// A sanitizer sees overruns only between mallocs, so its builds pass -DARENA_CHUNK_SIZE=0.
#ifndef ARENA_CHUNK_SIZE
#define ARENA_CHUNK_SIZE 65536
#endif

enum { SMALLEST_CHUNK = 1024 };

typedef struct Chunk {
    struct Chunk *next;
    alignas(max_align_t) char bytes[];
} Chunk;

static char *add_chunk(Arena *arena, size_t size) {
    Chunk *chunk = calloc(1, sizeof(Chunk) + size);
    if (!chunk) {
        fail("out of memory");
    }
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

void *arena_allocate(Arena *arena, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) {
        fail("out of memory");
    }
    size_t size = count * item_size;
    if (size + 1 > ARENA_CHUNK_SIZE / 4) {
        return add_chunk(arena, size);
    }
    size = (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    if (size >= arena->left) {
        // Many arenas stay small, and zeroing a whole chunk would be most of their cost.
        size_t doubled = 2 * (arena->chunk_size + size) + SMALLEST_CHUNK;
        arena->chunk_size = doubled > ARENA_CHUNK_SIZE ? ARENA_CHUNK_SIZE : doubled;
        arena->next = add_chunk(arena, arena->chunk_size);
        arena->left = arena->chunk_size;
    }
    char *piece = arena->next;
    arena->next += size;
    arena->left -= size;
    return piece;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t new_count,
                 size_t item_size) {
    void *copy = arena_allocate(arena, new_count, item_size);
    if (count > 0) {
        memcpy(copy, items, count * item_size);
    }
    return copy;
}

void *arena_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    *capacity = count > 0 ? count * 2 : 2;
    return arena_copy(arena, items, count, *capacity, item_size);
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        Chunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
    *arena = (Arena){0};
}
