// A kernel's text, built in the ways that the harness runs it.

#ifndef KERNELS_LIBRARY_H
#define KERNELS_LIBRARY_H

#include "kernels/unit.h"

// The harness numbers its kernels in this order.
typedef enum { FORM_CONTRACT, FORM_CHECKED, FORM_COUNTED, FORM_COUNT } Form;

typedef struct {
    Span text;               // in; not owned
    bool trusted;            // in; the reference's needs no checked form
    bool counted;            // in; it needs a counted form, and is not trusted
    Unit *forms[FORM_COUNT]; // out; kernels with the same text share them
} Kernel;

// Builds all of the kernels. The array that it returns owns their units.
GPtrArray *library_build(Toolchain *toolchain, Kernel *kernels, size_t count, bool for_timing,
                         int parallelism);

// A pass if the kernel was built, or else why it was not.
Result library_result(const Kernel *kernel);

#endif
