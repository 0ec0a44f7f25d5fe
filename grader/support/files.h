// Files and folders, where GLib stops short. Paths are returned as new strings.

#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include <glib.h>
#include <stdbool.h>

// The domain of our own errors. Their messages are complete, and ready for the user.
#define UIRLAB_ERROR g_quark_from_static_string("uirlab")

// Sets `error`, and returns false for the caller to return in turn.
bool error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A path that means the same from any folder. The file need not exist.
char *files_absolute(const char *path);

// A new folder under TMPDIR that only we can read, as an absolute path; NULL on failure.
char *files_temporary_folder(GError **error);

// Whether an absolute path is such a folder, or lies in one.
bool files_is_temporary(const char *path);

// Copies a file, or what a folder holds, with modes and dates. Links within stay links.
bool files_copy(const char *from, const char *to, GError **error);

// The program `name` in one of `folders`, a list like PATH; NULL if there is none.
char *files_find_program(const char *name, const char *folders);

// Removes a file or a whole folder, as far as it can. Links are not followed.
void files_remove(const char *path);

// Writes a scratch file: fast, but neither atomic nor durable.
bool files_write(const char *path, const char *bytes, size_t length, GError **error);

// Writes where the user asked: to stdout for "-", and a regular file in one step.
bool files_write_report(const char *path, const char *text, GError **error);

// The names in a folder, sorted, less those that start with a dot; NULL on failure.
GPtrArray *files_list(const char *folder, GError **error);

// Whether a name ends in .uir, in either case.
bool files_is_uir(const char *name);

// The path of a folder under UIRLAB_CACHE, or else under the user's cache folder.
char *files_cache_folder(const char *name);

// Makes a folder that only we can read, and those that lead to it. One that exists is left alone.
bool files_make_folder(const char *path, GError **error);

// A text that changes whenever the file does, without reading it; empty if there is no such file.
char *files_stamp(const char *path);

// The path of the running program.
char *files_program(void);

// A file in the folder that holds the running program.
char *files_beside_program(const char *name);

// An absolute path as someone in `folder` would type it: relative if it is in or below there.
char *files_relative(const char *path, const char *folder);

// The same for the current folder.
char *files_for_display(const char *path);

#endif
