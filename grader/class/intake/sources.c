// Everything is read into memory, within the quota, so no name in an archive reaches the disk
// before it has been checked.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memmem

#include "class/intake/sources.h"

#include "class/pattern.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"
#include "workspace/zip.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>

enum { MOST_NESTED_ARCHIVES = 3 };

typedef struct {
    Quota quota;
    size_t bytes, entries;
    Snapshot *files;
} Reading;

bool sources_marks_project(const char *name) {
    static const char *const names[] = {"Makefile", "makefile", "GNUmakefile", "compile", NULL};
    return g_strv_contains(names, name);
}

static bool charge(Reading *reading, size_t bytes, GError **error) {
    reading->bytes += bytes;
    if (++reading->entries > (size_t)reading->quota.files) {
        return error_set(error, "it holds more than %d files", reading->quota.files);
    }
    return reading->bytes <= (size_t)reading->quota.mebibytes * MEBIBYTE ||
           error_set(error, "it is larger than %d MiB", reading->quota.mebibytes);
}

static bool take_member(const Member *member, void *context, GError **error) {
    Reading *reading = context;
    if (member->fault) {
        return error_set(error, "%s", member->fault);
    }
    if (member->contents && !unpack_is_junk(member->path)) {
        snapshot_put(reading->files, member->path, member->contents);
    }
    return charge(reading, member->contents ? g_bytes_get_size(member->contents) : 0, error);
}

// A link to a file of the same submission, as Git may check out, stands for that file.
static bool links_within(const char *path, const char *root) {
    char target[PATH_MAX];
    return realpath(path, target) && g_str_has_prefix(target, root) &&
           target[strlen(root)] == '/' && g_file_test(target, G_FILE_TEST_IS_REGULAR);
}

static bool take_path(Reading *reading, const char *root, const char *path, const char *name,
                      GError **error);

static bool take_folder(Reading *reading, const char *root, const char *path, const char *name,
                        GError **error) {
    g_autofree char *environment = g_build_filename(path, "pyvenv.cfg", NULL);
    if (g_file_test(environment, G_FILE_TEST_EXISTS)) {
        return true;
    }
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
        g_autofree char *inner_path = g_build_filename(path, entry, NULL);
        g_autofree char *inner_name = g_build_filename(name, entry, NULL);
        if (!unpack_is_junk(entry) && !take_path(reading, root, inner_path, inner_name, error)) {
            return false;
        }
    }
    return folder != NULL;
}

static bool take_path(Reading *reading, const char *root, const char *path, const char *name,
                      GError **error) {
    GStatBuf status;
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !links_within(path, root)) {
        return error_set(error, "%s is a link, and not to a file of the submission", name);
    }
    if (g_stat(path, &status) != 0) {
        return error_set(error, "cannot read %s: %s", name, g_strerror(errno));
    }
    if (S_ISDIR(status.st_mode)) {
        return charge(reading, 0, error) && take_folder(reading, root, path, name, error);
    }
    if (!S_ISREG(status.st_mode)) {
        return error_set(error, "%s is a device, a pipe or a socket", name);
    }
    const char *fault = NULL;
    g_autofree char *clean = unpack_clean_path(name, &fault);
    if (fault) {
        return error_set(error, "%.200s %s", name, fault);
    }
    return charge(reading, (size_t)status.st_size, error) &&
           (!*clean || unpack_is_junk(clean) ||
            snapshot_put_file(reading->files, clean, path, error));
}

static bool take_part(Reading *reading, const Part *part, GError **error) {
    char root[PATH_MAX]; // the part itself may be a link, which the instructor made
    if (!realpath(part->path, root)) {
        return error_set(error, "cannot read it: %s", g_strerror(errno));
    }
    if (*part->name || g_file_test(root, G_FILE_TEST_IS_DIR)) {
        return take_path(reading, root, root, part->name, error);
    }
    return unpack_is_archive(root, NULL)
               ? unpack_each(root, NULL, reading->quota.mebibytes, take_member, reading, error)
               : error_set(error, "it is neither a folder nor an archive that can be read");
}

static bool is_mentioned(Snapshot *files, const char *name) {
    FOR_EACH_FILE(file, files) {
        if (strstr(g_bytes_get_data(file_contents(file), NULL), name)) {
            return true;
        }
    }
    return false;
}

static bool is_text(GBytes *contents) {
    return strlen(g_bytes_get_data(contents, NULL)) == g_bytes_get_size(contents);
}

