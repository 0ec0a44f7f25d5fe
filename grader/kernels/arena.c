// Lays arrays out between guards, and finds out what a kernel did to them.

#include "kernels/arena.h"

#include "kernels/shared_memory.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ALIGNMENT = 64,
    GUARD_BYTES = 1 << 20,
    MOST_WINDOWS = 4096, // in all sets; each is a mapping, of which a process may have only so many
};

// As floats these are NaN, which spoils whatever is computed from it, and about 12, which unlike
// NaN changes when it is added to.
static const unsigned char canaries[PLACE_COUNT] = {[PLACE_AT_END] = 0xff, [PLACE_AT_START] = 0x41};

static size_t round_up(size_t value, size_t unit) {
    return (value + unit - 1) / unit * unit;
}

static size_t element_bytes(const Array *array) {
    return array->dtype == DTYPE_BOOL ? sizeof(bool) : sizeof(uint32_t);
}

static size_t array_bytes(const Array *array) {
    return array->file_offset ? 0 : array->count * element_bytes(array);
}

static void lay_out(Arena *arena, size_t budget) {
    size_t count = arena->signature->array_count;
    size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    size_t offset = GUARD_BYTES, used = 0;
    arena->windows = g_new(HarnessWindow, count);
    for (size_t index = 0; index < count; index++) {
        size_t padded = round_up(array_bytes(&arena->signature->arrays[index]), ALIGNMENT);
        size_t bytes = round_up(padded, page_bytes);
        arena->windows[index] =
            (HarnessWindow){offset,
                            bytes,
                            {[PLACE_AT_END] = offset + bytes - padded, [PLACE_AT_START] = offset},
                            arena->signature->arrays[index].file_offset};
        offset += bytes + GUARD_BYTES;
        used += bytes;
    }
    size_t sets = count ? MAX(1, MIN(budget / used, MOST_WINDOWS / count)) : 1;
    sets = MAX(1, MIN(sets, shared_memory_most_bytes() / offset));
    arena->layout = (HarnessLayout){.array_count = count, .set_count = sets, .set_bytes = offset};
    arena->window_bytes = sets * used;
}

static size_t total_bytes(const Arena *arena) {
    return arena->layout.set_count * arena->layout.set_bytes;
}

Result arena_open(Arena *arena, const Answer *signature, size_t budget) {
    *arena = (Arena){.signature = signature};
    lay_out(arena, budget);
    arena->descriptor = shared_memory_new(total_bytes(arena));
    void *memory = arena->descriptor < 0 ? MAP_FAILED
                                         : mmap(NULL, total_bytes(arena), PROT_READ | PROT_WRITE,
                                                MAP_SHARED, arena->descriptor, 0);
    if (memory == MAP_FAILED) {
        return result_new(STATUS_GRADER_ERROR, "no memory for a kernel's buffers: %s",
                          g_strerror(errno));
    }
    arena->memory = memory;
    return result_pass();
}

void arena_close(Arena *arena) {
    if (arena->memory) {
        munmap(arena->memory, total_bytes(arena));
    }
    if (arena->descriptor >= 0) {
        close(arena->descriptor);
    }
    g_free(arena->windows);
}

static unsigned char *start_of_set(const Arena *arena, size_t set) {
    return arena->memory + set * arena->layout.set_bytes;
}

void arena_write(Arena *arena, size_t set, Placement placement, const uint32_t *words) {
    unsigned char *base = start_of_set(arena, set);
    for (size_t index = 0; index < arena->layout.array_count; index++) {
        const Array *array = &arena->signature->arrays[index];
        HarnessWindow window = arena->windows[index];
        size_t start = window.array_offset[placement], end = start + array_bytes(array);
        memset(base + window.offset, canaries[placement], start - window.offset);
        memset(base + end, canaries[placement], window.offset + window.bytes - end);
        if (array->dtype == DTYPE_BOOL) {
            for (size_t element = 0; element < array->count; element++) {
                base[start + element] = (unsigned char)words[element];
            }
        } else {
            memcpy(base + start, words, end - start);
        }
        words += array->count;
    }
}

