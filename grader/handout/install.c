// Lays a newer handout over an unpacked one. Only files that differ are written, so make rebuilds
// no more than it must. The manifest goes last.

#include "handout/handout.h"

#include "support/files.h"
#include "support/interrupt.h"
#include "support/json_file.h"
#include "support/text.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

static bool is_taken(const char *path) {
    GStatBuf status;
    return g_lstat(path, &status) == 0;
}

static bool set_aside(const char *path, GError **error) {
    g_autoptr(GString) aside = g_string_new(path);
    while (is_taken(aside->str)) {
        g_string_append(aside, ".mine");
    }
    if (g_rename(path, aside->str) != 0) {
        return error_set(error, "cannot rename %s: %s", path, g_strerror(errno));
    }
    g_autofree char *shown = text_safe_line(aside->str);
    printf("The course has changed a file that you changed too. Yours is now %s\n", shown);
    return true;
}

static bool write_whole(const char *path, GBytes *contents, GError **error) {
    g_autofree char *scratch = g_strconcat(path, ".incoming~", NULL);
    return contents_write(contents, scratch, error) &&
           (g_rename(scratch, path) == 0 ||
            error_set(error, "cannot write %s: %s", path, g_strerror(errno)));
}

// `contents` is NULL for a file that the course has withdrawn, and `old_hash` for a new one.
static bool install_file(const char *path, GBytes *contents, const char *old_hash, GError **error) {
    if (interrupt_signal()) {
        return error_set(error, "interrupted; run the same command again to finish");
    }
    g_autoptr(GBytes) present = contents_read(path, NULL);
    g_autofree char *hash = present ? contents_hash(present) : NULL;
    g_autofree char *new_hash = contents ? contents_hash(contents) : NULL;
    if (present && (g_strcmp0(new_hash, hash) == 0 || g_strcmp0(new_hash, old_hash) == 0)) {
        return true;
    }
    bool is_edited = is_taken(path) && (!hash || g_strcmp0(hash, old_hash) != 0);
    if (is_edited && !set_aside(path, error)) {
        return false;
    }
    if (!contents) {
        g_unlink(path);
    }
    return !contents || write_whole(path, contents, error);
}

bool handout_install(const Handout *new, const Handout *old, const char *folder, GError **error) {
    g_autoptr(GHashTable) old_hashes = g_hash_table_new(g_str_hash, g_str_equal);
    for (const cJSON *item = old->hashes->child; item; item = item->next) {
        g_hash_table_insert(old_hashes, item->string, item->valuestring);
        g_autofree char *path = g_build_filename(folder, item->string, NULL);
        // A solution that was once released stays, since a workspace may have borrowed it.
        bool stays =
            g_tree_lookup(new->files, item->string) || g_str_has_prefix(item->string, "solutions/");
        if (!stays && !install_file(path, NULL, item->valuestring, error)) {
            return false;
        }
    }
    FOR_EACH_FILE(file, new->files) {
        g_autofree char *path = g_build_filename(folder, file_path(file), NULL);
        const char *old_hash = g_hash_table_lookup(old_hashes, file_path(file));
        if (!install_file(path, file_contents(file), old_hash, error)) {
            return false;
        }
    }
    g_autofree char *manifest = g_build_filename(folder, HANDOUT_MANIFEST, NULL);
    return json_file_write(manifest, new->manifest, error);
}
