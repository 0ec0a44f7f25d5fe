// Checks and records every load and store, before it is made.
//
// Two accesses to an element race if one is a store and nothing orders them: they come from
// different threads in one phase, or from different blocks in one launch. Turns run in order, so it
// is enough to keep an element's last writer and its first reader that could still race. The
// finding therefore does not depend on the order in which threads happened to run.

#include "emulator.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_REGIONS = 1 << 17, MOST_SHARED_BYTES = 48 << 10, LONGEST_TRAIL = 1 << 24 };

typedef struct {
    const Region *region; // NULL if there is none
    size_t element;
    const Site *site;
    Turn turn;
} UnsetRead;

static struct {
    Region regions[MOST_REGIONS];
    int region_count;
    Site **sites_by_address; // a load's at its offset in the library, and a store's one before that
    Site *sites[UINT16_MAX + 1];
    size_t site_count;
    UnsetRead unset;
} memory;

void accesses_add_region(Region region) {
    require(memory.region_count < MOST_REGIONS, "too many arrays");
    memory.regions[memory.region_count++] = region;
}

void accesses_allow_code(size_t bytes) {
    memory.sites_by_address = memory_reserve((bytes + 1) * sizeof(Site *));
}

static void describe(const Site *site, Turn turn, const Region *region, long long element) {
    finding_event(site->address, turn, "%s %s[%lld]", site->is_store ? "writes" : "reads",
                  region->name, element);
}

void accesses_report_unset(Space space) {
    UnsetRead read = memory.unset;
    if (read.region && read.region->space == space) {
        memory.unset.region = NULL;
        finding_open(space == SPACE_SHARED
                         ? "a read of shared memory that the block has not written"
                         : "a read of scratch that nothing has written");
        describe(read.site, read.turn, read.region, (long long)read.element);
        finding_close("It starts with unknown contents, not with zeros.");
    }
}

static noreturn void report_race(const Site *site, const Region *region, size_t element,
                                 Turn other_turn, uint16_t other_site) {
    bool in_block = other_turn >= machine.block_start;
    memory.unset.region = NULL;
    finding_open(region->space == SPACE_SHARED ? "a data race in shared memory"
                 : in_block                    ? "a data race in global memory"
                                               : "a data race between blocks");
    describe(memory.sites[other_site], other_turn, region, (long long)element);
    describe(site, machine.turn, region, (long long)element);
    finding_close(in_block ? "No __syncthreads() lies between the two."
                           : "Blocks run in any order, and only the end of a launch orders them.");
}

static noreturn void report_misaligned(const Site *site, const Region *region, size_t offset) {
    finding_open("a misaligned access");
    describe(site, machine.turn, region, (long long)(offset >> region->shift));
    finding_close("A float2 must start at a multiple of 8 bytes, and a float4 of 16.");
}

static size_t distance(const Region *region, const char *address) {
    uintptr_t start = (uintptr_t)region->start, at = (uintptr_t)address;
    return at < start ? start - at : at - start < region->bytes ? 0 : at - start - region->bytes;
}

static noreturn void report_stray(const Site *site, const char *address, size_t bytes) {
    const Region *nearest = NULL;
    for (Region *region = memory.regions; region < memory.regions + memory.region_count; region++) {
        if (region->name && (!nearest || distance(region, address) < distance(nearest, address))) {
            nearest = region;
        }
    }
    finding_open("an access out of range");
    size_t reach = nearest && nearest->space == SPACE_SHARED ? 1 << 16 : 1 << 22;
    if (!nearest || distance(nearest, address) > reach + 4 * nearest->bytes) {
        finding_event(site->address, machine.turn, "%s far from every array",
                      site->is_store ? "writes" : "reads");
        finding_close("Did an index wrap? A thread's own arrays may hold 512 KiB.");
    }
    unsigned shift = nearest->space == SPACE_SHARED && bytes < WORD_BYTES ? 0 : nearest->shift;
    long long offset = (long long)((uintptr_t)address - (uintptr_t)nearest->start);
    long long count = (long long)(nearest->bytes >> shift), element = offset >> shift;
    describe(site, machine.turn, nearest, element < 0 || element > count ? element : count);
    char note[200];
    snprintf(note, sizeof note, "%s has elements 0 to %lld.", nearest->name, count - 1);
    finding_close(note);
}

