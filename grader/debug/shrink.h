// Makes a failing program small, while it goes on failing in the same way.

#ifndef DEBUG_SHRINK_H
#define DEBUG_SHRINK_H

#include "debug/specimen.h"

// The option with which the oracle's shrinker calls uirlab back about each candidate.
#define SHRINK_OPTION "still-fails"

// The specimen with random inputs that make it fail frozen into its `data`, and judged. NULL if it
// is not a kernel with wrong values, or if no inputs were found on which one call shows them.
Specimen *shrink_freeze(const Specimen *specimen, const Target *target);

// A new specimen, judged, and frozen if that is possible. NULL if the failure does not come again.
Specimen *shrink_specimen(const Specimen *specimen, const Target *target, GError **error);

// The same, but it freezes nothing: what is left fails on the inputs that its name draws.
Specimen *shrink_as_it_is(const Specimen *specimen, const Target *target, GError **error);

// Whether the program in `candidate` fails as the file `order`, from shrink_specimen, describes.
bool shrink_still_fails(const char *order, const char *candidate, GError **error);

#endif
