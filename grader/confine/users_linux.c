// Root ignores limits and permissions, so when we are root each sandbox runs as a user of its own:
// a number that names nobody. They share one group, through which they read what we give them.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "confine/parts.h"
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// Above the numbers that distributions give to people, and within those that a container has.
enum { FIRST_ID = 60600, ID_COUNT = 4900, ENTRY_BYTES = 4096 };

// Each user is one byte of this file, which is locked while a sandbox has that user.
#define LOCK_FILE "/run/uirlab-users.lock"

gid_t users_find_group(void) {
    gid_t id = FIRST_ID;
    while (getgrgid(id)) {
        id++;
    }
    return id;
}

static bool is_somebody(uid_t id) {
    struct passwd entry, *found = NULL;
    char text[ENTRY_BYTES];
    return getpwuid_r(id, &entry, text, sizeof text, &found) == ERANGE || found;
}

bool users_claim(Sandbox *sandbox, GError **error) {
    if (!sandbox->confinement->changes_user) {
        return true;
    }
    sandbox->user_lock = open(LOCK_FILE, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (sandbox->user_lock < 0) {
        return error_set(error, "cannot write " LOCK_FILE ": %s", g_strerror(errno));
    }
    // From a random start, since containers on one machine share users but not this file.
    int start = g_random_int_range(0, ID_COUNT);
    for (int step = 0; step < ID_COUNT; step++) {
        sandbox->user = (uid_t)(FIRST_ID + (start + step) % ID_COUNT);
        struct flock byte = {.l_type = F_WRLCK, .l_start = sandbox->user, .l_len = 1};
        if (!is_somebody(sandbox->user) && fcntl(sandbox->user_lock, F_OFD_SETLK, &byte) == 0) {
            return true;
        }
    }
    return error_set(error, "no user id is free from %d to %d", FIRST_ID, FIRST_ID + ID_COUNT - 1);
}

// Works through descriptors and follows no link, since a program may be changing the folder.
static bool give_tree(int parent, const char *name, uid_t owner, gid_t group) {
    int file = openat(parent, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return errno == ELOOP || errno == ENOENT;
    }
    struct stat status;
    bool given = fstat(file, &status) == 0;
    mode_t mode = (status.st_mode & S_IRWXU) | S_IRGRP | (status.st_mode & S_IXUSR ? S_IXGRP : 0);
    given = given && fchown(file, owner, group) == 0 && fchmod(file, mode) == 0;
    DIR *listing = given && S_ISDIR(status.st_mode) ? fdopendir(file) : NULL;
    if (!listing) {
        close(file);
        return given;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, "..")) {
            given &= give_tree(file, entry->d_name, owner, group);
        }
    }
    closedir(listing);
    return given;
}

// Lets the group pass through our own temporary folders on the way to `folder`.
static bool open_the_way(const char *folder, gid_t group) {
    g_autofree char *parent = g_path_get_dirname(folder);
    struct stat status;
    return !files_is_temporary(parent) ||
           (stat(parent, &status) == 0 && chown(parent, (uid_t)-1, group) == 0 &&
            chmod(parent, status.st_mode | S_IXGRP) == 0 && open_the_way(parent, group));
}

bool users_give(const Sandbox *sandbox, const char *folder, bool writable, GError **error) {
    const Confinement *confinement = sandbox->confinement;
    if (!files_is_temporary(folder)) {
        return error_set(error, "cannot confine a program to %s, which is not a copy", folder);
    }
    uid_t owner = writable ? sandbox->user : (uid_t)-1;
    return !confinement->changes_user ||
           (give_tree(AT_FDCWD, folder, owner, confinement->group) &&
            open_the_way(folder, confinement->group)) ||
           error_set(error, "cannot give %s to another user: %s", folder, g_strerror(errno));
}

void sandbox_share(const Sandbox *sandbox, const char *path) {
    if (sandbox && sandbox->confinement->changes_user) {
        give_tree(AT_FDCWD, path, (uid_t)-1, sandbox->confinement->group);
    }
}

// libc's own functions would try to change the user of every thread whose memory we share.
bool users_become(const Sandbox *sandbox) {
    gid_t group = sandbox->confinement->group;
    uid_t user = sandbox->user;
    return !sandbox->confinement->changes_user ||
           (syscall(SYS_setgroups, 0, NULL) == 0 &&
            syscall(SYS_setresgid, group, group, group) == 0 &&
            syscall(SYS_setresuid, user, user, user) == 0);
}
