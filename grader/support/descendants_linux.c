// Walks the process tree through /proc, where each thread lists its children. See proc(5).

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "support/descendants.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_PROCESSES = 4096, FILE_BYTES = 4096 };

// Columns of a stat file, counted from 1.
enum { STAT_STATE = 3, STAT_FIRST_TIME = 14, STAT_LAST_TIME = 17, STAT_RESIDENT = 24 };

typedef struct {
    pid_t ids[MOST_PROCESSES]; // parents before their children
    size_t count;
    bool runnable;
} Tree;

// Leaves `text` empty if the file is gone: processes end while we look.
static void read_file(const char *path, char text[FILE_BYTES]) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : read(file, text, FILE_BYTES - 1);
    text[length < 0 ? 0 : length] = '\0';
    if (file >= 0) {
        close(file);
    }
}

// The columns from the state on. The name before them may hold spaces and brackets.
static char *read_stat(const char *path, char text[FILE_BYTES]) {
    read_file(path, text);
    char *name_end = strrchr(text, ')');
    return name_end && name_end[1] ? name_end + 2 : NULL;
}

static void add_children(Tree *tree, pid_t process, pid_t thread) {
    char path[64], text[FILE_BYTES];
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", process, thread);
    read_file(path, text);
    char *cursor = text;
    while (tree->count < MOST_PROCESSES) {
        pid_t child = (pid_t)strtol(cursor, &cursor, 10);
        // A space ends every id. One without it was cut short, and names some other process.
        if (child <= 0 || *cursor != ' ') {
            break;
        }
        tree->ids[tree->count++] = child;
    }
}

static void visit_thread(Tree *tree, pid_t process, pid_t thread) {
    add_children(tree, process, thread);
    if (!tree->runnable) {
        char path[64], text[FILE_BYTES];
        snprintf(path, sizeof path, "/proc/%d/task/%d/stat", process, thread);
        const char *state = read_stat(path, text);
        tree->runnable = state && (*state == 'R' || *state == 'D');
    }
}

static void visit_process(Tree *tree, pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return;
    }
    alignas(struct dirent64) char entries[FILE_BYTES];
    for (ssize_t length; (length = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (ssize_t offset = 0; offset < length;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + offset);
            if (entry->d_name[0] != '.') {
                visit_thread(tree, process, (pid_t)strtol(entry->d_name, NULL, 10));
            }
            offset += entry->d_reclen;
        }
    }
    close(folder);
}

static void find_descendants(Tree *tree, pid_t adopter) {
    tree->count = 0;
    tree->runnable = false;
    add_children(tree, getpid(), getpid());
    if (adopter) {
        add_children(tree, adopter, adopter);
    }
    for (size_t index = 0; index < tree->count; index++) {
        visit_process(tree, tree->ids[index]);
    }
}

static void add_usage(Usage *usage, pid_t process) {
    char path[64], text[FILE_BYTES];
    snprintf(path, sizeof path, "/proc/%d/stat", process);
    char *cursor = read_stat(path, text);
    if (!cursor) {
        return;
    }
    cursor++;
    for (int column = STAT_STATE + 1; column <= STAT_RESIDENT; column++) {
        long long value = strtoll(cursor, &cursor, 10);
        if (column >= STAT_FIRST_TIME && column <= STAT_LAST_TIME) {
            usage->cpu_seconds += (double)value / (double)sysconf(_SC_CLK_TCK);
        } else if (column == STAT_RESIDENT) {
            usage->resident_bytes += (size_t)value * (size_t)sysconf(_SC_PAGESIZE);
        }
    }
}

Usage descendants_usage(pid_t adopter) {
    struct rusage reaped;
    getrusage(RUSAGE_CHILDREN, &reaped);
    Tree tree;
    find_descendants(&tree, adopter);
    Usage usage = {
        .cpu_seconds = (double)(reaped.ru_utime.tv_sec + reaped.ru_stime.tv_sec) +
                       (double)(reaped.ru_utime.tv_usec + reaped.ru_stime.tv_usec) * 1e-6,
        .processes = tree.count,
        .runnable = tree.runnable,
    };
    for (size_t index = 0; index < tree.count; index++) {
        add_usage(&usage, tree.ids[index]);
    }
    return usage;
}

bool descendants_kill(void) {
    bool any_alive = false;
    // One born during a sweep becomes our child when its parent dies, and the next sweep finds it.
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped > 0) {
            continue;
        }
        any_alive = true;
        Tree tree;
        find_descendants(&tree, 0);
        for (size_t index = 0; index < tree.count; index++) {
            kill(tree.ids[index], SIGKILL);
        }
        usleep(500);
    }
    return any_alive;
}
