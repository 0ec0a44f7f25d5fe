// The POSIX calls that the reference makes and WASI lacks. Every file of the WebAssembly build
// includes this first. posix.c has the definitions.
#ifndef WASM_POSIX_H
#define WASM_POSIX_H

#include <sys/types.h>

// A function that the module's host supplies.
#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name)))

extern char **environ;
FROM_HOST(set_environment) void host_set_environment(char **variables);

pid_t fork(void);
int pipe(int ends[2]);
int dup2(int from, int to);
int setpgid(pid_t process, pid_t group);
int execvp(const char *program, char *const *arguments);
char *mkdtemp(char *pattern);
char *realpath(const char *restrict path, char *restrict resolved);

#endif