// Canvas turns a main.py that is handed in again into main-1.py. With both, the older would be
// built. Pictures such as plot-1.png and plot-2.png are never built, so they may stay.
static bool undo_renaming(Snapshot *files, const Handin *handin, GError **error) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < handin->parts->len; index++) {
        const char *name = ((const Part *)handin->parts->pdata[index])->name;
        if (*name && !g_hash_table_add(names, (char *)name)) {
            return error_set(error, "it has %s twice; keep the one that counts", name);
        }
        g_autoptr(GMatchInfo) match = pattern_match("^(.+)-\\d+(\\.[^.]*)?$", name);
        GBytes *contents = g_tree_lookup(files, name);
        if (!match || !contents || files_is_uir(name) || is_mentioned(files, name)) {
            continue;
        }
        g_autofree char *original = g_match_info_expand_references(match, "\\1\\2", NULL);
        if (!g_tree_lookup(files, original)) {
            snapshot_put(files, original, contents);
            g_tree_remove(files, name);
        } else if (is_text(contents)) {
            return error_set(error, "it has %s twice, once as %s; keep the one that counts",
                             original, name);
        }
    }
    return true;
}

static size_t depth_of(const char *path) {
    size_t depth = 0;
    for (; *path; path++) {
        depth += *path == '/';
    }
    return depth;
}

// Sets `root` to the topmost folder with a project in it, as "a/b/" or "", or else to NULL.
static bool find_root(Snapshot *files, char **root, GError **error) {
    g_autofree char *rival = NULL;
    FOR_EACH_FILE(file, files) {
        const char *path = file_path(file), *slash = strrchr(path, '/');
        const char *name = slash ? slash + 1 : path;
        g_autofree char *folder = g_strndup(path, (size_t)(name - path));
        if (!sources_marks_project(name) || g_strcmp0(folder, *root) == 0) {
            continue;
        }
        if (!*root || depth_of(folder) < depth_of(*root)) {
            g_free(*root);
            g_clear_pointer(&rival, g_free);
            *root = g_steal_pointer(&folder);
        } else if (!rival && depth_of(folder) == depth_of(*root)) {
            rival = g_steal_pointer(&folder);
        }
    }
    return !rival || error_set(error, "it holds two projects, %s and %s", *root, rival);
}

// Replaces the files with those of the archive among them. Sets `opened` if there is one.
static bool open_inner_archive(Reading *reading, bool *opened, GError **error) {
    GTreeNode *archive = NULL;
    FOR_EACH_FILE(file, reading->files) {
        if (unpack_is_archive(file_path(file), file_contents(file))) {
            if (archive) {
                return error_set(error, "it holds two archives, %s and %s", file_path(archive),
                                 file_path(file));
            }
            archive = file;
        }
    }
    *opened = archive != NULL;
    if (!archive) {
        return true;
    }
    Snapshot *outer = reading->files;
    *reading = (Reading){.quota = reading->quota, .files = snapshot_new()};
    bool read = unpack_each(file_path(archive), file_contents(archive), reading->quota.mebibytes,
                            take_member, reading, error);
    g_tree_unref(outer);
    return read;
}

static bool is_built(Span bytes) {
    // ELF, a library, Windows, Mach-O (two kinds) or Java, WebAssembly, and LLVM's bitcode.
    static const char *const openings[] = {
        "\177ELF",          "!<ar",  "MZ\220\0",  "\317\372\355\376",
        "\312\376\272\276", "\0asm", "BC\300\336"};
    bool found = false;
    for (size_t index = 0; index < G_N_ELEMENTS(openings) && bytes.length >= 4; index++) {
        found |= memcmp(bytes.start, openings[index], 4) == 0;
    }
    return found;
}

// No starter or exercise has the oracle's queries in it.
static bool is_reference(Span bytes) {
    static const char query[] = "judge-simplify";
    return memmem(bytes.start, bytes.length, query, strlen(query)) != NULL;
}

// Any file that is not text is left out, so a program cannot come compressed either.
static void sort_file(Sources *sources, const char *path, const char *root, GBytes *contents) {
    Span bytes = {g_bytes_get_data(contents, NULL), g_bytes_get_size(contents)};
    const char *inside = g_str_has_prefix(path, root) ? path + strlen(root) : NULL;
    if (is_text(contents)) {
        g_autoptr(GBytes) text = g_string_free_to_bytes(text_as_unix(bytes));
        if (inside) {
            snapshot_put(sources->files, inside, text);
        }
    } else if (is_built(bytes)) {
        g_ptr_array_add(sources->built, text_safe_line(inside ? inside : path));
        if (!sources->reference_copy && is_reference(bytes)) {
            sources->reference_copy = text_safe_line(inside ? inside : path);
        }
    }
}

