// Waiting for a child. A status is its exit code, or minus the signal that killed it.
#ifndef WASM_WAIT_H
#define WASM_WAIT_H

enum { WNOHANG = 1 };

#define WIFEXITED(status) ((status) >= 0)
#define WEXITSTATUS(status) (status)
#define WTERMSIG(status) (-(status))

pid_t waitpid(pid_t child, int *status, int options);

#endif
