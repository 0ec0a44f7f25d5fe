// The part of GLib that the reference uses. The host has the library, and each pointer to a
// checksum or a table is a number that stands for one of the host's.
#ifndef WASM_GLIB_H
#define WASM_GLIB_H

#include <stdlib.h>
#include <string.h>

typedef ssize_t gssize;
typedef struct GChecksum GChecksum;
typedef struct GHashTable GHashTable;

#define g_strdup strdup

FROM_HOST(folder_of) char *g_path_get_dirname(const char *path);

enum { G_CHECKSUM_SHA256 = 2 };
FROM_HOST(checksum_new) GChecksum *g_checksum_new(int type);
FROM_HOST(checksum_add) void g_checksum_update(GChecksum *sum, const void *bytes, gssize length);
FROM_HOST(checksum_text) const char *g_checksum_get_string(GChecksum *sum);

// Only tables whose keys are strings.
FROM_HOST(table_new) GHashTable *table_new(void);
FROM_HOST(table_put) int g_hash_table_insert(GHashTable *table, char *key, void *value);
FROM_HOST(table_get) void *g_hash_table_lookup(GHashTable *table, const char *key);
#define g_hash_table_new_full(hash, equal, free_key, free_value) table_new()
#define g_hash_table_contains(table, key) (g_hash_table_lookup(table, key) != NULL)

// These are a few bytes for each file that a program names, and last until the process ends.
#define g_autofree
#define g_autoptr(type) type *

#endif
