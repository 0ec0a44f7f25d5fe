// Colours, for a terminal that wants them.

#ifndef REPORT_STYLE_H
#define REPORT_STYLE_H

#include <stdbool.h>
#include <stdio.h>

// Escape sequences, or empty strings.
typedef struct {
    const char *bad, *good, *doubt, *strong, *faint, *plain;
} Style;

// Whether the stream is a terminal that understands escape sequences.
bool style_is_terminal(FILE *stream);

// Colours only for such a terminal, and only if NO_COLOR is not set.
Style style_for(FILE *stream);

#endif
