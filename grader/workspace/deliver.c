// A file is written under a scratch name and then linked into place, which fails if the place is
// taken. Even an editor that saves at that very moment wins.

#include "workspace/deliver.h"

#include "support/files.h"
#include "support/interrupt.h"
#include "support/json_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

#define INCOMING ".uirlab/incoming"

static char *scratch_path(const Workspace *workspace) {
    return g_strdup_printf("%s/" INCOMING "/%d", workspace->root, getpid());
}

static bool create(const Workspace *workspace, const char *path, GBytes *contents, GError **error) {
    g_autofree char *scratch = scratch_path(workspace);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return error_set(error, "cannot make the folder %s: %s", folder,
                         errno == ENOTDIR ? "a file has its name" : g_strerror(errno));
    }
    if (!contents_write(contents, scratch, error)) {
        return false;
    }
    // Some file systems, such as FAT, have no links.
    return link(scratch, path) == 0 || (errno != EEXIST && rename(scratch, path) == 0) ||
           error_set(error, "cannot make %s: %s", path, g_strerror(errno));
}

// Sets `name` to the first of NAME, NAME.course and so on that is free or has these contents.
static bool place(const Workspace *workspace, GTreeNode *file, bool aside, char **name,
                  GError **error) {
    *name = g_strconcat(file_path(file), aside ? ".course" : "", NULL);
    for (;;) {
        g_autofree char *path = workspace_path(workspace, *name);
        g_autoptr(GBytes) present = contents_read(path, NULL);
        GStatBuf status;
        if (present && contents_same_text(present, file_contents(file))) {
            return true;
        }
        if (g_lstat(path, &status) != 0) {
            return create(workspace, path, file_contents(file), error);
        }
        g_autofree char *taken = *name;
        *name = g_strconcat(taken, ".course", NULL);
    }
}

static GivenState state_of(const Workspace *workspace, const cJSON *hashes, GTreeNode *file) {
    g_autofree char *path = workspace_path(workspace, file_path(file));
    g_autoptr(GBytes) present = contents_read(path, NULL);
    if (!present) {
        return GIVEN_MISSING;
    }
    if (contents_same_text(present, file_contents(file))) {
        return GIVEN_CURRENT;
    }
    g_autofree char *hash = contents_hash(present);
    return g_strcmp0(hash, json_string(hashes, file_path(file))) == 0 ? GIVEN_OUTDATED
                                                                      : GIVEN_EDITED;
}

GivenState deliver_given_state(const Workspace *workspace, GTreeNode *file) {
    return state_of(workspace, workspace->given, file);
}

static bool replace(const Workspace *workspace, GTreeNode *file, GError **error) {
    g_autofree char *path = workspace_path(workspace, file_path(file));
    g_autofree char *scratch = scratch_path(workspace);
    return contents_write(file_contents(file), scratch, error) &&
           (rename(scratch, path) == 0 ||
            error_set(error, "cannot replace %s: %s", path, g_strerror(errno)));
}

// Returns whether the course's file is new, or has changed since it was last recorded.
static bool record(cJSON *hashes, GTreeNode *file) {
    g_autofree char *hash = contents_hash(file_contents(file));
    if (g_strcmp0(hash, json_string(hashes, file_path(file))) == 0) {
        return false;
    }
    cJSON_DeleteItemFromObjectCaseSensitive(hashes, file_path(file));
    cJSON_AddStringToObject(hashes, file_path(file), hash);
    return true;
}

// A given file comes back when it is missing. One that became the student's may have been renamed
// on purpose, so it is offered again only when the course changes it, and then under another name.
static bool deliver_one(Workspace *workspace, GTreeNode *file, bool is_given, GError **error) {
    cJSON *hashes = is_given ? workspace->given : workspace->starting;
    GivenState state = state_of(workspace, hashes, file);
    bool was_delivered = json_string(hashes, file_path(file)) != NULL;
    bool is_news = record(hashes, file);
    if (state == GIVEN_OUTDATED) {
        printf("Updated %s, which you had not edited.\n", file_path(file));
        return replace(workspace, file, error);
    }
    bool was_removed = state == GIVEN_MISSING && was_delivered;
    if (!is_news && !(was_removed && is_given)) {
        return true;
    }
    g_autofree char *name = NULL;
    bool placed = place(workspace, file, was_removed && !is_given, &name, error);
    if (placed && !g_str_equal(name, file_path(file))) {
        printf(was_delivered
                   ? "The course has changed %s since you did. Yours is kept; compare it with:\n"
                     "  %s\n"
                   : "You already have a %s. It is kept, and the course's is beside it:\n  %s\n"
                     "  To use the course's, give yours another name and then give that one its "
                     "name.\n",
               file_path(file), name);
    }
    return placed;
}

static bool deliver_files(Workspace *workspace, Snapshot *files, bool are_given, GError **error) {
    FOR_EACH_FILE(file, files) {
        if (interrupt_signal()) {
            return error_set(error, "interrupted; run the same command again to finish");
        }
        if (!deliver_one(workspace, file, are_given, error)) {
            return false;
        }
    }
    return true;
}

static bool write_settings(const Workspace *workspace, GError **error) {
    g_autoptr(Snapshot) settings = kit_settings(workspace);
    FOR_EACH_FILE(file, settings) {
        if (!replace(workspace, file, error)) {
            return false;
        }
    }
    return true;
}

bool deliver(Workspace *workspace, const Kit *kit, GError **error) {
    bool delivered = deliver_files(workspace, kit->given, true, error) &&
                     deliver_files(workspace, kit->starting, false, error) &&
                     write_settings(workspace, error);
    g_autofree char *incoming = workspace_path(workspace, INCOMING);
    files_remove(incoming);
    return delivered && workspace_save(workspace, error);
}
