// An entry is a file that opens with a checksum of the rest. Its time stamp is its last use.

#include "kernels/cache.h"

#include "support/files.h"

#include <glib/gstdio.h>
#include <utime.h>

#define FORMAT "1"

enum { KEY_LENGTH = 32, BLOCK_BYTES = 512 };

typedef struct {
    char *path;
    time_t used;
    size_t bytes;
} Entry;

void cache_open(Cache *cache) {
    // Only this inner folder is ever pruned, whatever else the user keeps in the outer one.
    *cache = (Cache){.folder = files_cache_folder("kernels-format-" FORMAT)};
    g_mkdir_with_parents(cache->folder, 0700);
}

char *cache_key(const char *recipe, const void *bytes, size_t length) {
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(hash, (const guchar *)recipe, (gssize)strlen(recipe) + 1);
    g_checksum_update(hash, bytes, (gssize)length);
    return g_strndup(g_checksum_get_string(hash), KEY_LENGTH);
}

GBytes *cache_get(const Cache *cache, const char *key) {
    g_autofree char *entry = g_build_filename(cache->folder, key, NULL);
    g_autofree char *contents = NULL;
    gsize length;
    if (!g_file_get_contents(entry, &contents, &length, NULL) || length < KEY_LENGTH) {
        return NULL;
    }
    g_autofree char *checksum = cache_key(key, contents + KEY_LENGTH, length - KEY_LENGTH);
    if (memcmp(checksum, contents, KEY_LENGTH) != 0) {
        return NULL;
    }
    g_utime(entry, NULL);
    return g_bytes_new(contents + KEY_LENGTH, length - KEY_LENGTH);
}

void cache_put(Cache *cache, const char *key, const void *bytes, size_t length) {
    g_autofree char *checksum = cache_key(key, bytes, length);
    g_autoptr(GString) sealed = g_string_new(checksum);
    g_string_append_len(sealed, bytes, (gssize)length);
    g_autofree char *entry = g_build_filename(cache->folder, key, NULL);
    // A rename, but no wait for the disk: the checksum catches what a power cut leaves.
    GFileSetContentsFlags how = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    g_file_set_contents_full(entry, sealed->str, (gssize)sealed->len, how, 0600, NULL);
    cache->grew = true;
}

bool cache_fetch(const Cache *cache, const char *key, const char *path) {
    g_autoptr(GBytes) entry = cache_get(cache, key);
    return entry &&
           files_write(path, g_bytes_get_data(entry, NULL), g_bytes_get_size(entry), NULL) &&
           g_chmod(path, S_IRWXU) == 0;
}

void cache_store(Cache *cache, const char *key, const char *path) {
    g_autofree char *contents = NULL;
    gsize length;
    if (g_file_get_contents(path, &contents, &length, NULL)) {
        cache_put(cache, key, contents, length);
    }
}

char *cache_make_folder(Cache *cache, const char *key) {
    g_autofree char *folder = g_build_filename(cache->folder, key, NULL);
    cache->grew = true;
    bool usable = g_mkdir_with_parents(folder, 0700) == 0 && g_utime(folder, NULL) == 0;
    return usable ? g_steal_pointer(&folder) : NULL;
}

static size_t disk_bytes(const char *path, time_t *modified) {
    GStatBuf status;
    if (g_lstat(path, &status) != 0) {
        return 0;
    }
    *modified = MAX(*modified, status.st_mtime);
    size_t bytes = MAX((size_t)status.st_blocks * BLOCK_BYTES, (size_t)status.st_size);
    g_autoptr(GPtrArray) names = S_ISDIR(status.st_mode) ? files_list(path, NULL) : NULL;
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *inner = g_build_filename(path, names->pdata[index], NULL);
        bytes += disk_bytes(inner, modified);
    }
    return bytes;
}

static int newest_first(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return (a->used < b->used) - (a->used > b->used);
}

void cache_prune(const char *folder, size_t most_bytes) {
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    if (!names || names->len == 0) {
        return;
    }
    g_autofree Entry *entries = g_new0(Entry, names->len);
    for (guint index = 0; index < names->len; index++) {
        entries[index].path = g_build_filename(folder, names->pdata[index], NULL);
        entries[index].bytes = disk_bytes(entries[index].path, &entries[index].used);
    }
    qsort(entries, names->len, sizeof *entries, newest_first);
    size_t total = 0;
    for (guint index = 0; index < names->len; index++) {
        total += entries[index].bytes;
        if (total > most_bytes) {
            files_remove(entries[index].path);
        }
        g_free(entries[index].path);
    }
}

void cache_close(Cache *cache, size_t most_bytes) {
    if (cache->grew) {
        cache_prune(cache->folder, most_bytes);
    }
    g_clear_pointer(&cache->folder, g_free);
}
