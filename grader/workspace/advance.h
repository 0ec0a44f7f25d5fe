// Brings a workspace up to its course: what `next` and `update` have in common.

#ifndef WORKSPACE_ADVANCE_H
#define WORKSPACE_ADVANCE_H

#include "workspace/workspace.h"

// Adds the weeks up to `week`, which may be the workspace's own, and takes in what the course has
// changed in the weeks so far. Prints what it did. It loses nothing, as deliver.h describes.
bool advance_to(Workspace *workspace, int week, GError **error);

#endif
