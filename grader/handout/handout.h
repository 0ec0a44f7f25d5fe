// A handout: the part of the course that students get. docs/handout.md describes it.

#ifndef HANDOUT_HANDOUT_H
#define HANDOUT_HANDOUT_H

#include "workspace/snapshot.h"

#include <cJSON.h>

#define HANDOUT_MANIFEST "handout.json"

typedef struct {
    cJSON *manifest;
    int week;
    const char *exported; // a time, in a form that sorts as text
    const cJSON *hashes;  // of each file, by path
    Snapshot *files;      // all but the manifest; NULL until they are read
} Handout;

// Whether a folder is the top of a handout.
bool handout_is_at(const char *folder);

// Adds a manifest to the files of a new handout.
void handout_seal(Snapshot *files, int week);

// Reads only the manifest at the top of `folder`.
Handout *handout_read_manifest(const char *folder, GError **error);

// Reads a zip or a folder, perhaps inside a wrapper, and checks each file against the manifest.
Handout *handout_read(const char *path, GError **error);

// Makes the handout in `folder`, of which `old` is the manifest, equal to `new`. A file there that
// was edited stays, or if the course has changed it too becomes NAME.mine. If this is cut short,
// the same call finishes the job.
bool handout_install(const Handout *new, const Handout *old, const char *folder, GError **error);

// Where a handout keeps the C that the full reference renders for a program of that text. The file
// is empty if the handout's own reference renders the same.
char *handout_rendering_name(GBytes *program);

void handout_free(Handout *handout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Handout, handout_free)

#endif
