// What the exercises' tests share. They are linked into one program with the whole compiler, less
// its main.c:
//
//     exercises [NUMBER...]        runs those exercises' tests, such as 1.3, or else all of them
//
// It prints `pass 1.3`, `todo 1.3`, `fail 1.3` or `skip 1.3` for each, then any details on indented
// lines, and last `N passed, N failed`, where a todo counts as failed. It exits with 0 if none
// failed, 1 if some did, and 2 if it could not run them. Each exercise has its own process, time
// limit and TMPDIR, so a TODO, a crash or an endless loop does not stop the others.
//
// To build it, compile every .c file of each week's exercises folder, with those folders on the
// include path and -DEXERCISES=test_1_01,test_1_02,... and link with -lcmocka -lm. The file
// test_2_07.c exports only test_2_07, and needs no exercise after 2.7.
#ifndef SUPPORT_H
#define SUPPORT_H

// This comes first because it declares a function named `fail`, and cmocka has such a macro.
#include "text.h"

#include <setjmp.h>
#include <stdint.h>

#include <cmocka.h>

// Runs one exercise's tests, and returns how many failed.
typedef int Exercise(void);

// Runs an array of cmocka tests. Each test's *state is an Arena.
#define RUN_TESTS(tests) cmocka_run_group_tests(tests, support_setup, support_teardown)
int support_setup(void **state);
int support_teardown(void **state);

// Ends the test unless `condition` holds. The rest is a message, as for printf, which should say
// what was called with what, what was expected, and what came.
#define CHECK(condition, ...) ((condition) ? (void)0 : support_fail(__VA_ARGS__))
_Noreturn void support_fail(const char *format, ...) PRINTF_LIKE(1);

// Ends all of the exercise's tests, because this machine lacks something. Say what to install.
_Noreturn void support_skip(const char *why);

// Ends the test with "WHAT: expected 1, got 2" unless they are equal. WHAT is as for printf.
void check_number(int64_t got, int64_t expected, const char *format, ...) PRINTF_LIKE(3);

#endif
