// One build of one kernel's text, on its way from source to a library that the harness can load.
//
// Each step below takes many units at once, since that is what makes it quick, and passes over
// those that have failed. A unit ends up exactly as it would have if it had been built alone.

#ifndef KERNELS_UNIT_H
#define KERNELS_UNIT_H

#include "kernels/toolchain.h"
#include "support/text.h"

typedef struct {
    Span text; // not owned
    Build build;
    char *key;     // of the text and the build. The unit's files are KEY.c and KEY.o
    char *symbol;  // what `kernel` is called in the object file
    Result result; // a pass until a step fails

    bool self_contained; // its text, and then its symbols, show that it cannot affect another unit
    bool has_kernel;
    bool calls_libc;
    bool needs_runtime;  // it calls OpenMP or the compiler's support library
    size_t static_bytes; // of writable data
    size_t code_bytes;   // of all its functions
    char *forbidden;     // the functions that it calls but may not, or NULL
    char *library;       // the path of the library that holds it
} Unit;

// Makes KEY.o, or takes it from the cache. The units must be new, and all of one build.
void units_compile(Toolchain *toolchain, const GPtrArray *units, int parallelism);

// Reads the symbols in KEY.o, and fails a unit that does not define the kernel.
void units_inspect(const Toolchain *toolchain, const GPtrArray *units);

// Sets `library`. Units that will be timed get the fastest versions of libc's functions.
// Either all of the units are counted builds, or none is.
void units_link(Toolchain *toolchain, const GPtrArray *units, bool for_timing, int parallelism);

#endif
