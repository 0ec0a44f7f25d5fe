// Who is in the class: a plain list, a Canvas gradebook or a Moodle grading worksheet. The last two
// can be filled in with grades.

#ifndef CLASS_ROSTER_ROSTER_H
#define CLASS_ROSTER_ROSTER_H

#include "class/intake/handins.h"
#include "class/roster/sheet.h"

// The headings that a column of students' ids may have, for sheet_column.
#define ID_HEADINGS                                                                                \
    "id studentid userid identifier studentnumber idnumber sid username login loginid email"

typedef struct {
    char *id, *name;
    GPtrArray *aliases; // of strings: logins, addresses and other numbers
    bool late, excused; // the sheet says so
    guint row;
} Enrolled;

typedef struct {
    Sheet *sheet;
    Layout layout;
    GPtrArray *students;                                                // of Enrolled
    int name_column, first_name_column, last_name_column, grade_column; // or NO_COLUMN
    int status_column; // which says who was late; or NO_COLUMN
    int hundredths;    // of the points that the LMS gives for full marks; 0 if it does not say
    char decimal_mark;
} Roster;

// `column` is the heading of the column for the grades, or a part of it. It may be NULL if the
// sheet leaves no doubt.
Roster *roster_read(const char *path, const char *column, GError **error);

// Puts a number of hundredths in a student's cell, or for a negative number nothing.
void roster_fill(Roster *roster, const Enrolled *student, int hundredths);

// Writes an LMS's sheet as it came, but for the grades and any formulas, which become text.
bool roster_write(Roster *roster, const char *path, GError **error);

// The number in Moodle's "Participant 12", in any language; NULL for other text. Free with g_free.
char *roster_participant(const char *cell);

void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

#endif
