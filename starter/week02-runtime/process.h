// Running another program, and the temporary folder that it runs in.
#ifndef PROCESS_H
#define PROCESS_H

#include <stdint.h>

#include "text.h"

typedef enum {
    PROCESS_EXITED,    // `code` is its exit code
    PROCESS_SIGNALLED, // `code` is the signal that killed it
    PROCESS_TIMED_OUT, // we killed it, because of the time limit or an interrupt
} ProcessEnd;

typedef struct {
    ProcessEnd end;
    int code;
} ProcessResult;

// The exit code of a child that could not start its program, as in a shell.
enum { PROCESS_NOT_STARTED = 127 };

// Runs arguments[0], looked up on PATH, with the NULL-terminated `arguments` and no shell. Adds
// all that it writes to stdout and stderr to `output`, however much that is. After
// `limit_milliseconds`, or soon after interrupt_is_pending, it kills the child and every process
// that the child started. It leaves no zombie and no open file behind.
// If pipe or fork fails, the reason goes in `output`, and the exit code is PROCESS_NOT_STARTED.
ProcessResult process_run(const char *const *arguments, const char *folder,
                          int64_t limit_milliseconds, Text *output);

// For the child, after fork. It starts a process group numbered after itself, moves to `folder`,
// takes an empty stdin, sends stdout and stderr to `output_file`, and becomes the program.
_Noreturn void process_become(const char *const *arguments, const char *folder, int output_file);

// A clock that never goes back.
int64_t process_milliseconds(void);

// Between these two calls Ctrl-C and its kin do not end this process, but are remembered. The
// second call then lets such a signal do its work. That gap is the time to clean up.
void interrupt_defer(void);
void interrupt_resume(void);
bool interrupt_is_pending(void);

// A new, private folder under TMPDIR or /tmp. NULL, with errno set, if it cannot be made.
const char *folder_create(Arena *arena);

// Writes a file there. False, with errno set, if it cannot.
bool folder_write(const char *folder, const char *name, Text contents);

// Removes the folder and the files in it.
void folder_remove(const char *folder);

#endif
