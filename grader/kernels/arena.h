// A kernel's arrays, in memory that we share with the harness: see harness/protocol.h.
//
// Contents go in and out as one word for each element of every array, in order. What an array
// leaves free of its window is filled with a canary, so a stray store meets either that or a guard.

#ifndef KERNELS_ARENA_H
#define KERNELS_ARENA_H

#include "kernels/harness/protocol.h"
#include "support/oracle.h"

typedef struct {
    const Answer *signature;
    HarnessLayout layout;
    HarnessWindow *windows;
    size_t window_bytes; // of all sets together: the memory that the arena really takes
    int descriptor;
    unsigned char *memory;
} Arena;

// Makes as many sets as fit in `budget` bytes, and at least one. Returns a pass or a grader error;
// close the arena in either case.
Result arena_open(Arena *arena, const Answer *signature, size_t budget);
void arena_close(Arena *arena);

void arena_write(Arena *arena, size_t set, Placement placement, const uint32_t *words);
void arena_read(const Arena *arena, size_t set, Placement placement, uint32_t *words);

// Where one array lies, for a caller that would rather not copy them all.
void *arena_array(const Arena *arena, size_t set, Placement placement, size_t index);

// A pass if the canaries of a set are whole.
Result arena_check_canaries(const Arena *arena, size_t set, Placement placement);

// A pass if a set holds `expected`.
Result arena_compare(const Arena *arena, size_t set, Placement placement, const uint32_t *expected);

// The failure of a kernel that touched the byte at `offset`, which is in no array.
Result arena_stray_access(const Arena *arena, Placement placement, size_t offset, Status status);

#endif