// An archive can hold both `a` and `a/b`, and a disk cannot.
static bool check_folders(Snapshot *files, GError **error) {
    FOR_EACH_FILE(file, files) {
        g_autofree char *folder = g_strconcat(file_path(file), "/", NULL);
        GTreeNode *next = g_tree_lower_bound(files, folder);
        if (next && g_str_has_prefix(file_path(next), folder)) {
            return error_set(error, "%s is both a file and a folder", file_path(file));
        }
    }
    return g_tree_nnodes(files) > 0 || error_set(error, "it holds no files");
}

static bool read_files(Reading *reading, const Handin *handin, char **root, GError **error) {
    if (handin->refusal) {
        return error_set(error, "%s", handin->refusal);
    }
    for (guint index = 0; index < handin->parts->len; index++) {
        if (!take_part(reading, handin->parts->pdata[index], error)) {
            return false;
        }
    }
    if (handin->layout == LAYOUT_CANVAS && !undo_renaming(reading->files, handin, error)) {
        return false;
    }
    bool opened = true;
    for (int depth = 0; opened && !*root; depth++) {
        if (!find_root(reading->files, root, error)) {
            return false;
        }
        if (!*root && depth == MOST_NESTED_ARCHIVES) {
            return error_set(error, "its archives are nested more than %d deep", depth);
        }
        if (!*root && !open_inner_archive(reading, &opened, error)) {
            return false;
        }
    }
    return check_folders(reading->files, error);
}

Sources *sources_read(const Handin *handin, Quota quota, GError **error) {
    Reading reading = {.quota = quota, .files = snapshot_new()};
    g_autofree char *root = NULL;
    Sources *sources = NULL;
    if (read_files(&reading, handin, &root, error)) {
        sources = g_new(Sources, 1);
        *sources = (Sources){snapshot_new(), g_ptr_array_new_with_free_func(g_free), NULL};
        FOR_EACH_FILE(file, reading.files) {
            sort_file(sources, file_path(file), root ? root : "", file_contents(file));
        }
    }
    g_tree_unref(reading.files);
    return sources;
}

static char *digest_of(Snapshot *files) {
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    FOR_EACH_FILE(file, files) {
        gsize length;
        const guchar *bytes = g_bytes_get_data(file_contents(file), &length);
        g_checksum_update(hash, (const guchar *)file_path(file),
                          (gssize)strlen(file_path(file)) + 1);
        g_checksum_update(hash, bytes, (gssize)length + 1); // text has no other NUL than its last
    }
    return g_strdup(g_checksum_get_string(hash));
}

void sources_free(Sources *sources) {
    g_tree_unref(sources->files);
    g_ptr_array_unref(sources->built);
    g_free(sources->reference_copy);
    g_free(sources);
}

static char *stored_path(const char *folder, const char *digest) {
    return g_strconcat(folder, "/sources/", digest, ".zip", NULL);
}

char *sources_store(Snapshot *files, const char *folder, GError **error) {
    g_autofree char *digest = digest_of(files);
    g_autofree char *zip = stored_path(folder, digest);
    g_autofree char *parent = g_path_get_dirname(zip);
    bool stored = g_file_test(zip, G_FILE_TEST_EXISTS) ||
                  (files_make_folder(parent, error) && zip_write(files, zip, error));
    return stored ? g_steal_pointer(&digest) : NULL;
}

Snapshot *sources_load(const char *folder, const char *digest, GError **error) {
    g_autofree char *zip = stored_path(folder, digest);
    Reading reading = {.quota = {G_MAXINT / 1024, G_MAXINT}, .files = snapshot_new()};
    g_autoptr(Snapshot) files = reading.files;
    bool read = unpack_each(zip, NULL, reading.quota.mebibytes, take_member, &reading, NULL);
    g_autofree char *found = digest_of(files);
    if (!read || !g_str_equal(found, digest)) {
        // The next run writes it again. Only the reading may have failed, so it is kept.
        g_autofree char *aside = g_strconcat(zip, ".damaged", NULL);
        g_rename(zip, aside);
        error_set(error, "the copy of the sources in %s was damaged", zip);
        return NULL;
    }
    return g_steal_pointer(&files);
}
