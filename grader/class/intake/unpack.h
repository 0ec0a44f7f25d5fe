// Reads archives that nobody has vouched for. Nothing here writes to the disk.

#ifndef CLASS_INTAKE_UNPACK_H
#define CLASS_INTAKE_UNPACK_H

#include <glib.h>
#include <stdbool.h>

// The most that one submission may hold, unpacked.
typedef struct {
    int mebibytes, files;
} Quota;

#define USUAL_QUOTA ((Quota){.mebibytes = 128, .files = 10000})

// One entry of an archive. It is valid during the call that it is given to.
typedef struct {
    const char *path;  // relative and valid UTF-8, with no `.` or `..`, even if there is a fault
    const char *fault; // why the entry must be refused, or NULL
    GBytes *contents;  // followed by a NUL; NULL unless it is a file without a fault
} Member;

typedef bool (*MemberVisitor)(const Member *member, void *context, GError **error);

// Whether a relative path leads to or through something that a file manager or a tool has left.
bool unpack_is_junk(const char *path);

// A file's name in the form of a Member's path, with accents composed and slashes for backslashes.
// If it must be refused, this sets `fault` to a predicate, and gives the harmless start of the
// path, which tells whose file it is. Free it with g_free.
char *unpack_clean_path(const char *name, const char **fault);

// An archive is a file at `path` or, if `contents` is not NULL, those bytes under that name.
// It is known by its contents: zip, tar, 7z or rar, perhaps compressed. Documents that happen to
// be zips, such as .docx, do not count.
bool unpack_is_archive(const char *path, GBytes *contents);

// Visits each entry until the visitor fails. An entry of more than `most_mebibytes` has a fault.
bool unpack_each(const char *path, GBytes *contents, int most_mebibytes, MemberVisitor visit,
                 void *context, GError **error);

#endif
