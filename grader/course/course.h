// The course as data: where it is, and its weeks.

#ifndef COURSE_COURSE_H
#define COURSE_COURSE_H

#include "course/week.h"

#include <glib.h>

enum { MOST_WEEKS = 99, FIRST_GPU_WEEK = 8 };

typedef struct {
    char *root;
    char *reference;  // path of uirc
    GPtrArray *weeks; // of Week, in order
} Course;

// The folder that UIRLAB_COURSE names, or else the one that this uirlab was built in.
char *course_find_root(void);

// Opens the course there, or in another folder. The reference is always the uirc beside us.
Course *course_open(GError **error);
Course *course_open_at(const char *root, GError **error);

// NULL, with an error that lists the weeks, if there is no such week.
const Week *course_week(const Course *course, int number, GError **error);

const Week *course_last_week(const Course *course);

// The stretch steps of weeks 1 to `week`, with commas between, as a new string.
char *course_stretch_steps(const Course *course, int week);

// Whether the limits on stores and scratch of a test from week `from` still hold in `week`.
bool course_keeps_counts(const Course *course, int from, int week);

// What pkg-config answers to `option` ("--cflags" or "--libs") for the libraries of weeks 1 to
// `week`, as words; NULL if one is not installed. Free them with g_strfreev.
char **course_library_flags(const Course *course, int week, const char *option, GError **error);

void course_free(Course *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Course, course_free)

#endif
