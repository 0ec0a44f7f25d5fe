// Small edits to a week's solution, as bugs.json and weakest.json hold them.

#ifndef COURSE_TOOLS_EDITS_H
#define COURSE_TOOLS_EDITS_H

#include "course_tools/material.h"

// Applies an object with "name", "file", "find" and "replace" on top of `changes`, a table for
// Recipe.changes. Problems are blamed on `origin`, the file that holds the edit.
bool edits_apply(Material *material, const char *origin, const cJSON *edit, GHashTable *changes);

// Applies every edit in the weakest.json of weeks 1 to `last_week`.
bool edits_apply_weakest(Material *material, int last_week, GHashTable *changes);

#endif
