// The keeper is the parent of one program. As a subreaper it inherits the program's orphans, so no
// descendant can slip away, and as a process of its own it can clean up after we are killed.
//
// It is started as vfork would start it: it shares our memory, and the thread that started it
// sleeps until it exits. No page tables are copied, and results need no message. The price is that
// it must take no lock, since it or we may die holding one: so no malloc, stdio or GLib in here.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "support/keeper.h"

#include "support/descendants.h"
#include "support/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdalign.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    TICK_MILLISECONDS = 20, // how often the limits are checked
    PATIENCE = 50,          // however busy the machine is, give up at this many time limits
    CHANNEL = 3,
    STACK_BYTES = 256 * 1024,
};

typedef struct {
    const ProcessSpec *spec;
    Cell *cell; // or NULL
    Process *process;
    pid_t owner, program;
    int out, err, child_signals; // descriptors to read
    double started, last_tick;
    double cpu_seconds, idle_seconds; // the program's, up to the last tick
} Keeper;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

// Records the end, and returns false for callers that return whether to go on.
static bool finish(Keeper *keeper, ProcessEnd end, int code) {
    keeper->process->end = end;
    keeper->process->code = code;
    return false;
}

// Makes `target` the writing end of a new pipe and returns the reading end, or -1.
static int capture(int target) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0 || dup2(ends[1], target) < 0 ||
        fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0) {
        return -1;
    }
    return ends[0];
}

// Puts the keeper into the state that the program is to inherit.
static bool prepare(Keeper *keeper) {
    const ProcessSpec *spec = keeper->spec;
    if (spec->channel && (dup2(spec->channel, CHANNEL) < 0 || fcntl(CHANNEL, F_SETFD, 0) != 0)) {
        return false;
    }
    closefrom(spec->channel ? CHANNEL + 1 : CHANNEL);

    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    keeper->child_signals = signalfd(-1, &child_signal, SFD_CLOEXEC | SFD_NONBLOCK);
    keeper->out = capture(STDOUT_FILENO);
    keeper->err = capture(STDERR_FILENO);
    int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const struct rlimit no_core_files = {0, 0};
    return keeper->child_signals >= 0 && keeper->out >= 0 && keeper->err >= 0 && input >= 0 &&
           dup2(input, STDIN_FILENO) >= 0 && (!spec->folder || chdir(spec->folder) == 0) &&
           signal(SIGCHLD, SIG_DFL) != SIG_ERR && setpgid(0, 0) == 0 &&
           prctl(PR_SET_CHILD_SUBREAPER, 1) == 0 && setrlimit(RLIMIT_CORE, &no_core_files) == 0;
}

