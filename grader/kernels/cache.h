// Files kept between runs, each named by a hash of everything that made it.
//
// The cache only ever saves time. One that is missing, read-only, damaged or in use by another run
// changes no result, so nothing here reports an error.

#ifndef KERNELS_CACHE_H
#define KERNELS_CACHE_H

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#define CACHE_BYTES ((size_t)64 << 20)

typedef struct {
    char *folder;
    atomic_bool grew;
} Cache;

// Opens the cache under $UIRLAB_CACHE, or else under the user's cache folder.
void cache_open(Cache *cache);

// If anything was added, drops the entries least recently used until `most_bytes` hold the rest.
void cache_close(Cache *cache, size_t most_bytes);

// The same for any folder whose entries are dated by their last use.
void cache_prune(const char *folder, size_t most_bytes);

// The key for `length` bytes made into something by `recipe`. Free it with g_free.
char *cache_key(const char *recipe, const void *bytes, size_t length);

// An entry, or NULL if there is no sound one.
GBytes *cache_get(const Cache *cache, const char *key);

// Makes an entry, all at once or not at all.
void cache_put(Cache *cache, const char *key, const void *bytes, size_t length);

// The same two for a file. What is fetched can be executed.
bool cache_fetch(const Cache *cache, const char *key, const char *path);
void cache_store(Cache *cache, const char *key, const char *path);

// The path of a folder that counts as one entry, or NULL. Free it with g_free.
char *cache_make_folder(Cache *cache, const char *key);

#endif
