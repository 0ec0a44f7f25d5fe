// The POSIX calls that WASI lacks. One that fails returns minus WASI's errno.
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host.h"

extern char **environ;

static volatile sig_atomic_t caught;

static u32 outcome(int result) {
    return result < 0 ? -guest_errno() : (u32)result;
}

// The module's memory is ours, so the child gets a copy of it with the rest.
HOST(u32, fork) {
    return outcome(fork());
}

HOST(u32, pipe, u32 ends) {
    int files[2] = {0};
    int result = pipe(files);
    AT(u32, ends) = guest_file(files[0]);
    AT(u32, ends + sizeof(u32)) = guest_file(files[1]);
    return outcome(result);
}

HOST(u32, dup2, u32 from, u32 to) {
    return dup2(host_file(from), host_file(to)) < 0 ? outcome(-1) : to;
}

HOST(u32, setpgid, u32 process, u32 group) {
    return outcome(setpgid((pid_t)process, (pid_t)group));
}

static char **words_at(u32 list) {
    GPtrArray *words = g_ptr_array_new();
    do {
        g_ptr_array_add(words, guest_at(AT(u32, list)));
        list += sizeof(u32);
    } while (words->pdata[words->len - 1]);
    return (char **)g_ptr_array_free(words, FALSE);
}

// The module keeps an environment of its own, which other code must then see.
HOST(void, set_environment, u32 variables) {
    environ = words_at(variables);
}

HOST(u32, execute, u32 program, u32 arguments, u32 folder) {
    return outcome(chdir(guest_at(folder)) == 0 ? execvp(guest_at(program), words_at(arguments))
                                                : -1);
}

HOST(u32, wait, u32 child, u32 ending, u32 at_once) {
    int status = 0;
    pid_t ended = waitpid((pid_t)child, &status, at_once ? WNOHANG : 0);
    AT(int, ending) = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    return outcome(ended);
}

HOST(u32, poll, u32 file, u32 milliseconds) {
    return outcome(poll(&(struct pollfd){host_file(file), POLLIN, 0}, 1, (int)milliseconds));
}

HOST(u32, kill, u32 process, u32 number) {
    return outcome(kill((pid_t)process, (int)number));
}

HOST(u32, raise, u32 number) {
    return outcome(raise((int)number));
}

HOST(u32, strsignal, u32 number) {
    return guest_string(strsignal((int)number));
}

HOST(u32, is_ignored, u32 number) {
    struct sigaction action;
    return sigaction((int)number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static void remember(int number) {
    caught = number;
}

HOST(void, catch, u32 number, u32 catches) {
    sigaction((int)number, &(struct sigaction){.sa_handler = catches ? remember : SIG_DFL}, NULL);
}

// The signal that has come since the last call, or 0.
HOST(u32, caught) {
    int number = caught;
    if (number) {
        caught = 0;
    }
    return (u32)number;
}

HOST(u32, mkdtemp, u32 pattern) {
    return outcome(mkdtemp(guest_at(pattern)) ? 0 : -1);
}

HOST(u32, realpath, u32 path, u32 resolved, u32 room) {
    g_autofree char *real = realpath(guest_at(path), NULL);
    if (real && g_strlcpy(guest_at(resolved), real, room) >= room) {
        errno = ENAMETOOLONG;
        return outcome(-1);
    }
    return outcome(real ? 0 : -1);
}
