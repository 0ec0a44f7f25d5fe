// A kit: files that the course puts in a workspace, by their paths there.

#ifndef WORKSPACE_KIT_H
#define WORKSPACE_KIT_H

#include "workspace/snapshot.h"
#include "workspace/workspace.h"

typedef struct {
    Snapshot *given;    // graded as the course has them
    Snapshot *starting; // the student's from then on: exercise files, a README
} Kit;

Kit kit_new(void);

// Adds a week's starter and exercise tests, and the reference's files if it is borrowed.
bool kit_add_week(Kit *kit, const Workspace *workspace, int week, GError **error);

// Adds only the reference's files for a week.
bool kit_add_reference(Kit *kit, const Workspace *workspace, int week, GError **error);

// Adds the files of every week so far, and those that belong to none, such as the Makefile.
bool kit_add_all(Kit *kit, const Workspace *workspace, GError **error);

// The files that tell the workspace's build what the state is. Nobody edits these.
Snapshot *kit_settings(const Workspace *workspace);

void kit_free(Kit *kit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kit, kit_free)

#endif
