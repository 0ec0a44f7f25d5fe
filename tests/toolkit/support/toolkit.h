// What every toolkit test needs: cmocka, the real commands, and a scratch folder.
//
// A helper that cannot do its job fails the test. Returned paths live until the program ends.

#ifndef TESTS_TOOLKIT_H
#define TESTS_TOOLKIT_H

#include "support/process.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

// The programs of the build that this test belongs to.
const char *toolkit_uirlab(void);
const char *toolkit_uirc(void);

// A path in the course's checkout: toolkit_course_path("tests/week01-graphs").
const char *toolkit_course_path(const char *relative);

// Joins two parts of a path.
const char *toolkit_path(const char *folder, const char *name);

// A new empty folder, removed when the program ends.
const char *toolkit_folder(void);

// Writes `name` in `folder`, making the folders between, and returns its path.
const char *toolkit_write(const char *folder, const char *name, const char *text);

// The same for a file that can be executed.
const char *toolkit_write_script(const char *folder, const char *name, const char *text);

// Writes p.uir in a new folder: `first`, then `line` for n from 1 to `count`, then `last`. In
// `line`, @ stands for n and ^ for n - 1.
const char *toolkit_write_tower(const char *first, const char *line, int count, const char *last);

// Writes `compile` in `folder`: the reference, with its output edited by a script for `sed -E`.
const char *toolkit_write_edited_compiler(const char *folder, const char *script);

// A file's contents. Free them with g_free.
char *toolkit_read(const char *path);

// Runs a command in `folder` (NULL for here) under generous limits. It must exit by itself, so the
// result's `code` is its exit status. Free the result with process_free.
Process toolkit_run_in(const char *folder, const char *const *arguments);

// RUN(toolkit_uirc(), "run", path). To set a variable, start with "env", "NAME=value".
#define RUN_IN(folder, ...) toolkit_run_in(folder, (const char *const[]){__VA_ARGS__, NULL})
#define RUN(...) RUN_IN(NULL, __VA_ARGS__)

// These show the whole text when they fail.
#define assert_contains(text, part) toolkit_check_part(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) toolkit_check_part(text, part, false, __FILE__, __LINE__)
#define assert_exit(process, status) toolkit_check_exit(&(process), status, __FILE__, __LINE__)

void toolkit_check_part(const char *text, const char *part, bool wanted, const char *file,
                        int line);
void toolkit_check_exit(const Process *process, int status, const char *file, int line);

#endif
