// Brings a workspace's folder up to a changed state, and loses nothing that is in it.

#ifndef WORKSPACE_DELIVER_H
#define WORKSPACE_DELIVER_H

#include "workspace/kit.h"

// Adds the kit's files, then writes the settings, and last the state.
//
// No file is ever replaced: where one of the name has other contents, the course's goes beside it
// as NAME.course, and stdout says so. Each file appears whole or not at all, so after being cut
// short at any point, the same call finishes the job.
bool deliver(const Workspace *workspace, const Kit *kit, GError **error);

#endif
