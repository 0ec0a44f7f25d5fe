// Running a child with a time limit. The contract, and the tools to write it with, are in
// process.h.
#include "process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Waits a moment for output. Returns false once the pipe is closed.
static bool read_some(int pipe_end, Text *output) {
    struct pollfd watched = {.fd = pipe_end, .events = POLLIN};
    if (poll(&watched, 1, 20) <= 0) {
        return true;
    }
    char block[65536];
    ssize_t length = read(pipe_end, block, sizeof block);
    text_append(output, (Slice){block, length > 0 ? (size_t)length : 0});
    return length > 0 || (length < 0 && errno == EINTR);
}

static ProcessResult supervise(pid_t child, int pipe_end, int64_t deadline, Text *output) {
    // A pipe holds little, so a child that is not read from would wait for ever.
    bool is_open = true;
    int status;
    while (process_milliseconds() < deadline && !interrupt_is_pending()) {
        if (is_open) {
            is_open = read_some(pipe_end, output);
        } else if (waitpid(child, &status, WNOHANG) == child) {
            return WIFEXITED(status) ? (ProcessResult){PROCESS_EXITED, WEXITSTATUS(status)}
                                     : (ProcessResult){PROCESS_SIGNALLED, WTERMSIG(status)};
        } else {
            poll(NULL, 0, 1);
        }
    }
    kill(-child, SIGKILL);
    waitpid(child, NULL, 0);
    return (ProcessResult){PROCESS_TIMED_OUT, 0};
}

static ProcessResult not_started(Text *output) {
    text_print(output, "%s", strerror(errno));
    return (ProcessResult){PROCESS_EXITED, PROCESS_NOT_STARTED};
}

// Exercise 2.14: run a program with a time limit.
ProcessResult process_run(const char *const *arguments, const char *folder,
                          int64_t limit_milliseconds, Text *output) {
    int ends[2];
    if (pipe(ends) != 0) {
        return not_started(output);
    }
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        process_become(arguments, folder, ends[1]);
    }
    close(ends[1]);
    if (child > 0) {
        setpgid(child, child); // the child does this too, but may not have yet when we kill it
    }
    int64_t deadline = process_milliseconds() + limit_milliseconds;
    ProcessResult result =
        child > 0 ? supervise(child, ends[0], deadline, output) : not_started(output);
    close(ends[0]);
    return result;
}
