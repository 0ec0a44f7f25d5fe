// Starting bubblewrap takes longer than most tests do. So it is started once, around a `cat` that
// only holds its namespaces open, and programs join those, one at a time.
//
// The holder is process 1 there. Killing it kills all the others at once, and it leaves by itself
// when its socket closes, as it does if we are killed.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "confine/parts.h"
#include "support/files.h"
#include "support/json_file.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/wait.h>
#include <unistd.h>

#define READY '\1'

struct Holder {
    pid_t bubblewrap, id;
    int socket;
    ino_t mounts; // tells its namespaces from those of a later process with the same id
};

static void add_path(GStrvBuilder *words, const char *option, const char *source,
                     const char *path) {
    // Folders that bubblewrap makes unasked are closed to other users.
    g_autofree char *parent = g_path_get_dirname(path);
    g_strv_builder_add_many(words, "--dir", parent, option, source, path, NULL);
}

static void add_paths(GStrvBuilder *words, const Sandbox *sandbox) {
    static const char *const options[] = {[ACCESS_READ] = "--ro-bind-try",
                                          [ACCESS_WRITE] = "--bind",
                                          [ACCESS_DEVICE] = "--dev-bind-try"};
    const GPtrArray *links = sandbox->confinement->links;
    for (guint index = 0; index < links->len; index++) {
        g_autofree char *target = system_resolve(links->pdata[index]);
        add_path(words, "--symlink", target, links->pdata[index]);
    }
    FOR_EACH_GRANT(grant, sandbox) {
        add_path(words, options[grant->access], grant->path, grant->path);
    }
}

static char **command_for(const Sandbox *sandbox) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "bwrap", "--unshare-pid", "--unshare-net", "--unshare-ipc",
                            "--as-pid-1", "--cap-drop", "ALL", "--info-fd", "3", NULL);
    if (!sandbox->confinement->changes_user) {
        g_strv_builder_add(words, "--unshare-user");
    }
    // Not on the disk: bubblewrap must never make its own folders where a program has been.
    g_strv_builder_add_many(words, "--perms", "01777", "--tmpfs", "/tmp", "--dir", "/dev",
                            "--symlink", "/tmp", "/dev/shm", NULL);
    add_paths(words, sandbox);
    g_strv_builder_add_many(words, "--proc", "/proc", "--remount-ro", "/proc", "--symlink",
                            "/proc/self/fd", "/dev/fd", "--symlink", "fd/0", "/dev/stdin",
                            "--symlink", "fd/1", "/dev/stdout", "--symlink", "fd/2", "/dev/stderr",
                            "--remount-ro", "/", "--chdir", "/", "/bin/cat", NULL);
    return g_strv_builder_end(words);
}

// With `socket` as its first four descriptors, and in a group that Ctrl-C does not reach.
static int spawn(char **command, int socket, pid_t *id) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int target = 0; target < 4; target++) {
        posix_spawn_file_actions_adddup2(&actions, socket, target);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, 4);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int failure = posix_spawnp(id, command[0], &actions, &attributes, command, (char *[]){NULL});
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

// bubblewrap says which process it made, or why it failed. Then `cat` echoes our byte.
static bool await_ready(Holder *holder, GError **error) {
    g_autoptr(GString) said = g_string_new(NULL);
    send(holder->socket, &(char){READY}, 1, MSG_NOSIGNAL);
    char bytes[1024];
    for (ssize_t count;
         !strchr(said->str, READY) && (count = read(holder->socket, bytes, sizeof bytes)) > 0;) {
        g_string_append_len(said, bytes, count);
    }
    g_autoptr(cJSON) facts = cJSON_Parse(strchr(said->str, '{'));
    holder->id = json_count(facts, "child-pid");
    g_autofree char *mounts = g_strdup_printf("/proc/%d/ns/mnt", holder->id);
    struct stat status;
    if (strchr(said->str, READY) && stat(mounts, &status) == 0) {
        holder->mounts = status.st_ino;
        return true;
    }
    const char *complaint = strstr(said->str, "bwrap: ");
    g_autofree char *shown = complaint ? text_excerpt(complaint, strcspn(complaint, "\n")) : NULL;
    return error_set(error, "%s", shown ? shown : "its namespaces cannot be joined");
}

Holder *holder_start(const Sandbox *sandbox, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        error_set(error, "cannot make a socket: %s", g_strerror(errno));
        return NULL;
    }
    Holder *holder = g_new(Holder, 1);
    *holder = (Holder){.socket = ends[0]};
    g_auto(GStrv) command = command_for(sandbox);
    int failure = spawn(command, ends[1], &holder->bubblewrap);
    close(ends[1]);
    if (failure) {
        error_set(error, "cannot run bwrap (%s); the package bubblewrap has it",
                  g_strerror(failure));
    }
    if (failure || !await_ready(holder, error)) {
        holder_stop(holder);
        return NULL;
    }
    return holder;
}

pid_t holder_id(const Holder *holder) {
    return holder->id;
}

size_t holder_bytes_in_tmp(const Holder *holder) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/root/tmp", holder->id);
    struct statfs space;
    return statfs(path, &space) == 0
               ? (space.f_blocks - space.f_bfree + space.f_files - space.f_ffree) *
                     (size_t)space.f_bsize
               : 0;
}

void holder_stop(Holder *holder) {
    shutdown(holder->socket, SHUT_RDWR);
    close(holder->socket);
    if (holder->bubblewrap > 0) {
        waitpid(holder->bubblewrap, NULL, 0);
    }
    g_free(holder);
}

// The descriptors are closed when the caller exits.
bool holder_join(const Holder *holder, bool has_user_namespace) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/ns", holder->id);
    int folder = open(path, O_PATH | O_CLOEXEC);
    struct stat status;
    if (folder < 0 || fstatat(folder, "mnt", &status, 0) != 0 || status.st_ino != holder->mounts) {
        errno = ESRCH;
        return false;
    }
    static const char *const names[] = {"user", "pid", "net", "ipc", "mnt"};
    for (size_t index = has_user_namespace ? 0 : 1; index < G_N_ELEMENTS(names); index++) {
        int space = openat(folder, names[index], O_RDONLY | O_CLOEXEC);
        if (space < 0 || setns(space, 0) != 0) {
            return false;
        }
    }
    return true;
}