void *arena_array(const Arena *arena, size_t set, Placement placement, size_t index) {
    return start_of_set(arena, set) + arena->windows[index].array_offset[placement];
}

static void read_array(const Array *array, const unsigned char *bytes, uint32_t *words) {
    if (array->dtype != DTYPE_BOOL) {
        memcpy(words, bytes, array_bytes(array));
        return;
    }
    for (size_t element = 0; element < array->count; element++) {
        words[element] = bytes[element];
    }
}

void arena_read(const Arena *arena, size_t set, Placement placement, uint32_t *words) {
    for (size_t index = 0; index < arena->layout.array_count; index++) {
        const Array *array = &arena->signature->arrays[index];
        read_array(array, arena_array(arena, set, placement, index), words);
        words += array->count;
    }
}

Result arena_stray_access(const Arena *arena, Placement placement, size_t offset, Status status) {
    const char *verb = status == STATUS_CRASH ? "read or wrote" : "wrote";
    Result result = result_new(status, "the kernel %s outside its buffers", verb);
    if (arena->layout.array_count == 0) {
        return result;
    }
    offset %= arena->layout.set_bytes;
    size_t nearest = 0;
    while (nearest + 1 < arena->layout.array_count &&
           offset + GUARD_BYTES / 2 > arena->windows[nearest + 1].offset) {
        nearest++;
    }
    const Array *array = &arena->signature->arrays[nearest];
    long long size = (long long)element_bytes(array);
    long long distance =
        (long long)offset - (long long)arena->windows[nearest].array_offset[placement];
    g_autofree char *name = bits_array_name(array);
    result_expected(&result, "elements 0 to %zu of %s", array->count - 1, name);
    result_came(&result, "element %lld", (distance < 0 ? distance - size + 1 : distance) / size);
    return result;
}

// The first offset in [start, end) that does not hold `canary`, or `end`.
static size_t first_change(const unsigned char *base, size_t start, size_t end, int canary) {
    while (start < end && base[start] == canary) {
        start++;
    }
    return start;
}

Result arena_check_canaries(const Arena *arena, size_t set, Placement placement) {
    const unsigned char *base = start_of_set(arena, set);
    for (size_t index = 0; index < arena->layout.array_count; index++) {
        HarnessWindow window = arena->windows[index];
        size_t start = window.array_offset[placement], limit = window.offset + window.bytes;
        size_t end = start + array_bytes(&arena->signature->arrays[index]);
        size_t before = first_change(base, window.offset, start, canaries[placement]);
        size_t after = first_change(base, end, limit, canaries[placement]);
        if (before < start || after < limit) {
            return arena_stray_access(arena, placement, before < start ? before : after,
                                      STATUS_WRONG);
        }
    }
    return result_pass();
}

static Result compare_array(const Array *array, const unsigned char *bytes,
                            const uint32_t *expected) {
    if (array->dtype != DTYPE_BOOL && memcmp(bytes, expected, array_bytes(array)) == 0) {
        return result_pass();
    }
    uint32_t *came = g_new(uint32_t, array->count);
    read_array(array, bytes, came);
    Result result = bits_compare(array, expected, came);
    g_free(came);
    if (result.status != STATUS_PASS && !array->written && array->slot != RESULT_SLOT) {
        g_free(result.summary);
        result.summary = g_strdup("the kernel changed a buffer that the program only reads");
    }
    return result;
}

Result arena_compare(const Arena *arena, size_t set, Placement placement,
                     const uint32_t *expected) {
    Result result = result_pass();
    for (size_t index = 0; index < arena->layout.array_count && result.status == STATUS_PASS;
         index++) {
        const Array *array = &arena->signature->arrays[index];
        result = compare_array(array, arena_array(arena, set, placement, index), expected);
        expected += array->count;
    }
    return result;
}
