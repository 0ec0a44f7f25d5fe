// Gathers the files of a new handout from the course.

#ifndef HANDOUT_GATHER_H
#define HANDOUT_GATHER_H

#include "course/course.h"
#include "workspace/snapshot.h"

// Everything that a person can read in a handout of `week`, as contents.json lists it. The
// solutions of weeks 1 to `released` are among it.
bool gather_course(Snapshot *files, const Course *course, int week, int released, GError **error);

// Adds the pages of the manual that the lessons link to, and turns each link that then leads to
// nothing in `files` into plain text. `manual` holds all the pages that students may see.
void gather_links(Snapshot *files, Snapshot *manual);

// Adds reference/: uirc as C that nobody can read, with the layers of weeks 1 to `week`.
bool gather_reference(Snapshot *files, const Course *course, int week, GError **error);

#endif
