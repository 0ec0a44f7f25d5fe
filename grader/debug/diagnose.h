// Names the cause of wrong values, but only one that has been put to the test twice.

#ifndef DEBUG_DIAGNOSE_H
#define DEBUG_DIAGNOSE_H

#include "debug/specimen.h"

// Looks for a known fault that gives the compiler's very bits on one of the specimens, a list that
// ends with NULL, and then on a fresh probe. Prints it with its advice, or else that none fits.
// A kernel's specimens must be frozen.
bool diagnose_and_print(const Specimen *const *specimens, const Target *target, GError **error);

#endif
