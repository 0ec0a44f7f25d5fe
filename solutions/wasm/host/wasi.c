// The calls of WASI, preview 1, that the reference makes. Layouts and flags are those of
// <wasi/api.h>. Each returns 0 or an errno.
#include <dirent.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "host.h"

extern char **environ;

enum { WASI_EBADF = 8, RIGHT_TO_READ = 1 << 1, RIGHT_TO_WRITE = 1 << 6, APPEND = 1 };
enum { OPEN_CREATE = 1, OPEN_FOLDER = 2, OPEN_EXCLUSIVE = 4, OPEN_TRUNCATE = 8 };
enum { TYPE_UNKNOWN = 0, TYPE_FOLDER = 3, TYPE_REGULAR = 4 };

typedef struct {
    u32 bytes, length;
} Piece;

typedef struct {
    u64 type_and_flags, rights, inherited_rights;
} Descriptor;

typedef struct {
    u64 device, inode, type, links, size, times[3];
} Status;

typedef struct {
    u64 next, inode;
    u32 name_length, type;
} Entry;

static u32 outcome(long long result) {
    return result < 0 ? guest_errno() : 0;
}

static u32 measure_words(char **words, u32 count, u32 bytes) {
    AT(u32, count) = g_strv_length(words);
    for (AT(u32, bytes) = 0; *words; words++) {
        AT(u32, bytes) += (u32)strlen(*words) + 1;
    }
    return 0;
}

static u32 copy_words(char **words, u32 pointers, u32 bytes) {
    for (; *words; words++, pointers += sizeof(u32)) {
        AT(u32, pointers) = bytes;
        memcpy(guest_at(bytes), *words, strlen(*words) + 1);
        bytes += (u32)strlen(*words) + 1;
    }
    return 0;
}

WASI(u32, args_sizes_get, u32 count, u32 bytes) {
    return measure_words(host_arguments, count, bytes);
}

WASI(u32, args_get, u32 pointers, u32 bytes) {
    return copy_words(host_arguments, pointers, bytes);
}

WASI(u32, environ_sizes_get, u32 count, u32 bytes) {
    return measure_words(environ, count, bytes);
}

WASI(u32, environ_get, u32 pointers, u32 bytes) {
    return copy_words(environ, pointers, bytes);
}

WASI(void, proc_exit, u32 status) {
    _exit((int)status);
}

WASI(u32, clock_time_get, u32 clock, UNUSED u64 precision, u32 nanoseconds) {
    struct timespec now;
    clock_gettime(clock == 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC, &now);
    AT(u64, nanoseconds) = (u64)now.tv_sec * 1000000000 + (u64)now.tv_nsec;
    return 0;
}

WASI(u32, fd_prestat_get, u32 file, u32 description) {
    AT(Piece, description) = (Piece){.length = 1};
    return file == ROOT_FOLDER ? 0 : WASI_EBADF;
}

WASI(u32, fd_prestat_dir_name, UNUSED u32 file, u32 name, UNUSED u32 room) {
    AT(char, name) = '/';
    return 0;
}

// The module is as free as we are, so it has every right.
WASI(u32, fd_fdstat_get, UNUSED u32 file, u32 descriptor) {
    AT(Descriptor, descriptor) = (Descriptor){TYPE_UNKNOWN, UINT64_MAX, UINT64_MAX};
    return 0;
}

WASI(u32, fd_fdstat_set_flags, u32 file, u32 flags) {
    return outcome(fcntl(host_file(file), F_SETFL, flags & APPEND ? O_APPEND : 0));
}

WASI(u32, fd_close, u32 file) {
    return outcome(close(host_file(file)));
}

WASI(u32, fd_seek, u32 file, u64 offset, u32 whence, u32 position) {
    static const int origins[] = {SEEK_SET, SEEK_CUR, SEEK_END};
    off_t reached = lseek(host_file(file), (off_t)offset, origins[whence]);
    AT(u64, position) = (u64)reached;
    return outcome(reached);
}

// Doing less than was asked is allowed, so only the first piece that is not empty is moved.
static u32 move_bytes(u32 file, const Piece *pieces, u32 count, u32 moved, bool writes) {
    for (; count > 1 && pieces->length == 0; count--) {
        pieces++;
    }
    void *bytes = guest_at(pieces->bytes);
    ssize_t length = writes ? write(host_file(file), bytes, pieces->length)
                            : read(host_file(file), bytes, pieces->length);
    AT(u32, moved) = (u32)length;
    return outcome(length);
}

