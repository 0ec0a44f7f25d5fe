// Jobs for tests, made from UIR by the passes of weeks 1 to 8, and a judge of their kernels.
#ifndef RIG_H
#define RIG_H

#include "blocking.h"
#include "lockstep.h"

// Lines of test programs. FLOATS(a, "2 3", 0) binds %a to a buffer of that shape and slot.
#define INTS(name, extents, slot) "%" #name " = buffer [" extents "] slot=" #slot " dtype=i32\n"
#define FLOATS(name, extents, slot) "%" #name " = buffer [" extents "] slot=" #slot " dtype=f32\n"

// The value a[m k] times b[k n].
#define MATMUL(m, k, n)                                                                            \
    INTS(a, #m " " #k " 1", 0)                                                                     \
    INTS(b, #k " " #n, 1)                                                                          \
    "%c = reduce (mul %a %b) op=add outer=1 "                                                      \
    "pop=1"

// The job of the program's last kernel.
Job *rig_job(Arena *arena, const char *source);

// Some of the job's axes, by their positions: "20" is the third and then the first.
Axes rig_axes(const Job *job, const char *positions);

// The reverse, with a ? for what is no axis of the job.
const char *rig_positions(const Job *job, Axes axes);

// The job's first load from the buffer in that slot.
const Access *rig_load(const Job *job, int slot);

// A blocking with no tiles. Each side has `threads` threads with `each` outputs.
Blocking *rig_blocking(const Job *job, const char *rows, const char *columns, int threads,
                       int each);

// A kernel in which one thread runs `body` for each of the job's outputs.
Block rig_serial(const Job *job, Block body);

// Checks that `kernel` leaves the buffers as the job does, and returns what it took.
Tally rig_check(const Job *job, const char *source, Block kernel);

// Ends the test unless `got` is at most `most`.
void check_at_most(int64_t got, int64_t most, const char *source, const char *what);

#endif
