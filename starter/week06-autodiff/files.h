// Buffers whose first contents are in a file: url=, offset= and sha256=.
#ifndef FILES_H
#define FILES_H

#include <stdio.h>

#include "compilation.h"

// The real path of `url`, which is relative to `folder`. NULL, with *why set, unless `url` is
// relative and leads to a regular file in or below `folder`, once every link and `..` is followed.
const char *files_resolve(Arena *arena, const char *folder, const char *url, const char **why);

// Reads `count` elements from where `file` is now, each as node_value would give it. An element is
// four bytes, lowest first; a bool is one byte, and is true unless 0. False if the file is short.
bool files_read_elements(FILE *file, Dtype dtype, int64_t count, int32_t *elements);

// Adds the three keys, and the pass that checks each file and reads it if the program is to run.
void files_install(Language *language);

#endif
