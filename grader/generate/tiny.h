// A tiny GPT-2 with random weights, in the files of a real one. It needs no download, and is the
// same on every machine.

#ifndef GENERATE_TINY_H
#define GENERATE_TINY_H

#include <glib.h>
#include <stdbool.h>

// Writes it into a folder that is new or empty.
bool tiny_write(const char *folder, guint32 seed, GError **error);

#endif
