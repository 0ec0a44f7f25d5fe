// Runs a launch. Each thread of a block is a fibre: a stack of its own, on one thread of the
// system.
//
// Fibres are made with makecontext, and switched with _setjmp and _longjmp, which unlike
// swapcontext make no system call.

#define _GNU_SOURCE    // NOLINT(bugprone-reserved-identifier)
#undef _FORTIFY_SOURCE // it forbids a jump to another stack

#include "emulator.h"

#include <setjmp.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { MOST_THREADS = 1024, GUARD_BYTES = 1 << 16, CACHE_LINE = 64 };

typedef struct {
    jmp_buf place;
    char *stack;
    uintptr_t barrier; // where it waits, or 0 if it has left the kernel
} Fibre;

Dim uirlab_places[PLACE_COUNT];

static struct {
    jmp_buf scheduler;
    Fibre fibres[MOST_THREADS];
    Fibre *running;
    void (*call)(void);
    unsigned thread_count;
    Dim threads[MOST_THREADS];
    uint64_t accesses[MOST_THREADS], most_accesses;
    Numbers block_starts;
} launch;

static Dim place_of(size_t index, Dim size) {
    return (Dim){(unsigned)(index % size.x), (unsigned)(index / size.x % size.y),
                 (unsigned)(index / size.x / size.y)};
}

const char *threads_name(Turn turn) {
    static char name[100];
    size_t index = launch.block_starts.count - 1;
    while (launch.block_starts.items[index] > turn) {
        index--;
    }
    Dim thread = launch.threads[(turn - launch.block_starts.items[index]) % launch.thread_count];
    Dim block = place_of(index, uirlab_places[PLACE_GRID_SIZE]);
    snprintf(name, sizeof name, "thread (%u, %u, %u) of block (%u, %u, %u)", thread.x, thread.y,
             thread.z, block.x, block.y, block.z);
    return name;
}

static void pause_at(uintptr_t barrier) {
    launch.running->barrier = barrier;
    if (!_setjmp(launch.running->place)) {
        _longjmp(launch.scheduler, 1);
    }
}

void uirlab_barrier(void) {
    pause_at((uintptr_t)__builtin_return_address(0));
}

// An optimiser may copy a call, so in its code an address does not tell one barrier from another.
void uirlab_any_barrier(void) {
    pause_at(machine.library + 1);
}

static void run_threads_for_ever(void) {
    for (;;) {
        launch.call();
        pause_at(0);
    }
}

static void start_fibre(Fibre *fibre) {
    char *guard = memory_reserve(GUARD_BYTES + STACK_BYTES);
    require(mprotect(guard, GUARD_BYTES, PROT_NONE) == 0, "mprotect");
    machine.stack = fibre->stack = guard + GUARD_BYTES;
    static ucontext_t context;
    require(getcontext(&context) == 0, "getcontext");
    // Stacks that ended at the same place in a page would fight over a few lines of the cache.
    size_t stagger = (size_t)(fibre - launch.fibres) % 64 * 5 * CACHE_LINE;
    context.uc_stack = (stack_t){.ss_sp = fibre->stack, .ss_size = STACK_BYTES - stagger};
    makecontext(&context, run_threads_for_ever, 0);
    require(setcontext(&context) == 0, "setcontext");
}

// Returns the barrier that the thread reached, or 0.
static uintptr_t take_turn(Fibre *fibre) {
    launch.running = fibre;
    machine.stack = fibre->stack;
    if (!_setjmp(launch.scheduler)) {
        if (launch.running->stack) {
            _longjmp(launch.running->place, 1);
        }
        start_fibre(launch.running);
    }
    return launch.running->barrier;
}

static void describe_stop(uintptr_t barrier, Turn turn) {
    finding_event(barrier, turn, barrier ? "waits at this barrier" : "has left the kernel");
}

static noreturn void report_divergence(uintptr_t first, uintptr_t other) {
    finding_open(first && other ? "threads of a block wait at different barriers"
                                : "a barrier that not all threads of the block reach");
    describe_stop(first, machine.phase_start);
    describe_stop(other, machine.turn);
    finding_close("Put the guard around the work, and leave the barrier outside it.");
}

// Returns whether the threads stopped at a barrier.
static bool run_phase(void) {
    if (machine.turn > UINT32_MAX - 2 * MOST_THREADS) {
        finding_open("the plan runs more than 2^32 threads and barriers");
        finding_close(NULL);
    }
    machine.phase_start = machine.turn + 1;
    bool is_first = machine.phase_start == machine.block_start;
    uintptr_t expected = 0;
    for (unsigned thread = 0; thread < launch.thread_count; thread++) {
        machine.turn++;
        machine.accesses = 0;
        uirlab_places[PLACE_THREAD] = launch.threads[thread];
        // Without barriers, one fibre can be every thread.
        uintptr_t barrier = take_turn(&launch.fibres[is_first && !expected ? 0 : thread]);
        if (thread > 0 && barrier != expected) {
            report_divergence(expected, barrier);
        }
        expected = barrier;
        uint64_t accesses = machine.accesses + (is_first ? 0 : launch.accesses[thread]);
        launch.accesses[thread] = accesses;
        launch.most_accesses = accesses > launch.most_accesses ? accesses : launch.most_accesses;
        if ((thread + 1) % WARP_SIZE == 0 || thread + 1 == launch.thread_count) {
            warps_finish();
        }
    }
    accesses_report_unset(SPACE_SHARED);
    return expected != 0;
}

void uirlab_launch(const char *name, void (*call)(void), unsigned grid_x, unsigned grid_y,
                   unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z) {
    Dim grid = uirlab_places[PLACE_GRID_SIZE] = (Dim){grid_x, grid_y, grid_z};
    Dim block = uirlab_places[PLACE_BLOCK_SIZE] = (Dim){block_x, block_y, block_z};
    launch.call = call;
    launch.thread_count = block_x * block_y * block_z;
    launch.block_starts.count = launch.most_accesses = 0;
    for (unsigned thread = 0; thread < launch.thread_count; thread++) {
        launch.threads[thread] = place_of(thread, block);
    }
    machine.kernel = name;
    machine.launch_start = machine.turn + 1;
    machine.shared_bytes = 0;
    for (size_t index = 0; index < (size_t)grid_x * grid_y * grid_z; index++) {
        uirlab_places[PLACE_BLOCK] = place_of(index, grid);
        machine.block_start = machine.turn + 1;
        numbers_add(&launch.block_starts, machine.block_start);
        while (run_phase()) {
        }
    }
    accesses_report_unset(SPACE_GLOBAL);
    machine.span += launch.most_accesses;
    machine.kernel = NULL;
}
