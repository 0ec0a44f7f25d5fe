// Files held in memory, by relative path and in order of it.

#ifndef WORKSPACE_SNAPSHOT_H
#define WORKSPACE_SNAPSHOT_H

#include "workspace/contents.h"

#include <glib.h>
#include <stdbool.h>

typedef GTree Snapshot;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, g_tree_unref)

#define FOR_EACH_FILE(file, snapshot)                                                              \
    for (GTreeNode * (file) = g_tree_node_first(snapshot); (file); (file) = g_tree_node_next(file))

const char *file_path(GTreeNode *file);

// The contents are followed by a NUL that their size does not count.
GBytes *file_contents(GTreeNode *file);

Snapshot *snapshot_new(void);

// Each of these replaces any file of the same path.
void snapshot_put(Snapshot *snapshot, const char *path, GBytes *contents);
void snapshot_put_text(Snapshot *snapshot, const char *path, const char *text);
void snapshot_put_all(Snapshot *snapshot, Snapshot *other);
bool snapshot_put_file(Snapshot *snapshot, const char *path, const char *source, GError **error);

typedef enum {
    TAKE_CODE, // files named as source code or as tests
    TAKE_TEXT, // and any other small text file, which a build might read
} Take;

// What someone wrote in `root`: nothing hidden, built or binary.
Snapshot *snapshot_take(const char *root, Take take, GError **error);

bool snapshot_equal(Snapshot *left, Snapshot *right);

// Writes all of the files below `root`, as contents_write does.
bool snapshot_write(Snapshot *snapshot, const char *root, GError **error);

// The same, but every file may be run, so that a run bit lost in an archive changes nothing.
bool snapshot_write_runnable(Snapshot *snapshot, const char *root, GError **error);

#endif
