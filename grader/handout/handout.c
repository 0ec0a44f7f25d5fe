// Writes and reads a handout's manifest, and reads its files.

#include "handout/handout.h"

#include "class/intake/unpack.h"
#include "course/course.h"
#include "support/files.h"
#include "support/json_file.h"
#include "support/text.h"

enum { HANDOUT_FORMAT = 1, MOST_MEBIBYTES = 256, MOST_FILES = 50000 };

typedef struct {
    Snapshot *files;
    size_t bytes;
    int count;
} Unpacking;

bool handout_is_at(const char *folder) {
    g_autofree char *path = g_build_filename(folder, HANDOUT_MANIFEST, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

void handout_seal(Snapshot *files, int week) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *exported = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    g_autoptr(cJSON) manifest = json_file_new(HANDOUT_FORMAT);
    cJSON_AddNumberToObject(manifest, "week", week);
    cJSON_AddStringToObject(manifest, "exported", exported);
    cJSON *hashes = cJSON_AddObjectToObject(manifest, "files");
    FOR_EACH_FILE(file, files) {
        g_autofree char *hash = contents_hash(file_contents(file));
        cJSON_AddStringToObject(hashes, file_path(file), hash);
    }
    g_autofree char *text = json_print(manifest);
    snapshot_put_text(files, HANDOUT_MANIFEST, text);
}

static bool stays_inside(const char *path) {
    g_autofree char *plain = g_canonicalize_filename(path, "/top");
    g_autofree char *safe = text_safe_line(path);
    return g_str_has_prefix(plain, "/top/") && g_str_equal(plain + strlen("/top/"), path) &&
           g_str_equal(safe, path);
}

static bool check_manifest(const Handout *handout, const char *path, GError **error) {
    if (handout->week < 1 || handout->week > MOST_WEEKS || !handout->exported ||
        !cJSON_IsObject(handout->hashes) || cJSON_GetArraySize(handout->hashes) > MOST_FILES) {
        return error_set(error, "%s needs a \"week\", \"exported\" and at most %d \"files\"", path,
                         MOST_FILES);
    }
    for (const cJSON *item = handout->hashes->child; item; item = item->next) {
        if (!cJSON_IsString(item) || !stays_inside(item->string)) {
            return error_set(error, "%s lists '%s', which is no file of a handout", path,
                             item->string);
        }
    }
    return true;
}

// Takes over `manifest`, which may be NULL.
static Handout *handout_new(cJSON *manifest, const char *path, GError **error) {
    Handout handout = {manifest, json_count(manifest, "week"), json_string(manifest, "exported"),
                       json_field(manifest, "files"), NULL};
    if (!manifest || !check_manifest(&handout, path, error)) {
        cJSON_Delete(manifest);
        return NULL;
    }
    return g_memdup2(&handout, sizeof handout);
}

Handout *handout_read_manifest(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, HANDOUT_MANIFEST, NULL);
    return handout_new(json_file_read(path, HANDOUT_FORMAT, error), path, error);
}

// Takes each listed file from below `top`: in `archive`, or if that is NULL on the disk.
static bool take_files(Handout *handout, Snapshot *archive, const char *top, GError **error) {
    handout->files = snapshot_new();
    for (const cJSON *item = handout->hashes->child; item; item = item->next) {
        g_autofree char *path = g_build_filename(top, item->string, NULL);
        g_autoptr(GBytes) from_disk = archive ? NULL : contents_read(path, NULL);
        GBytes *contents = archive ? g_tree_lookup(archive, path) : from_disk;
        g_autofree char *hash = contents ? contents_hash(contents) : NULL;
        if (g_strcmp0(hash, item->valuestring) != 0) {
            return error_set(error, "the handout's %s is %s; download it again", item->string,
                             contents ? "not as it was exported" : "missing");
        }
        snapshot_put(handout->files, item->string, contents);
    }
    return true;
}

static Handout *refuse(const char *path, GError **error) {
    error_set(error, "%s is not a handout: a zip or folder that has a " HANDOUT_MANIFEST, path);
    return NULL;
}

// Unzipping often puts one more folder around the handout's own.
static Handout *read_folder(const char *folder, GError **error) {
    g_autofree char *top = handout_is_at(folder) ? g_strdup(folder) : NULL;
    g_autoptr(GPtrArray) names = top ? NULL : files_list(folder, NULL);
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *inner = g_build_filename(folder, names->pdata[index], NULL);
        if (handout_is_at(inner) && top) {
            error_set(error, "%s holds several handouts; name one of them", folder);
            return NULL;
        }
        top = handout_is_at(inner) ? g_steal_pointer(&inner) : top;
    }
    g_autoptr(Handout) handout = top ? handout_read_manifest(top, error) : refuse(folder, error);
    return handout && take_files(handout, NULL, top, error) ? g_steal_pointer(&handout) : NULL;
}

static bool take_member(const Member *member, void *context, GError **error) {
    Unpacking *unpacking = context;
    if (member->fault) {
        return error_set(error, "the archive's %s: %s", member->path, member->fault);
    }
    unpacking->bytes += member->contents ? g_bytes_get_size(member->contents) : 0;
    if (++unpacking->count > MOST_FILES || unpacking->bytes > MOST_MEBIBYTES * MEBIBYTE) {
        return error_set(error, "a handout holds at most %d files and %d MiB", MOST_FILES,
                         MOST_MEBIBYTES);
    }
    if (member->contents) {
        snapshot_put(unpacking->files, member->path, member->contents);
    }
    return true;
}

static Handout *read_archive(const char *path, GError **error) {
    g_autoptr(Snapshot) archive = snapshot_new();
    if (!unpack_each(path, NULL, MOST_MEBIBYTES, take_member, &(Unpacking){.files = archive},
                     error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    FOR_EACH_FILE(file, archive) {
        const char *name = file_path(file);
        if (g_str_equal(name, HANDOUT_MANIFEST) || g_str_has_suffix(name, "/" HANDOUT_MANIFEST)) {
            g_autofree char *top = g_strndup(name, strlen(name) - strlen(HANDOUT_MANIFEST));
            const char *text = g_bytes_get_data(file_contents(file), NULL);
            g_autoptr(Handout) handout =
                handout_new(json_file_parse(name, text, HANDOUT_FORMAT, error), name, error);
            return handout && take_files(handout, archive, top, error) ? g_steal_pointer(&handout)
                                                                       : NULL;
        }
    }
    return refuse(path, error);
}

Handout *handout_read(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_REGULAR)) {
        error_set(error, "there is no file or folder %s", path);
        return NULL;
    }
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? read_folder(path, error)
                                                 : read_archive(path, error);
}

char *handout_rendering_name(GBytes *program) {
    g_autofree char *hash = contents_hash(program);
    return g_strdup_printf("reference/rendered/%s.txt", hash);
}

void handout_free(Handout *handout) {
    cJSON_Delete(handout->manifest);
    g_clear_pointer(&handout->files, g_tree_unref);
    g_free(handout);
}
