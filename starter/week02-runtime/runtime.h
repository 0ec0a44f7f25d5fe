// The runtime: wrap the rendered kernel in a `main`, build it with clang, run it, and read the
// bits back from what it prints.
#ifndef RUNTIME_H
#define RUNTIME_H

#include "process.h"
#include "program.h"
#include "results.h"

#define RUNTIME_SOURCE_NAME "kernel.c"

// Without the first, clang may fuse a multiply and an add into one operation with one rounding.
#define RUNTIME_EXACT_FLAGS "-ffp-contract=off", "-fno-math-errno"

#if defined(__aarch64__)
#define RUNTIME_THIS_PROCESSOR "-mcpu=native"
#else
#define RUNTIME_THIS_PROCESSOR "-march=native"
#endif

// Below this many steps, optimising takes longer than it saves. The bits are the same either way.
enum { RUNTIME_LONG_STEPS = 20000000 };

// For each command.
enum { RUNTIME_LIMIT_MILLISECONDS = 120000 };

// Adds the C that goes after the kernel: a static array for each parameter, 64-byte aligned and
// filled from its `contents`, and a `main` that calls `kernel` and prints each array in turn. A
// line is the array's slot, a space, and one element's bits as 8 hex digits: "0 3e99999a".
void runtime_write_main(const Program *program, Text *out);

// Reads `count` such lines for `slot` from *cursor, and leaves *cursor after them. The text ends
// in a NUL. Lines may end in LF or CRLF, the last may have no ending, and blank lines are passed
// over. Returns false if there are too few, or if one is for another slot or is malformed.
// It looks at no more of the text than those lines.
bool runtime_read_slot(const char **cursor, int32_t slot, int64_t count, int32_t *elements);

// Writes `source` as RUNTIME_SOURCE_NAME in a fresh temporary folder, and runs the NULL-terminated
// `commands` there in turn, stopping at one that fails. Adds the last command's output to
// `output`. Returns NULL, or a message. The folder is gone on every path, Ctrl-C included.
const char *runtime_execute(Text source, const char *const *const *commands, Text *output);

// NULL if `command` succeeded. Otherwise a message that says how it failed, with its `output`.
const char *runtime_failure(const char *command, ProcessResult result, Text output);

// The language's `evaluate`, which puts all of these together.
Evaluator runtime_evaluate;

#endif
