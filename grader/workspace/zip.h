// Zip files, through libarchive. In a uirlab built without it, both calls fail with advice.

#ifndef WORKSPACE_ZIP_H
#define WORKSPACE_ZIP_H

#include "workspace/snapshot.h"

#define ZIP_ADVICE                                                                                 \
    "install libarchive-dev (Homebrew: libarchive), then run `make` in the course's folder"

bool zip_is_available(void);

// To be called before any other use of libarchive.
void zip_use_utf8_names(void);

// Replaces the file at `path` in one step.
bool zip_write(Snapshot *files, const char *path, GError **error);

// Only for a file from zip_write: the names in it are trusted.
bool zip_extract(const char *path, const char *folder, GError **error);

#endif
