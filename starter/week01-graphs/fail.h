// Ways out of the compiler that say nothing about the program being compiled.
#ifndef FAIL_H
#define FAIL_H

// Exit codes 0 to 3 are verdicts (see verdict.h), so these start at 4.
enum { EXIT_TODO = 4, EXIT_FAULT = 5 };

// Has the C compiler check a function's format string against its arguments.
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

// Prints "error: ..." and exits with EXIT_FAULT.
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);

// The body of an exercise that is not written yet. Names it and exits with EXIT_TODO.
#define TODO(exercise) fail_todo(exercise, __func__, __FILE__)
_Noreturn void fail_todo(const char *exercise, const char *function, const char *file);

#endif
