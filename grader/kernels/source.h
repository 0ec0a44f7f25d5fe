// What must be known of a kernel's text to build it quickly without changing its meaning.

#ifndef KERNELS_SOURCE_H
#define KERNELS_SOURCE_H

#include "support/text.h"

// Whether the text is sure not to reach outside its translation unit. It could do so with a pragma
// that clang remembers for the next file, or with code that runs when its library is loaded. A
// false answer costs only time.
bool source_is_self_contained(Span text);

// The standard headers that the text includes before it does anything else, as #include lines.
// Free them with g_free.
char *source_prelude(Span text);

// A line of the text, counted from 1, without the space around it; empty if there is none.
Span source_line(Span text, size_t number);

#endif
