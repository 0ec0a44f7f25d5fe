// Says whose each hand-in is, and which of the policy's rules are for whom. Only an id that is
// the same counts as a match: nothing is guessed from a likeness of names.

#ifndef CLASS_STUDENTS_H
#define CLASS_STUDENTS_H

#include "class/class.h"

// Fills in the class's students from its roster, download and policy. Their entries are yet to be
// read.
bool students_gather(Class *class, GError **error);

// The student with this id, or with this login or address in the roster; or NULL. Letter case and
// the leading zeros of a number, which spreadsheets drop, do not matter.
Student *students_find(const Class *class, const char *id);

// Takes a Student, in the form that GLib's containers want.
void student_free(void *pointer);

#endif
