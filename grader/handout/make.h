// Runs make in a course or a handout.

#ifndef HANDOUT_MAKE_H
#define HANDOUT_MAKE_H

#include <glib.h>
#include <stdbool.h>

// Makes `goal` in `root`, on every core, with BUILD as the folder that holds this uirlab.
// `variable` is "NAME=value" or NULL.
bool make_run(const char *root, const char *goal, const char *variable, GError **error);

#endif