static bool holds(const Region *region, const char *address, size_t bytes) {
    size_t offset = (uintptr_t)address - (uintptr_t)region->start;
    return offset < region->bytes && bytes <= region->bytes - offset;
}

static Region *find_region(const Site *site, const char *address, size_t bytes) {
    for (Region *region = memory.regions; region < memory.regions + memory.region_count; region++) {
        if (holds(region, address, bytes) && (region->name || !site->is_store)) {
            return region;
        }
    }
    report_stray(site, address, bytes);
}

// Threads may share a word without a race, so from the first access to a part of one, each byte has
// a shadow. That is also the only sign that a shared variable is made of bytes.
static void split_shadows(Region *region) {
    Shadow *shadows = memory_reserve(region->bytes * sizeof *shadows);
    for (size_t byte = 0; byte < region->bytes; byte++) {
        Shadow word = region->shadow[byte / WORD_BYTES];
        if (word.writer || word.reader) {
            shadows[byte] = word;
        }
    }
    region->shadow = shadows;
    region->grain = 0;
    region->shift = region->space == SPACE_SHARED ? 0 : region->shift;
}

static void use_in_launch(Region *region, const Site *site) {
    if (region->space == SPACE_SHARED) {
        machine.shared_bytes += region->bytes;
    }
    region->last_launch = machine.launch_start;
    if (machine.shared_bytes > MOST_SHARED_BYTES) {
        finding_open("a kernel passes the limit of 48 KiB of shared memory");
        finding_event(site->address, machine.turn, "uses %s, which makes it %zu bytes",
                      region->name, machine.shared_bytes);
        finding_close(NULL);
    }
}

static Site *add_site(uintptr_t address, bool is_store) {
    if (memory.site_count > UINT16_MAX) {
        finding_open("the text has more than 65,536 loads and stores");
        finding_close(NULL);
    }
    Site *site = calloc(1, sizeof *site);
    require(site != NULL, "calloc");
    *site = (Site){.region = memory.regions,
                   .address = address,
                   .index = (uint16_t)memory.site_count,
                   .is_store = is_store};
    return memory.sites[memory.site_count++] = site;
}

// Whether nothing orders an earlier turn before whatever comes next in this phase. This turn
// counts.
static inline bool is_concurrent(Turn turn, Space space) {
    return turn >= machine.phase_start ||
           (space == SPACE_GLOBAL && turn >= machine.launch_start && turn < machine.block_start);
}

static inline void check_shadow(const Site *site, const Region *region, size_t offset,
                                bool is_store) {
    Shadow *shadow = &region->shadow[offset >> region->grain];
    size_t element = offset >> region->shift;
    if (is_concurrent(shadow->writer, region->space) && shadow->writer != machine.turn) {
        report_race(site, region, element, shadow->writer, shadow->write_site);
    }
    bool has_reader = is_concurrent(shadow->reader, region->space);
    if (is_store) {
        if (has_reader && shadow->reader != machine.turn) {
            report_race(site, region, element, shadow->reader, shadow->read_site);
        }
        shadow->writer = machine.turn;
        shadow->write_site = site->index;
        return;
    }
    if (!has_reader) {
        shadow->reader = machine.turn;
        shadow->read_site = site->index;
    }
    Turn since = region->space == SPACE_SHARED ? machine.block_start : 1;
    if (region->starts_unset && shadow->writer < since && !memory.unset.region) {
        memory.unset = (UnsetRead){region, element, site, machine.turn};
    }
}

static inline void record(Site *site, const Region *region, size_t offset, size_t bytes) {
    Trail *trail = &site->trails[region->space];
    if (trail->units.count == LONGEST_TRAIL) {
        warps_finish(); // or an endless loop would be reported as using too much memory
    }
    if (trail->last_turn != machine.turn) {
        if (site->trails[SPACE_GLOBAL].lanes + site->trails[SPACE_SHARED].lanes == 0) {
            warps_note_site(site);
        }
        trail->last_turn = machine.turn;
        trail->starts[trail->lanes++] = trail->units.count;
    }
    size_t unit = region->space == SPACE_GLOBAL
                      ? region->first_unit + offset / SECTOR_BYTES
                      : (region->first_unit + offset / WORD_BYTES) * 4 + (bytes - 1) / WORD_BYTES;
    numbers_add(&trail->units, (uint32_t)unit);
    site->bytes[region->space] += bytes;
    machine.accesses++;
}

