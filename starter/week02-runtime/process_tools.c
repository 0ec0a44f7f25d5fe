// The POSIX details around running a child: its set-up, the clock, signals and temporary folders.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "process.h"

void process_become(const char *const *arguments, const char *folder, int output_file) {
    setpgid(0, 0);
    dup2(output_file, STDOUT_FILENO);
    dup2(output_file, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    // clang has temporary files of its own, which it cannot remove if we kill it.
    if (chdir(folder) == 0 && setenv("TMPDIR", ".", 1) == 0) {
        execvp(arguments[0], (char *const *)arguments);
    }
    dprintf(STDERR_FILENO, "%s", strerror(errno));
    _exit(PROCESS_NOT_STARTED);
}

int64_t process_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

// A signal handler can reach nothing but a global.
static volatile sig_atomic_t pending_signal;

static void remember(int signal_number) {
    pending_signal = signal_number;
}

// Changes only those that have handler `from`, so a signal that is ignored stays ignored.
static void swap_handlers(void (*from)(int), void (*to)(int)) {
    for (int i = 0; i < COUNT_OF(interrupts); i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler == from) {
            action.sa_handler = to;
            sigaction(interrupts[i], &action, NULL);
        }
    }
}

void interrupt_defer(void) {
    swap_handlers(SIG_DFL, remember);
}

void interrupt_resume(void) {
    swap_handlers(remember, SIG_DFL);
    if (pending_signal) {
        raise(pending_signal);
    }
}

bool interrupt_is_pending(void) {
    return pending_signal != 0;
}

const char *folder_create(Arena *arena) {
    const char *parent = getenv("TMPDIR");
    Text path = text_new(arena);
    text_print(&path, "%s/uir-XXXXXX", parent && parent[0] ? parent : "/tmp");
    return mkdtemp(path.data);
}

bool folder_write(const char *folder, const char *name, Text contents) {
    FILE *file = fopen(text_format(contents.arena, "%s/%s", folder, name), "w");
    if (!file) {
        return false;
    }
    bool is_whole = fwrite(contents.data, 1, contents.length, file) == contents.length;
    // A full disk may not show until the last block is written, which fclose does.
    return fclose(file) == 0 && is_whole;
}

void folder_remove(const char *folder) {
    DIR *listing = opendir(folder);
    if (listing) {
        // This fails, harmlessly, for "." and "..".
        for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
            unlinkat(dirfd(listing), entry->d_name, 0);
        }
        closedir(listing);
    }
    rmdir(folder);
}
