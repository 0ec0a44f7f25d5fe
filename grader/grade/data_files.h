// The files that a program reads through `url=`, laid out around a copy of the program.
//
// Each url leads from the copy where it led from the original: through the same links and `..`, to
// a file inside the folder, to one outside it, or to nothing. Only what a url names is there.

#ifndef GRADE_DATA_FILES_H
#define GRADE_DATA_FILES_H

#include "support/text.h"

#include <glib.h>

// Whether the text of a program may name a file.
bool data_files_named(Span text);

// Lays out, below the new folder `root`, what the program at `path` names in `text`. Returns the
// folder in which its copy belongs, or NULL. Free it with g_free.
char *data_files_copy(const char *path, Span text, const char *root, GError **error);

#endif
