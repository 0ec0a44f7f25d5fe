// What `uirlab class` writes. Only feedback/ is for students to see.

#ifndef CLASS_REPORT_REPORTS_H
#define CLASS_REPORT_REPORTS_H

#include "class/class.h"

// Gives every student a score, writes all the files below, and prints a summary. `before` is the
// list of students that the last run left in the state, or NULL.
bool reports_write(Class *class, const cJSON *before, GError **error);

// feedback/ID/feedback.txt and result.json. `transcript` may be NULL; its secrets are erased.
bool feedback_write(const Class *class, const Student *student, Transcript *transcript,
                    GError **error);

// Erases from the results what their student must not see.
void feedback_make_public(Transcript *transcript);

// Removes those two files from a folder, and the folder if that leaves it empty.
void feedback_remove(const char *folder);

// The name of a student's folder in feedback/. Free it with g_free.
char *feedback_folder_name(const char *id);

// grades.csv, and upload.csv if the roster is an LMS's.
bool gradebook_write(const Class *class, GError **error);

// changes.csv. Adds a line to `moves` for each student whose score or status is not as `before`.
bool gradebook_write_changes(const Class *class, const cJSON *before, GPtrArray *moves,
                             GError **error);

// overview.html
bool overview_write(const Class *class, const GPtrArray *moves, GError **error);

// The students about whom there is something to settle or to check: those with no score first.
GPtrArray *reports_who_needs_look(const Class *class);

// "12" or, for NO_SCORE, "". Free it with g_free.
char *reports_points(int points);

// A student's notes and flags on one line. Free it with g_free.
char *reports_remarks(const Student *student);

// The files that the last line of a kernel's failure names are on the grading machine.
void feedback_drop_replay_line(Result *result);

#endif
