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

static bool create(const Workspace *workspace, const char *path, GBytes *contents, GError **error) {
    g_autofree char *scratch = g_strdup_printf("%s/" INCOMING "/%d", workspace->root, getpid());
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

static bool deliver_file(const Workspace *workspace, GTreeNode *file, GError **error) {
    g_autoptr(GString) name = g_string_new(file_path(file));
    for (;; g_string_append(name, ".course")) {
        g_autofree char *path = workspace_path(workspace, name->str);
        g_autoptr(GBytes) present = contents_read(path, NULL);
        GStatBuf status;
        if (present && contents_same_text(present, file_contents(file))) {
            break;
        }
        if (g_lstat(path, &status) != 0) {
            if (!create(workspace, path, file_contents(file), error)) {
                return false;
            }
            break;
        }
    }
    if (!g_str_equal(name->str, file_path(file))) {
        printf("You already have a %s. It is kept, and the course's is beside it:\n  %s\n"
               "  To use the course's, give yours another name and then give that one its name.\n",
               file_path(file), name->str);
    }
    return true;
}

GivenState deliver_given_state(const Workspace *workspace, GTreeNode *file) {
    g_autofree char *path = workspace_path(workspace, file_path(file));
    g_autoptr(GBytes) present = contents_read(path, NULL);
    if (!present) {
        return GIVEN_MISSING;
    }
    if (contents_same_text(present, file_contents(file))) {
        return GIVEN_CURRENT;
    }
    g_autofree char *hash = contents_hash(present);
    return g_strcmp0(hash, json_string(workspace->given, file_path(file))) == 0 ? GIVEN_OUTDATED
                                                                                : GIVEN_EDITED;
}

static bool replace(const Workspace *workspace, GTreeNode *file, GError **error) {
    g_autofree char *path = workspace_path(workspace, file_path(file));
    return g_file_set_contents(path, g_bytes_get_data(file_contents(file), NULL), -1, error);
}

static bool deliver_given(Workspace *workspace, GTreeNode *file, GError **error) {
    GivenState state = deliver_given_state(workspace, file);
    if (state == GIVEN_EDITED && json_string(workspace->given, file_path(file))) {
        return true;
    }
    g_autofree char *hash = contents_hash(file_contents(file));
    cJSON_DeleteItemFromObjectCaseSensitive(workspace->given, file_path(file));
    cJSON_AddStringToObject(workspace->given, file_path(file), hash);
    if (state != GIVEN_OUTDATED) {
        return deliver_file(workspace, file, error);
    }
    printf("Updated %s, a given file that you had not edited.\n", file_path(file));
    return replace(workspace, file, error);
}

static bool deliver_files(Workspace *workspace, Snapshot *files, bool are_given, GError **error) {
    FOR_EACH_FILE(file, files) {
        if (interrupt_signal()) {
            return error_set(error, "interrupted; run the same command again to finish");
        }
        if (are_given ? !deliver_given(workspace, file, error)
                      : !deliver_file(workspace, file, error)) {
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
                     deliver_files(workspace, kit->starting, false, error);
    g_autofree char *incoming = workspace_path(workspace, INCOMING);
    files_remove(incoming);
    return delivered && write_settings(workspace, error) && workspace_save(workspace, error);
}
