// Starts a program in its cell. As in the keeper, these processes share our memory until they
// execute or exit, so nothing here may take a lock or allocate.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "confine/parts.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STACK_BYTES = 32 * 1024, THREADS_A_PROCESS = 8 };

typedef struct {
    const Cell *cell;
    const ProcessSpec *spec;
    pid_t program;
    int error;
    bool confined;
    char *program_stack;
} Launch;

static bool lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) {
        return false;
    }
    limit.rlim_cur = limit.rlim_max = MIN(most, limit.rlim_max);
    return setrlimit(resource, &limit) == 0;
}

// The keeper holds a program to its limits, and says which it passed. These bound what it can do
// between two of the keeper's looks.
static bool set_backstops(const Cell *cell) {
    const Confinement *confinement = cell->sandbox->confinement;
    rlim_t threads = THREADS_A_PROCESS * cell->most_processes;
    struct sysinfo machine;
    if (!confinement->changes_user && sysinfo(&machine) == 0) {
        threads += machine.procs; // the count may take in all of our user's
    }
    return lower_limit(RLIMIT_NPROC, threads) && lower_limit(RLIMIT_FSIZE, confinement->disk);
}

static bool shut_in(const Cell *cell, const char *folder) {
    const Sandbox *sandbox = cell->sandbox;
    sigset_t none;
    sigemptyset(&none);
    umask(S_IWGRP | S_IWOTH);
    // Else another user could not open its own output as /dev/stdout.
    mode_t anyone = S_IWUSR | S_IWGRP | S_IWOTH;
    return fchmod(STDOUT_FILENO, anyone) == 0 && fchmod(STDERR_FILENO, anyone) == 0 &&
           setpgid(0, 0) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           (cell->holder || landlock_enter(sandbox)) && users_become(sandbox) &&
           chdir(folder ? folder : sandbox->temporary) == 0 && set_backstops(cell) &&
           seccomp_enter(sandbox) && sigprocmask(SIG_SETMASK, &none, NULL) == 0;
}

static int become_program(void *argument) {
    Launch *launch = argument;
    const Cell *cell = launch->cell;
    launch->confined = shut_in(cell, launch->spec->folder);
    if (launch->confined) {
        execve(cell->program ? cell->program : "", (char *const *)launch->spec->arguments,
               cell->environment);
    }
    launch->error = errno;
    _exit(1);
}

// Returns once the child has executed a program or exited.
static pid_t start_child(int (*body)(void *), char stack[STACK_BYTES], int flags, Launch *launch) {
    pid_t child = clone(body, stack + STACK_BYTES, CLONE_VM | CLONE_VFORK | flags, launch);
    launch->error = child < 0 ? errno : launch->error;
    return child;
}

// Only the children of a process that joins a namespace of process ids are in it. This one's child
// is given to the keeper.
static int join_and_start(void *argument) {
    Launch *launch = argument;
    const Cell *cell = launch->cell;
    if (holder_join(cell->holder, !cell->sandbox->confinement->changes_user)) {
        launch->program =
            start_child(become_program, launch->program_stack, CLONE_PARENT | SIGCHLD, launch);
    } else {
        launch->error = errno;
    }
    _exit(0);
}

// If the machine runs out of memory before the limit does, the kernel is to kill the program and
// not us. The program inherits this, and we do not.
static void offer_as_victim(void) {
    int file = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (file >= 0 && write(file, "1000", strlen("1000")) >= 0) {
        close(file);
    }
}

int cell_spawn(const Cell *cell, const ProcessSpec *spec, pid_t *program, bool *confined) {
    offer_as_victim();
    alignas(16) char stacks[2][STACK_BYTES];
    Launch launch = {.cell = cell, .spec = spec, .program_stack = stacks[0]};
    if (cell->holder) {
        pid_t joiner = start_child(join_and_start, stacks[1], SIGCHLD, &launch);
        if (joiner > 0) {
            waitpid(joiner, NULL, 0);
        }
    } else {
        launch.program = start_child(become_program, stacks[0], SIGCHLD, &launch);
    }
    if (launch.error && launch.program > 0) {
        waitpid(launch.program, NULL, 0);
    }
    *program = launch.error ? 0 : launch.program;
    *confined = launch.confined;
    return launch.error || launch.confined ? launch.error : EINTR;
}
