// A score in the form that a platform reads.

#ifndef EXPORT_SCORES_H
#define EXPORT_SCORES_H

#include "export/bundle.h"
#include "grade/grade.h"

// Writes as files_write_report does: for Gradescope JSON, and for Autolab `text` and then a line of
// JSON. `text` is safe, and is cut to a size that both take. With no grade the score is 0.
bool scores_write(const Bundle *bundle, const Grade *grade, const char *text, const char *path,
                  GError **error);

#endif