WASI(u32, fd_read, u32 file, u32 pieces, u32 count, u32 moved) {
    return move_bytes(file, guest_at(pieces), count, moved, false);
}

WASI(u32, fd_write, u32 file, u32 pieces, u32 count, u32 moved) {
    return move_bytes(file, guest_at(pieces), count, moved, true);
}

// An entry's place is its number. The last one may be cut short, which tells that there are more.
WASI(u32, fd_readdir, u32 file, u32 buffer, u32 room, u64 first, u32 used) {
    DIR *folder = fdopendir(openat(host_file(file), ".", O_RDONLY));
    if (!folder) {
        return guest_errno();
    }
    g_autoptr(GString) bytes = g_string_new(NULL);
    u64 place = 0;
    for (struct dirent *found; bytes->len < room && (found = readdir(folder));) {
        Entry entry = {++place, found->d_ino, (u32)strlen(found->d_name), TYPE_UNKNOWN};
        if (place > first) {
            g_string_append_len(bytes, (const char *)&entry, sizeof entry);
            g_string_append(bytes, found->d_name);
        }
    }
    closedir(folder);
    AT(u32, used) = (u32)MIN(bytes->len, room);
    memcpy(guest_at(buffer), bytes->str, AT(u32, used));
    return 0;
}

static char *path_in(u32 folder, u32 path, u32 length) {
    return g_strdup_printf("%s%.*s", folder == ROOT_FOLDER ? "/" : "", (int)length,
                           (const char *)guest_at(path));
}

static u32 describe(int result, const struct stat *found, u32 status) {
    u64 type = S_ISREG(found->st_mode)   ? TYPE_REGULAR
               : S_ISDIR(found->st_mode) ? TYPE_FOLDER
                                         : TYPE_UNKNOWN;
    AT(Status, status) =
        (Status){found->st_dev, found->st_ino, type, found->st_nlink, (u64)found->st_size, {0}};
    return outcome(result);
}

WASI(u32, fd_filestat_get, u32 file, u32 status) {
    struct stat found = {0};
    return describe(fstat(host_file(file), &found), &found, status);
}

WASI(u32, path_filestat_get, u32 folder, u32 follows, u32 path, u32 length, u32 status) {
    g_autofree char *name = path_in(folder, path, length);
    struct stat found = {0};
    return describe(fstatat(host_file(folder), name, &found, follows ? 0 : AT_SYMLINK_NOFOLLOW),
                    &found, status);
}

WASI(u32, path_open, u32 folder, u32 follows, u32 path, u32 length, u32 how, u64 rights,
     UNUSED u64 inherited_rights, u32 file_flags, u32 file) {
    g_autofree char *name = path_in(folder, path, length);
    int flags = !(rights & RIGHT_TO_WRITE) ? O_RDONLY : rights & RIGHT_TO_READ ? O_RDWR : O_WRONLY;
    flags |= (how & OPEN_CREATE ? O_CREAT : 0) | (how & OPEN_FOLDER ? O_DIRECTORY : 0) |
             (how & OPEN_EXCLUSIVE ? O_EXCL : 0) | (how & OPEN_TRUNCATE ? O_TRUNC : 0) |
             (file_flags & APPEND ? O_APPEND : 0) | (follows ? 0 : O_NOFOLLOW);
    int opened = openat(host_file(folder), name, flags, 0666);
    AT(u32, file) = guest_file(opened);
    return outcome(opened);
}

WASI(u32, path_create_directory, u32 folder, u32 path, u32 length) {
    g_autofree char *name = path_in(folder, path, length);
    return outcome(mkdirat(host_file(folder), name, 0777));
}

WASI(u32, path_remove_directory, u32 folder, u32 path, u32 length) {
    g_autofree char *name = path_in(folder, path, length);
    return outcome(unlinkat(host_file(folder), name, AT_REMOVEDIR));
}

WASI(u32, path_unlink_file, u32 folder, u32 path, u32 length) {
    g_autofree char *name = path_in(folder, path, length);
    return outcome(unlinkat(host_file(folder), name, 0));
}

WASI(u32, path_readlink, u32 folder, u32 path, u32 length, u32 target, u32 room, u32 used) {
    g_autofree char *name = path_in(folder, path, length);
    ssize_t bytes = readlinkat(host_file(folder), name, guest_at(target), room);
    AT(u32, used) = (u32)bytes;
    return outcome(bytes);
}
