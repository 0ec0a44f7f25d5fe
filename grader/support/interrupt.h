// Ctrl-C, SIGTERM, SIGHUP and a closed pipe, as after `| head`, turned into a flag so that we can
// stop children and clean up.

#ifndef SUPPORT_INTERRUPT_H
#define SUPPORT_INTERRUPT_H

// Starts listening. Call it before any thread is made. A second signal ends us at once.
void interrupt_listen(void);

// Stops the work after this long, as SIGALRM. The command then ends as it sees fit.
void interrupt_after(double seconds);

// The signal that asked us to stop, or 0. Once it is set, process_run starts nothing.
int interrupt_signal(void);

// Dies of that signal if there was one, which is how a shell learns to stop its script too.
void interrupt_exit_if_signalled(void);

#endif
