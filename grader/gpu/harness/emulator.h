// The program that runs CUDA on the CPU. uirlab carries it as text, and builds it once.
//
// It is started as `emulator LIBRARY INPUT OUTPUT [NAME OFFSET BYTES]...`, with a triple for each
// shared variable. The library is a text built with prelude.cuh, and with a call to one of
// accesses.c's hooks before each load and store. On stdout it prints either
//
//     site OFFSET LOADED STORED SHARED_LOADED TRANSACTIONS CONFLICTS    for each access of the text
//     span N
//     seconds S
//
// or the first fault that it finds, and then exits with 1:
//
//     finding SUMMARY
//     at OFFSET WHAT        an event at that offset in the library, or
//     line NUMBER WHAT      at that line of the text
//     note TEXT
//
// Blocks run one after another. A block's threads run in order, each up to its next barrier. Such
// a run of one thread is a turn, and the turns of all threads from one barrier to the next are a
// phase. Turns are numbered from 1, so one number says who made an access and when.

#ifndef GPU_HARNESS_EMULATOR_H
#define GPU_HARNESS_EMULATOR_H

#include "words.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdnoreturn.h>

enum { WARP_SIZE = 32, BANK_COUNT = 32, WORD_BYTES = 4, SECTOR_BYTES = 32 };

typedef uint32_t Turn;

typedef struct {
    unsigned x, y, z;
} Dim;

typedef enum { SPACE_GLOBAL, SPACE_SHARED, SPACE_CONSTANT } Space;

// What has been done to one word, or one byte. Of its readers, one is enough: see accesses.c.
typedef struct {
    Turn writer, reader;
    uint16_t write_site, read_site;
} Shadow;

// An array, a shared variable, or constants.
typedef struct {
    char *start;
    size_t bytes;
    Shadow *shadow;
    unsigned shift; // an element is 1 << shift bytes
    unsigned grain; // a shadow stands for 1 << grain bytes
    Space space;
    bool starts_unset;
    uint32_t first_unit; // numbers its sectors, or its shared words, apart from all others
    Turn last_launch;    // that used it
    const char *name;
} Region;

typedef struct {
    uint32_t *items;
    size_t count, room;
} Numbers;

// What the lanes of the running warp have touched at one site, lane after lane.
typedef struct {
    Numbers units; // sectors; or shared words, times 4, plus one less than the words in the access
    size_t starts[WARP_SIZE + 1];
    int lanes;
    Turn last_turn;
} Trail;

// One load or store in the text.
typedef struct {
    Region *region;  // that it last touched
    Trail trails[2]; // by space
    uint64_t bytes[2], transactions, conflicts;
    uintptr_t address;
    uint16_t index;
    bool is_store;
} Site;

// Global, because the hooks can be given nothing.
typedef struct {
    Turn turn, phase_start, block_start, launch_start; // each start is the first turn of it
    char *stack;                                       // the running thread's
    uint64_t accesses;                                 // in this turn
    const char *kernel;                                // NULL between launches
    size_t shared_bytes;                               // that the launch has used
    uint64_t span;
    uintptr_t library; // where it was loaded
} Machine;

extern Machine machine;

enum { PLACE_THREAD, PLACE_BLOCK, PLACE_BLOCK_SIZE, PLACE_GRID_SIZE, PLACE_COUNT };
extern Dim uirlab_places[PLACE_COUNT];

// The functions that prelude.cuh declares.
void uirlab_barrier(void);
void uirlab_any_barrier(void);
void uirlab_declare(const char *name, size_t element_bytes, size_t count, bool is_scratch);
void *uirlab_array(int index);
void uirlab_set_counter(int index, int value);
int uirlab_counter(int index);
void uirlab_launch(const char *name, void (*call)(void), unsigned grid_x, unsigned grid_y,
                   unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z);

// threads.c. A thread has the most local memory that CUDA allows, and some for the hooks.
enum { STACK_BYTES = 640 << 10 };

// "thread (3, 0, 0) of block (1, 0, 0)", for a turn of this launch. The next call overwrites it.
const char *threads_name(Turn turn);

// accesses.c
void accesses_add_region(Region region);
void accesses_allow_code(size_t bytes); // from the library's start
void accesses_print_counts(void);

// A read of unset memory is often a race whose write is yet to come, so it is held back. This
// reports one, if there is one in that space.
void accesses_report_unset(Space space);

// warps.c
void warps_note_site(Site *site); // at its first access in a warp's turns
void warps_finish(void);          // counts what those sites did, and empties their trails

// findings.c. A finding is a summary and its events, and ends the program.
void finding_open(const char *summary);
__attribute__((format(printf, 3, 4))) void finding_event(uintptr_t address, Turn turn,
                                                         const char *format, ...);
noreturn void finding_close(const char *note);

// Zeros that cost nothing until they are touched.
void *memory_reserve(size_t bytes);

static inline void numbers_add(Numbers *numbers, uint32_t number) {
    if (numbers->count == numbers->room) {
        numbers->room = 2 * numbers->room + 64;
        uint32_t *items = realloc(numbers->items, numbers->room * sizeof *items);
        require(items != NULL, "realloc");
        numbers->items = items;
    }
    numbers->items[numbers->count++] = number;
}

#endif
