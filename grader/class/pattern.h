// Regular expressions that are compiled once, however many rows and names they are tried on.

#ifndef CLASS_PATTERN_H
#define CLASS_PATTERN_H

#include <glib.h>
#include <stdbool.h>

// NULL unless the text is UTF-8 and matches. The match points into the text. Several groups may
// have one name.
GMatchInfo *pattern_match(const char *pattern, const char *text);

bool pattern_fits(const char *pattern, const char *text);

// What the group of that name matched, or else "". Free it with g_free.
char *pattern_part(const GMatchInfo *match, const char *name);

bool pattern_has_part(const GMatchInfo *match, const char *name);

#endif
