// Running a child with a time limit. The contract, and the tools to write it with, are in
// process.h.
#include "process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Exercise 2.14: run a program with a time limit.
ProcessResult process_run(const char *const *arguments, const char *folder,
                          int64_t limit_milliseconds, Text *output) {
    (void)arguments, (void)folder, (void)limit_milliseconds, (void)output;
    TODO("2.14");
}
