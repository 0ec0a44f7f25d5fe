// Preloaded into programs under Landlock, so that honest ones work. It guards nothing.
//
// Landlock cannot give a program a /dev/shm of its own, and OpenMP's library stops without one.
// Nor does it govern a file's mode or dates, so seccomp refuses to change those by path. Here they
// are changed through a descriptor, which can be had only for a file that Landlock allows.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// libc's headers give the parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

static const char *in_own_folder(const char *name, char path[PATH_MAX]) {
    const char *folder = getenv("TMPDIR");
    snprintf(path, PATH_MAX, "%s/%s", folder ? folder : ".", name);
    return path;
}

int shm_open(const char *name, int flags, mode_t mode) {
    char path[PATH_MAX];
    return open(in_own_folder(name, path), flags | O_CLOEXEC, mode);
}

int shm_unlink(const char *name) {
    char path[PATH_MAX];
    return unlink(in_own_folder(name, path));
}

static int open_at(int folder, const char *path, int flags) {
    int no_follow = flags & AT_SYMLINK_NOFOLLOW ? O_NOFOLLOW : 0;
    return openat(folder, path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | no_follow);
}

static int close_after(int file, int result) {
    close(file);
    return result;
}

int fchmodat(int folder, const char *path, mode_t mode, int flags) {
    int file = open_at(folder, path, flags);
    return file < 0 ? -1 : close_after(file, fchmod(file, mode));
}

int chmod(const char *path, mode_t mode) {
    return fchmodat(AT_FDCWD, path, mode, 0);
}

int utimensat(int folder, const char *path, const struct timespec times[2], int flags) {
    int file = open_at(folder, path, flags);
    return file < 0 ? -1 : close_after(file, futimens(file, times));
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
