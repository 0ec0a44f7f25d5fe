// Reads a folder's sources. Everything here goes by contents: time stamps can lie.

#include "workspace/snapshot.h"

#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

#include <glib/gstdio.h>

enum { MOST_FILES = 10000, MOST_MEBIBYTES = 128 };

typedef struct {
    const char *root;
    Take take;
    Snapshot *snapshot;
    size_t files, bytes;
} Walk;

const char *file_path(GTreeNode *file) {
    return g_tree_node_key(file);
}

GBytes *file_contents(GTreeNode *file) {
    return g_tree_node_value(file);
}

static int compare_paths(const void *left, const void *right, void *unused) {
    (void)unused;
    return strcmp(left, right);
}

Snapshot *snapshot_new(void) {
    return g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref);
}

void snapshot_put(Snapshot *snapshot, const char *path, GBytes *contents) {
    g_tree_replace(snapshot, g_strdup(path), g_bytes_ref(contents));
}

void snapshot_put_text(Snapshot *snapshot, const char *path, const char *text) {
    g_autoptr(GBytes) contents = g_bytes_new_take(g_strdup(text), strlen(text));
    snapshot_put(snapshot, path, contents);
}

void snapshot_put_all(Snapshot *snapshot, Snapshot *other) {
    FOR_EACH_FILE(file, other) {
        snapshot_put(snapshot, file_path(file), file_contents(file));
    }
}

bool snapshot_put_file(Snapshot *snapshot, const char *path, const char *source, GError **error) {
    g_autoptr(GBytes) contents = contents_read(source, error);
    if (contents) {
        snapshot_put(snapshot, path, contents);
    }
    return contents != NULL;
}

static bool is_code(const char *path) {
    static const char *const endings[] = {".c",   ".h",   ".inc", ".py",  ".ml",
                                          ".mli", ".mll", ".mly", ".uir", "makefile"};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (size_t index = 0; index < G_N_ELEMENTS(endings); index++) {
        if (g_str_has_suffix(lower, endings[index])) {
            return true;
        }
    }
    return false;
}

static bool is_built(const char *relative) {
    static const char *const names[] = {"compile", "build", "_build", NULL};
    return g_strv_contains(names, relative) || g_str_has_suffix(relative, "__pycache__");
}

static bool is_python_environment(const char *folder) {
    g_autofree char *settings = g_build_filename(folder, "pyvenv.cfg", NULL);
    return g_file_test(settings, G_FILE_TEST_EXISTS);
}

static bool take_file(Walk *walk, const char *relative, const char *path, GError **error) {
    GStatBuf status;
    bool code = is_code(relative);
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (!code && (walk->take == TAKE_CODE || (size_t)status.st_size > MEBIBYTE))) {
        return true;
    }
    walk->bytes += (size_t)status.st_size;
    if (++walk->files > MOST_FILES || walk->bytes > MOST_MEBIBYTES * MEBIBYTE) {
        return error_set(error, "%s holds more than %d files or %d MiB of source, reached at %s",
                         walk->root, MOST_FILES, MOST_MEBIBYTES, relative);
    }
    g_autoptr(GBytes) contents = contents_read(path, error);
    if (!contents) {
        return false;
    }
    Span text = contents_span(contents);
    if (code || strlen(text.start) == text.length) {
        snapshot_put(walk->snapshot, relative, contents);
    }
    return true;
}

// A link to a folder is not followed, as the Makefiles' `find` does not follow it.
static bool take_folder(Walk *walk, const char *relative, GError **error) {
    g_autofree char *folder = g_build_filename(walk->root, relative, NULL);
    g_autoptr(GPtrArray) names = files_list(folder, error);
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *inner = g_build_filename(relative, names->pdata[index], NULL);
        g_autofree char *path = g_build_filename(walk->root, inner, NULL);
        GStatBuf status;
        if (is_built(inner) || g_lstat(path, &status) != 0) {
            continue;
        }
        bool taken = S_ISDIR(status.st_mode)
                         ? is_python_environment(path) || take_folder(walk, inner, error)
                         : take_file(walk, inner, path, error);
        if (!taken) {
            return false;
        }
    }
    return names != NULL;
}

Snapshot *snapshot_take(const char *root, Take take, GError **error) {
    g_autoptr(Snapshot) snapshot = snapshot_new();
    Walk walk = {.root = root, .take = take, .snapshot = snapshot};
    return take_folder(&walk, "", error) ? g_steal_pointer(&snapshot) : NULL;
}

bool snapshot_equal(Snapshot *left, Snapshot *right) {
    FOR_EACH_FILE(file, left) {
        GBytes *other = g_tree_lookup(right, file_path(file));
        if (!other || !g_bytes_equal(other, file_contents(file))) {
            return false;
        }
    }
    return g_tree_nnodes(left) == g_tree_nnodes(right);
}

static bool write_files(Snapshot *snapshot, const char *root, bool runnable, GError **error) {
    FOR_EACH_FILE(file, snapshot) {
        g_autofree char *path = g_build_filename(root, file_path(file), NULL);
        if (!contents_write(file_contents(file), path, error)) {
            return false;
        }
        if (runnable) {
            g_chmod(path, 0755);
        }
    }
    return true;
}

bool snapshot_write(Snapshot *snapshot, const char *root, GError **error) {
    return write_files(snapshot, root, false, error);
}

bool snapshot_write_runnable(Snapshot *snapshot, const char *root, GError **error) {
    return write_files(snapshot, root, true, error);
}
