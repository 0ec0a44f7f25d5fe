// Adds up the files in a sandbox's folders, from within the keeper: so with no allocation.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "confine/parts.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdalign.h>
#include <sys/stat.h>
#include <unistd.h>

#define SECONDS_BETWEEN_LOOKS 0.1

// Even an empty file counts for a block, which bounds their number.
enum { DEEPEST = 64, LEAST_BYTES = 4096, STAT_BLOCK_BYTES = 512, LISTING_BYTES = 2048 };

// Takes what `name` holds from `room`. Returns false if that is too much, or is hidden from us.
static bool fits(int parent, const char *name, int depth, size_t *room) {
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        return errno != EACCES;
    }
    size_t bytes = MAX((size_t)status.st_blocks * STAT_BLOCK_BYTES, LEAST_BYTES);
    if (bytes > *room || depth > DEEPEST) {
        return false;
    }
    *room -= bytes;
    if (!S_ISDIR(status.st_mode)) {
        return true;
    }
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) {
        return errno != EACCES;
    }
    bool all_fit = true;
    alignas(struct dirent64) char entries[LISTING_BYTES];
    for (ssize_t length; all_fit && (length = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (ssize_t offset = 0; all_fit && offset < length;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + offset);
            all_fit = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                      fits(folder, entry->d_name, depth + 1, room);
            offset += entry->d_reclen;
        }
    }
    close(folder);
    return all_fit;
}

bool cell_is_overfull(const Cell *cell, double now) {
    Sandbox *sandbox = cell->sandbox;
    if (now < sandbox->next_disk_check && !sandbox->overfull) {
        return false;
    }
    sandbox->next_disk_check = now + SECONDS_BETWEEN_LOOKS;
    size_t room = sandbox->confinement->disk;
    size_t in_tmp = cell->holder ? holder_bytes_in_tmp(cell->holder) : 0;
    bool all_fit = in_tmp <= room;
    room -= in_tmp;
    FOR_EACH_GRANT(grant, sandbox) {
        all_fit =
            all_fit && (grant->access != ACCESS_WRITE || fits(AT_FDCWD, grant->path, 0, &room));
    }
    sandbox->overfull = !all_fit;
    return !all_fit;
}
