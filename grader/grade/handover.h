// Hands a test's program to a compiler with nothing about it that tells the outcome.
//
// The copy has a random name and no comments. Lines that held only a comment are gone too, since
// their number would tell; their bytes come back as one first line of spaces, since size can decide
// an outcome. In the course's own tests a comment that starts with ## is part of the test and
// stays. The files that the program names go with it, as data_files.h says.

#ifndef GRADE_HANDOVER_H
#define GRADE_HANDOVER_H

#include "grade/test.h"

typedef struct {
    const Test *test;
    char *path;    // of the copy
    char *root;    // holds the copy and its data files; NULL if it names none
    GArray *lines; // of int: for each line of the copy, its number in the test
} Handover;

// Writes the copy in or below `folder`. Close the handover even if this fails.
bool handover_open(Handover *handover, const Test *test, const char *folder, GError **error);

// The test's line for a line of the copy.
long handover_original_line(const Handover *handover, long line);

// Rewrites each PATH or PATH:LINE of the copy in `output` as the test's own name and line.
void handover_translate(const Handover *handover, Output *output);

// Removes the copy and its files.
void handover_close(Handover *handover);

#endif