// Returns 0 or an errno.
static int spawn_unconfined(const ProcessSpec *spec, pid_t *program) {
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    char *const *environment = (char *const *)spec->environment;
    int error = posix_spawnp(program, spec->arguments[0], NULL, &attributes,
                             (char *const *)spec->arguments, environment ? environment : environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

static bool start(Keeper *keeper) {
    if (!prepare(keeper)) {
        return finish(keeper, PROCESS_FAILED, errno);
    }
    bool confined = true;
    int error = keeper->cell ? cell_spawn(keeper->cell, keeper->spec, &keeper->program, &confined)
                             : spawn_unconfined(keeper->spec, &keeper->program);
    if (error) {
        bool ours = !confined || error == EAGAIN || error == ENOMEM || error == E2BIG;
        return finish(keeper, ours ? PROCESS_FAILED : PROCESS_NOT_STARTED, error);
    }
    if (keeper->spec->group) {
        *keeper->spec->group = keeper->program;
    }
    keeper->started = keeper->last_tick = now();
    return true;
}

// Takes what the pipe holds now. Returns whether the output is within the limit.
static bool drain(int pipe, Output *output, size_t limit) {
    while (output->length <= limit) {
        ssize_t count = read(pipe, output->bytes + output->length, limit + 1 - output->length);
        if (count <= 0) {
            return true;
        }
        output->length += (size_t)count;
    }
    return false;
}

static bool collect_output(Keeper *keeper) {
    size_t limit = keeper->spec->limits.output;
    bool out_fits = drain(keeper->out, &keeper->process->out, limit);
    bool err_fits = drain(keeper->err, &keeper->process->err, limit);
    return (out_fits && err_fits) || finish(keeper, PROCESS_OUTPUT, 0);
}

// A peak between two ticks counts too, so that luck does not decide. The program shared our memory
// until it started, so Linux gives it our own peak at the least, which is not its fault.
static bool peaked_too_high(const Keeper *keeper, const struct rusage *program) {
    struct rusage own;
    getrusage(RUSAGE_SELF, &own);
    return program->ru_maxrss > own.ru_maxrss &&
           (size_t)program->ru_maxrss * 1024 > keeper->spec->limits.memory;
}

// Reaps the children that have ended. Returns whether the program still runs.
static bool reap(Keeper *keeper) {
    struct signalfd_siginfo signal;
    if (read(keeper->child_signals, &signal, sizeof signal) < 0) {
        return true;
    }
    int status;
    struct rusage usage;
    for (pid_t child; (child = wait4(-1, &status, WNOHANG, &usage)) > 0;) {
        if (child != keeper->program) {
            continue;
        }
        if (peaked_too_high(keeper, &usage)) {
            return finish(keeper, PROCESS_MEMORY, 0);
        }
        bool wrote_too_much = WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ;
        if (keeper->cell && (wrote_too_much || cell_is_overfull(keeper->cell, now()))) {
            return finish(keeper, PROCESS_DISK, 0);
        }
        return WIFEXITED(status) ? finish(keeper, PROCESS_EXITED, WEXITSTATUS(status))
                                 : finish(keeper, PROCESS_SIGNALLED, WTERMSIG(status));
    }
    return true;
}

static bool within_limits(Keeper *keeper) {
    double time = now();
    double tick = time - keeper->last_tick;
    if (tick < TICK_MILLISECONDS * 1e-3) {
        return true;
    }
    if (interrupt_signal() || getppid() != keeper->owner) {
        return finish(keeper, PROCESS_INTERRUPTED, 0);
    }
    if (isinf(keeper->spec->limits.seconds)) {
        return true;
    }
    Usage usage = descendants_usage(keeper->cell ? keeper->cell->adopter : 0);
    if (!usage.runnable && usage.cpu_seconds <= keeper->cpu_seconds) {
        // A long tick means that we were held up ourselves, and saw nothing of most of it.
        keeper->idle_seconds += fmin(tick, 2 * TICK_MILLISECONDS * 1e-3);
    }
    keeper->cpu_seconds = fmax(keeper->cpu_seconds, usage.cpu_seconds);
    keeper->last_tick = time;

    const Limits *limits = &keeper->spec->limits;
    if (usage.resident_bytes > limits->memory) {
        return finish(keeper, PROCESS_MEMORY, 0);
    }
    if (keeper->cell && usage.processes > keeper->cell->most_processes) {
        return finish(keeper, PROCESS_CROWD, (int)keeper->cell->most_processes);
    }
    if (keeper->cell && cell_is_overfull(keeper->cell, time)) {
        return finish(keeper, PROCESS_DISK, 0);
    }
    double wall = time - keeper->started;
    double charged = fmin(wall, keeper->cpu_seconds + keeper->idle_seconds);
    if (charged > limits->seconds || wall > PATIENCE * limits->seconds) {
        return finish(keeper, PROCESS_TIMEOUT, 0);
    }
    return true;
}

// Returns whether any was alive.
static bool kill_all(Keeper *keeper) {
    Cell *cell = keeper->cell;
    bool in_cell = cell && cell->adopter && descendants_usage(cell->adopter).processes > 0;
    if (in_cell) {
        cell->spoiled = true;
        kill(cell->adopter, SIGKILL);
    }
    return descendants_kill() || in_cell;
}

static int keep(void *argument) {
    Keeper *keeper = argument;
    if (!start(keeper)) {
        _exit(0);
    }
    struct pollfd events[] = {
        {keeper->out, POLLIN, 0}, {keeper->err, POLLIN, 0}, {keeper->child_signals, POLLIN, 0}};
    do {
        poll(events, 3, TICK_MILLISECONDS);
    } while (reap(keeper) && collect_output(keeper) && within_limits(keeper));

    keeper->process->left_children = kill_all(keeper) && keeper->process->end == PROCESS_EXITED;
    collect_output(keeper);
    _exit(0);
}

void keeper_run(const ProcessSpec *spec, Cell *cell, Process *process) {
    Keeper keeper = {.spec = spec, .cell = cell, .process = process, .owner = getpid()};
    alignas(16) char stack[STACK_BYTES];

    // The keeper inherits this mask, and so outlives any signal but SIGKILL.
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    pid_t id = clone(keep, stack + sizeof stack, CLONE_VM | CLONE_VFORK, &keeper);
    int status = 0;
    if (id < 0 || waitpid(id, &status, __WCLONE) < 0) {
        finish(&keeper, PROCESS_FAILED, errno);
    } else if (WIFSIGNALED(status)) {
        if (keeper.program > 0) {
            kill(-keeper.program, SIGKILL);
        }
        finish(&keeper, PROCESS_SIGNALLED, WTERMSIG(status));
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (spec->group) {
        *spec->group = 0;
    }
}
