// Brings a workspace's folder up to a changed state, and loses nothing that is in it.

#ifndef WORKSPACE_DELIVER_H
#define WORKSPACE_DELIVER_H

#include "workspace/kit.h"

typedef enum {
    GIVEN_CURRENT,
    GIVEN_OUTDATED, // as it was delivered, but the course's has changed since
    GIVEN_EDITED,
    GIVEN_MISSING,
} GivenState;

// How the workspace's copy of one of a kit's given files stands.
GivenState deliver_given_state(const Workspace *workspace, GTreeNode *file);

// Adds the kit's files, then writes the settings, and last the state.
//
// Only an outdated file, which nobody has edited, is ever replaced. Otherwise the course's goes
// beside it as NAME.course, and stdout says so. Each file appears whole or not at all, so after
// being cut short at any point, the same call finishes the job.
bool deliver(Workspace *workspace, const Kit *kit, GError **error);

#endif
