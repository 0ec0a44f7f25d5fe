// A thread of its own takes the signals: the others may all be asleep in process_run.

#include "support/interrupt.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

// A signal is sent to the whole process, so these facts are global.
static atomic_int received;
static _Atomic gint64 deadline;

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) { // as under nohup
        sigaddset(&signals, SIGHUP);
    }
    return signals;
}

static void die_of(int number) {
    sigset_t signals = stop_signals();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    raise(number);
}

static void *listen_for_signals(void *unused) {
    sigset_t signals = stop_signals();
    int number = 0;
    sigwait(&signals, &number);
    received = number;
    sigwait(&signals, &number);
    die_of(number);
    return unused;
}

// This signal goes to the thread that wrote, so the listener never sees it. Unlike SIG_IGN, a
// handler is not inherited by the programs that we run.
static void note_closed_pipe(int number) {
    received = number;
}

void interrupt_listen(void) {
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = note_closed_pipe, .sa_flags = SA_RESTART},
              NULL);
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    g_thread_unref(g_thread_new("signals", listen_for_signals, NULL));
}

void interrupt_after(double seconds) {
    deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
}

int interrupt_signal(void) {
    return !received && deadline && g_get_monotonic_time() >= deadline ? SIGALRM : received;
}

void interrupt_exit_if_signalled(void) {
    if (received) {
        fflush(NULL);
        die_of(received);
    }
}
