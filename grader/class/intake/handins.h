// Finds what each student handed in: in a folder of folders, Git checkouts or archives, or in a
// Canvas or Moodle download, zipped or not.

#ifndef CLASS_INTAKE_HANDINS_H
#define CLASS_INTAKE_HANDINS_H

#include "class/intake/unpack.h"

typedef enum { LAYOUT_PLAIN, LAYOUT_CANVAS, LAYOUT_MOODLE } Layout;

// A file or folder on the disk, and its name within the submission: "" if it is all of it.
typedef struct {
    char *path, *name;
} Part;

// The strings are safe text on one line. Two hand-ins may have the same id.
typedef struct {
    char *label; // tells it from all others: its name in the download
    char *id;    // the LMS's number, or else the name of the folder or archive
    char *name;  // the student's, as far as the download tells it
    Layout layout;
    bool late;        // the download says so
    GPtrArray *parts; // of Part
    char *refusal;    // why it cannot be graded, where that is known already; or NULL
} Handin;

typedef struct {
    GPtrArray *handins; // of Handin, in order of label
    char *scratch;      // where a zipped download is unpacked; removed with the rest
} Download;

// `passed_over` lists paths that are no hand-ins though they may lie among them, such as the
// roster. It ends with NULL, or is NULL.
Download *download_open(const char *path, Quota quota, const char *const *passed_over,
                        GError **error);

// Removes the unpacked files early. The hand-ins can then no longer be read.
void download_discard_files(Download *download);

void download_free(Download *download);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Download, download_free)

#endif
