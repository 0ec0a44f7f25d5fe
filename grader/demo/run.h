// Runs a demo's program once on one target, from a state that it is given.

#ifndef DEMO_RUN_H
#define DEMO_RUN_H

#include "demo/demo.h"
#include "engine/backing.h"
#include "support/oracle.h"

typedef enum { ON_INTERPRETER, ON_C, ON_CUDA, ON_WGSL, ON_COUNT } On;

// "interpreter", or the word after `--target`.
const char *run_target_name(On target);

// A demo's program at one extent, saved in a file.
typedef struct {
    const Backing *backing;
    char *path;
    Answer signature;
    size_t words; // in a state
} Program;

// Close the program in either case.
bool program_open(Program *program, const Backing *backing, const Demo *demo, Extent extent,
                  GError **error);
void program_close(Program *program);

typedef struct {
    Result result;
    uint32_t *state;       // the last, after a pass
    char *where;           // "the CPU", or an adapter's name; may be NULL
    double kernel_seconds; // 0 if it is not known
    double seconds;        // with rendering, building and copying
} Run;

// The interpreter is always the reference's.
Run run_program(const Program *program, On target, const uint32_t *first);
void run_free(Run *run);

#endif
