// Runs make in a course or a handout.

#ifndef HANDOUT_MAKE_H
#define HANDOUT_MAKE_H

#include <glib.h>
#include <stdbool.h>

// Runs make in `root`, on every core, with BUILD as the folder that holds this uirlab. The words
// are a goal, then any settings such as "NAME=value", then NULL.
bool make_run(const char *root, const char *const *words, GError **error);

#endif
