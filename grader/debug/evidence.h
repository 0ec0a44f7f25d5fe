// What the compiler makes of one valid program, beside what the oracle predicts for a right
// compiler and for each faulty one that it knows.

#ifndef DEBUG_EVIDENCE_H
#define DEBUG_EVIDENCE_H

#include "debug/target.h"
#include "support/json_file.h"

typedef struct {
    const Target *target;
    Kind kind;
    Answer signature;
    cJSON *predictions; // the answer to `suspect`: the right one, with a list of the others
    Result call;        // of a kernel: a pass if it was built and returned
    GString *came;      // what it left in its arrays, in the form of a prediction
} Evidence;

// Asks the oracle, and for `render` calls the compiler's kernel on the program's own `data`.
Evidence *evidence_gather(const Target *target, Kind kind, const GString *program, GError **error);

// A pass if the compiler gives the bits of `prediction`. For `run`, this runs the compiler.
Result evidence_judge(const Evidence *evidence, const cJSON *prediction);

void evidence_free(Evidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evidence, evidence_free)

#endif
