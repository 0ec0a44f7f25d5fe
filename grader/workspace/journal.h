// What uirlab remembers only for the student's convenience, in .uirlab/progress.json: hints seen
// and the last scores. No grade depends on it, so a file that is lost or read-only is no error.

#ifndef WORKSPACE_JOURNAL_H
#define WORKSPACE_JOURNAL_H

#include "workspace/workspace.h"

// The count under `key` in a section, or -1.
int journal_get(const Workspace *workspace, const char *section, const char *key);

void journal_set(const Workspace *workspace, const char *section, const char *key, int count);

#endif
