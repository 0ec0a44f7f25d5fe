// The contents of one file, held in memory.

#ifndef WORKSPACE_CONTENTS_H
#define WORKSPACE_CONTENTS_H

#include "support/text.h"

#include <glib.h>
#include <stdbool.h>

Span contents_span(GBytes *contents);

// Writes one file, and the folders that lead to it. A script is made executable.
bool contents_write(GBytes *contents, const char *path, GError **error);

// A regular file's contents, or NULL.
GBytes *contents_read(const char *path, GError **error);

// The contents of `name` in `folder` if they start with #!, or else NULL.
GBytes *contents_read_script(const char *folder, const char *name);

// Whether two texts are equal but for CRLF against LF, and a byte-order mark.
bool contents_same_text(GBytes *left, GBytes *right);

// A hash that is blind to the same differences. Free it with g_free.
char *contents_hash(GBytes *contents);

#endif
