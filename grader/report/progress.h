// Shows how far a grade has come: one line that redraws itself on a terminal, and elsewhere a new
// line every few seconds.

#ifndef REPORT_PROGRESS_H
#define REPORT_PROGRESS_H

#include "grade/grade.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    bool redraws;
    gint64 shown_at;
    Stage stage;
    int width; // of the line that is on the terminal now
} Progress;

Progress progress_new(FILE *stream);

// Fits GradeOptions.on_progress, with a Progress as its context.
void progress_show(const GradeProgress *state, void *context);

// Shows other work in the same way: "training [####    ] 5 of 10, NOTE".
void progress_show_count(Progress *progress, const char *work, size_t done, size_t total,
                         const char *note);

// Takes the line off the terminal.
void progress_clear(Progress *progress);

#endif