__attribute__((always_inline)) static inline void access(const char *address, size_t bytes,
                                                         bool is_store, uintptr_t caller) {
    if ((uintptr_t)address - (uintptr_t)machine.stack < STACK_BYTES) {
        return;
    }
    Site **slot = &memory.sites_by_address[caller - machine.library - is_store];
    Site *site = *slot ? *slot : (*slot = add_site(caller, is_store));
    if (!holds(site->region, address, bytes)) {
        site->region = find_region(site, address, bytes);
    }
    Region *region = site->region;
    if (region->space == SPACE_CONSTANT) {
        return;
    }
    if (!machine.kernel) {
        finding_open("code that runs outside a kernel");
        finding_close(NULL);
    }
    if (region->last_launch != machine.launch_start) {
        use_in_launch(region, site);
    }
    size_t offset = (size_t)(address - region->start);
    if (offset & (bytes - 1)) {
        report_misaligned(site, region, offset);
    }
    if (bytes < WORD_BYTES && region->grain > 0) {
        split_shadows(region);
    }
    for (size_t at = offset; at < offset + bytes; at += (size_t)1 << region->grain) {
        check_shadow(site, region, at, is_store);
    }
    record(site, region, offset, bytes);
}

// Any other length is taken word by word, or in smaller pieces if it must be.
static void access_range(const char *address, size_t bytes, bool is_store, uintptr_t caller) {
    size_t bits = (uintptr_t)address | bytes | WORD_BYTES, piece = bits & -bits;
    for (size_t done = 0; done < bytes; done += piece) {
        access(address + done, piece, is_store, caller);
    }
}

// An object such as a float4 is one access.
static void access_object(const char *address, size_t bytes, bool is_store, uintptr_t caller) {
    if (bytes == 8 || bytes == 16) {
        access(address, bytes, is_store, caller);
    } else {
        access_range(address, bytes, is_store, caller);
    }
}

void accesses_print_counts(void) {
    for (size_t index = 0; index < memory.site_count; index++) {
        const Site *site = memory.sites[index];
        uint64_t global = site->bytes[SPACE_GLOBAL], shared = site->bytes[SPACE_SHARED];
        if (global + shared > 0) {
            printf("site %" PRIxPTR " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64
                   "\n",
                   site->address - machine.library - 1, site->is_store ? 0 : global,
                   site->is_store ? global : 0, site->is_store ? 0 : shared, site->transactions,
                   site->conflicts);
        }
    }
}

// The hooks that clang has for AddressSanitizer. No sanitizer library is involved.
// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define CALLER ((uintptr_t)__builtin_return_address(0))
#define HOOK(declaration)                                                                          \
    declaration;                                                                                   \
    declaration

#define SIZED_HOOKS(bytes)                                                                         \
    HOOK(void __asan_load##bytes(const char *address)) {                                           \
        access(address, bytes, false, CALLER);                                                     \
    }                                                                                              \
    HOOK(void __asan_store##bytes(const char *address)) {                                          \
        access(address, bytes, true, CALLER);                                                      \
    }

SIZED_HOOKS(1)
SIZED_HOOKS(2)
SIZED_HOOKS(4)
SIZED_HOOKS(8)
SIZED_HOOKS(16)

HOOK(void __asan_loadN(const char *address, size_t bytes)) {
    access_range(address, bytes, false, CALLER);
}

HOOK(void __asan_storeN(const char *address, size_t bytes)) {
    access_range(address, bytes, true, CALLER);
}

HOOK(void *__asan_memcpy(void *to, const void *from, size_t bytes)) {
    access_object(from, bytes, false, CALLER);
    access_object(to, bytes, true, CALLER);
    return memmove(to, from, bytes);
}

// The text's own memcpy.
HOOK(void *uirlab_copy(void *to, const void *from, size_t bytes)) {
    access_range(from, bytes, false, CALLER);
    access_range(to, bytes, true, CALLER);
    return memmove(to, from, bytes);
}

HOOK(void *__asan_memset(void *to, int value, size_t bytes)) {
    access_range(to, bytes, true, CALLER);
    return memset(to, value, bytes);
}

HOOK(void __asan_init(void)) {
}

HOOK(void __asan_version_mismatch_check_v8(void)) {
}

HOOK(void __asan_handle_no_return(void)) {
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
