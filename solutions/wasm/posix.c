// POSIX calls that WASI lacks, each passed on to the host. The host returns minus an errno for a
// failure, and never touches ours.
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNALS = 32 };

FROM_HOST(fork) int host_fork(void);
FROM_HOST(pipe) int host_pipe(int *ends);
FROM_HOST(dup2) int host_dup2(int from, int to);
FROM_HOST(setpgid) int host_setpgid(int process, int group);
FROM_HOST(kill) int host_kill(int process, int number);
FROM_HOST(raise) int host_raise(int number);
FROM_HOST(execute)
int host_execute(const char *program, char *const *arguments, const char *folder);
FROM_HOST(wait) int host_wait(int child, int *status, int at_once);
FROM_HOST(poll) int host_poll(int file, int milliseconds);
FROM_HOST(mkdtemp) int host_mkdtemp(char *pattern);
FROM_HOST(realpath) int host_realpath(const char *path, char *resolved, int room);
FROM_HOST(is_ignored) int host_is_ignored(int number);
FROM_HOST(catch) void host_catch(int number, int catches);
FROM_HOST(caught) int host_caught(void);
FROM_HOST(strsignal) char *host_strsignal(int number);
FROM_HOST(find_entry) int host_find_entry(void *library, const char *name);
FROM_HOST(enter) void host_enter(void **arrays);

static void (*handlers[SIGNALS])(int);

static int checked(int result) {
    errno = result < 0 ? -result : errno;
    return result < 0 ? -1 : result;
}

static int after_signals(int result) {
    int number = host_caught();
    if (number > 0 && handlers[number]) {
        handlers[number](number);
    }
    return checked(result);
}

// WASI has no current folder. Its libc keeps one for itself, which starts at /.
__attribute__((constructor)) static void enter_current_folder(void) {
    char folder[PATH_MAX];
    if (realpath(".", folder)) {
        chdir(folder);
    }
}

pid_t fork(void) {
    return checked(host_fork());
}

int pipe(int ends[2]) {
    return checked(host_pipe(ends));
}

int dup2(int from, int to) {
    return checked(host_dup2(from, to));
}

int setpgid(pid_t process, pid_t group) {
    return checked(host_setpgid(process, group));
}

int kill(pid_t process, int number) {
    return checked(host_kill(process, number));
}

int raise(int number) {
    return after_signals(host_raise(number));
}

int execvp(const char *program, char *const *arguments) {
    char folder[PATH_MAX];
    host_set_environment(environ);
    return checked(host_execute(program, arguments, getcwd(folder, sizeof folder)));
}

pid_t waitpid(pid_t child, int *status, int options) {
    int unwanted;
    return after_signals(host_wait(child, status ? status : &unwanted, options == WNOHANG));
}

// Waits for at most one file to have input.
int poll(struct pollfd *files, nfds_t count, int milliseconds) {
    return after_signals(host_poll(count > 0 ? files->fd : -1, milliseconds));
}

char *mkdtemp(char *pattern) {
    return checked(host_mkdtemp(pattern)) == 0 ? pattern : NULL;
}

char *realpath(const char *restrict path, char *restrict resolved) {
    return checked(host_realpath(path, resolved, PATH_MAX)) == 0 ? resolved : NULL;
}

char *strsignal(int number) {
    return host_strsignal(number);
}

int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    if (old) {
        old->sa_handler = host_is_ignored(number) ? SIG_IGN : handlers[number];
    }
    if (action) {
        host_catch(number, action->sa_handler != SIG_DFL);
        after_signals(0);
        handlers[number] = action->sa_handler;
    }
    return 0;
}

static void enter(void **arrays) {
    host_enter(arrays);
}

// The host remembers the last entry that was found: the reference has one kernel open at a time.
void *dlsym(void *library, const char *name) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ISO C has no direct cast from a function
    return host_find_entry(library, name) ? (void *)(size_t)enter : NULL;
}
