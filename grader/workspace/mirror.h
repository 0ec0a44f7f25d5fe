// The copy of a workspace that is built for grading: the student's sources, with the given files as
// the course has them. It lives in the user's cache, so builds are incremental, and yet nothing
// built that came with the workspace is ever used.

#ifndef WORKSPACE_MIRROR_H
#define WORKSPACE_MIRROR_H

#include "support/result.h"
#include "workspace/snapshot.h"
#include "workspace/workspace.h"

typedef struct {
    const Workspace *workspace;
    char *folder;
    char *compiler;
    char *test_program; // which runs the exercises' tests
    Result build;       // of the compiler
    Result test_build;  // of the test program, if the language has one
    GPtrArray *ignored; // the given files that the workspace has edited or lacks
    int outdated;       // how many others the course has changed since it gave them
    int lock;           // a descriptor, or -1 for a temporary folder
} Mirror;

typedef enum { MIRROR_CACHED, MIRROR_FRESH } MirrorKind;

// What the student wrote. Outside C, that includes a script `compile` that make does not build.
Snapshot *mirror_sources(const Workspace *workspace, GError **error);

// Copies and builds. A build that fails is no error. Other processes wait for a cached mirror until
// it is freed.
Mirror *mirror_build(const Workspace *workspace, MirrorKind kind, int jobs, GError **error);

void mirror_free(Mirror *mirror);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mirror, mirror_free)

#endif
