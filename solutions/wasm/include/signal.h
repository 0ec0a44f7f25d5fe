// Signals, with the numbers that Linux and macOS share. A handler runs during the next call that
// waits, or of sigaction.
#ifndef WASM_SIGNAL_H
#define WASM_SIGNAL_H

enum { SIGHUP = 1, SIGINT = 2, SIGQUIT = 3, SIGKILL = 9, SIGTERM = 15 };

#define SIG_DFL ((void (*)(int))0)
#define SIG_IGN ((void (*)(int)) - 1)

typedef int sig_atomic_t;

struct sigaction {
    void (*sa_handler)(int);
};

int sigaction(int number, const struct sigaction *action, struct sigaction *old);
int kill(pid_t process, int number);
int raise(int number);

#endif
