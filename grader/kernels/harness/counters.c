// The functions that a counted build calls in place of libc's, and before each store.
//
// The calls before stores are those that clang makes for AddressSanitizer, whose library is not
// used. Unlike -fsanitize-coverage=trace-stores, they cover vectors of any width and `memcpy`.

#include "counters.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_BYTES = 64 };

// This lies just before each block that the kernel is given.
typedef struct {
    void *start;
    size_t bytes;
} Header;

// Global because these functions can be given nothing.
static HarnessCounts counts;
static uintptr_t stack_top;
static size_t heap_in_use;

void counters_start(size_t argument_bytes) {
    counts = (HarnessCounts){0};
    stack_top = (uintptr_t)__builtin_frame_address(0) - argument_bytes;
}

HarnessCounts counters_read(void) {
    return counts;
}

// An array on the stack is of use only once it is stored to, so this is the time to look at it.
static void count_store(size_t bytes) {
    counts.stored += bytes;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (here < stack_top && stack_top - here > counts.stack) {
        counts.stack = stack_top - here;
    }
}

static void *allocate(size_t alignment, size_t bytes) {
    size_t offset = alignment > HEADER_BYTES ? alignment : HEADER_BYTES;
    void *start;
    if (bytes > SIZE_MAX - offset || posix_memalign(&start, offset, offset + bytes) != 0) {
        return NULL;
    }
    Header *block = (Header *)((char *)start + offset);
    block[-1] = (Header){start, bytes};
    heap_in_use += bytes;
    counts.heap = heap_in_use > counts.heap ? heap_in_use : counts.heap;
    return block;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
#define EXPORT(declaration)                                                                        \
    declaration;                                                                                   \
    declaration

EXPORT(void __asan_init(void)) {
}

EXPORT(void __asan_version_mismatch_check_v8(void)) {
}

EXPORT(void __asan_handle_no_return(void)) {
}

#define STORE(suffix, parameters, bytes)                                                           \
    EXPORT(void __asan_store##suffix parameters) {                                                 \
        (void)address;                                                                             \
        count_store(bytes);                                                                        \
    }

STORE(1, (void *address), 1)
STORE(2, (void *address), 2)
STORE(4, (void *address), 4)
STORE(8, (void *address), 8)
STORE(16, (void *address), 16)
STORE(N, (void *address, size_t bytes), bytes)

// The linker's --wrap sends here the calls that clang does not see, as through a pointer.
#define FILL(prefix, name, Source)                                                                 \
    EXPORT(void *prefix##name(void *target, Source source, size_t bytes)) {                        \
        count_store(bytes);                                                                        \
        return name(target, source, bytes);                                                        \
    }

FILL(__asan_, memcpy, const void *)
FILL(__wrap_, memcpy, const void *)
FILL(__asan_, memmove, const void *)
FILL(__wrap_, memmove, const void *)
FILL(__asan_, memset, int)
FILL(__wrap_, memset, int)

EXPORT(void *__wrap_malloc(size_t bytes)) {
    return allocate(1, bytes);
}

EXPORT(void *__wrap_aligned_alloc(size_t alignment, size_t bytes)) {
    return allocate(alignment, bytes);
}

EXPORT(int __wrap_posix_memalign(void **block, size_t alignment, size_t bytes)) {
    *block = allocate(alignment, bytes);
    return *block ? 0 : ENOMEM;
}

EXPORT(void *__wrap_calloc(size_t count, size_t size)) {
    void *block = size == 0 || count <= SIZE_MAX / size ? allocate(1, count * size) : NULL;
    return block ? __wrap_memset(block, 0, count * size) : NULL;
}

EXPORT(void __wrap_free(void *block)) {
    if (block) {
        Header header = ((Header *)block)[-1];
        heap_in_use -= header.bytes;
        free(header.start);
    }
}

// It always moves the block, so that the counts do not depend on the allocator's luck.
EXPORT(void *__wrap_realloc(void *old, size_t bytes)) {
    void *block = allocate(1, bytes);
    if (block && old) {
        size_t held = ((Header *)old)[-1].bytes;
        __wrap_memcpy(block, old, held < bytes ? held : bytes);
        __wrap_free(old);
    }
    return block;
}
// NOLINTEND(bugprone-reserved-identifier)
