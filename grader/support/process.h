// Runs a program that may misbehave, within limits, and leaves nothing of it behind.

#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MEBIBYTE ((size_t)1 << 20)

typedef struct Sandbox Sandbox; // see confine/confine.h

// Each limit covers the program and all of its descendants together.
typedef struct {
    // Time spent computing or sleeping. Time spent waiting for a busy processor is free, so the
    // machine's load fails nobody, and threads that compute side by side count once.
    // With INFINITY, for programs of our own, neither time nor memory is watched.
    double seconds;
    size_t memory; // resident bytes; address space is free, as ASan, Java and Go need
    size_t output; // bytes on stdout, and again on stderr
} Limits;

typedef struct {
    const char *const *arguments; // ends with NULL; a first word with no slash is sought in PATH
    Limits limits;                // all three are required

    // The rest is optional.
    const char *const *environment; // all of it; by default, ours
    const char *folder;             // where it runs; by default, where we do
    int channel;                    // if not 0, a descriptor of ours that it receives as number 3
    atomic_int *group;              // holds the id of its process group while it runs, else 0
    Sandbox *sandbox;               // confines it, and changes the defaults above
} ProcessSpec;

typedef enum {
    PROCESS_EXITED,      // `code` is its exit status
    PROCESS_SIGNALLED,   // `code` is the signal that ended it
    PROCESS_TIMEOUT,     // it passed limits.seconds
    PROCESS_MEMORY,      // it passed limits.memory
    PROCESS_OUTPUT,      // it passed limits.output
    PROCESS_CROWD,       // it passed its sandbox's limit on processes, which is `code`
    PROCESS_DISK,        // it passed its sandbox's limit on files
    PROCESS_NOT_STARTED, // the file could not be executed; `code` is an errno
    PROCESS_FAILED,      // our own fault, such as no free descriptor; `code` is an errno
    PROCESS_INTERRUPTED, // the user stopped us: see interrupt.h
} ProcessEnd;

// Any bytes, followed by a NUL that `length` does not count.
typedef struct {
    char *bytes;
    size_t length;
} Output;

typedef struct {
    ProcessEnd end;
    int code;
    Output out, err;
    Limits limits;       // those that it ran under
    double wall_seconds; // from its start to its end
    bool left_children;  // it exited while descendants still ran; they were killed
} Process;

// The limits in `asked`, with those of `usual` in place of each that is 0.
Limits limits_or(Limits asked, Limits usual);

// Runs the program to its end, with an empty stdin. On return it and every descendant are dead,
// even those that left its session; they are also killed if we are. Any thread may call it.
Process process_run(const ProcessSpec *spec);

// Whether it exited with status 0.
bool process_succeeded(const Process *process);

// How it ended, as a predicate: "exited with status 7". Free it with g_free.
char *process_describe(const Process *process);

// What follows `key` on the first line that starts with it, as a new safe text; or NULL.
char *process_find_line(const Output *output, const char *key);

void process_free(Process *process);

#endif
