// A hand-in's source code, in the one form that does not depend on how it was packed or saved.

#ifndef CLASS_INTAKE_SOURCES_H
#define CLASS_INTAKE_SOURCES_H

#include "class/intake/handins.h"
#include "workspace/snapshot.h"

typedef struct {
    // Only text, with LF for CRLF and no byte-order mark. Paths start at the folder that has the
    // Makefile or `compile`.
    Snapshot *files;
    GPtrArray *built;     // the paths of the programs, libraries and objects that were left out
    char *reference_copy; // the path of one that is the reference compiler, or NULL
} Sources;

// Returns NULL, with the reason, if the hand-in must be refused.
Sources *sources_read(const Handin *handin, Quota quota, GError **error);

// Keeps the files below `folder`, and returns their digest, a new string; or NULL.
char *sources_store(Snapshot *files, const char *folder, GError **error);

// The files that were stored with that digest, or NULL.
Snapshot *sources_load(const char *folder, const char *digest, GError **error);

// Whether a file of this name is found at the top of a submission.
bool sources_marks_project(const char *name);

void sources_free(Sources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, sources_free)

#endif
