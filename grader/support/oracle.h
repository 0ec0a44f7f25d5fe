// Asks the reference compiler whatever needs knowledge of UIR. docs/oracle.md has the protocol.
//
// Each call runs one or more processes, may be made from any thread, and on failure returns false
// with an error that is the toolkit's fault, never a student's (or else says "interrupted").

#ifndef SUPPORT_ORACLE_H
#define SUPPORT_ORACLE_H

#include "support/bits.h"

typedef struct {
    const char *reference; // path of uirc
    int week;
    Sandbox *sandbox; // or NULL; see confine/confined_oracle.h
    double seconds;   // for one query; 0 gives five minutes
} Oracle;

// The first four are the verdicts, and equal the exit statuses that give them.
typedef enum {
    OUTCOME_MATCH,
    OUTCOME_MISMATCH,
    OUTCOME_REJECTED,
    OUTCOME_OVERBUDGET,
    OUTCOME_VALID, // in a signature only
    OUTCOME_COUNT,
} Outcome;

typedef struct {
    Outcome outcome;
    int line;  // at fault, or 0
    char *why; // never NULL
    Array *arrays;
    size_t array_count;
    char *output; // what `run` must print
} Answer;

// "MATCH"
const char *outcome_name(Outcome outcome);

// The outcome that a test's name would give: a valid program's name says MATCH.
Outcome outcome_as_named(Outcome outcome);

// Runs any query with `count` arguments. Sets `reply` to its stdout if it succeeds.
bool oracle_ask(const Oracle *oracle, const char *query, const char *const *arguments, size_t count,
                size_t most_bytes, Output *reply, GError **error);

// Fills one answer for each file, with what `run` must do. Free each answer, even after a failure.
bool oracle_expect(const Oracle *oracle, const char *const *files, size_t count, Answer *answers,
                   GError **error);

// The same for `render`: the arrays are the kernel's pointers, in order.
bool oracle_signature(const Oracle *oracle, const char *const *files, size_t count, Answer *answers,
                      GError **error);

// Fresh contents for the arrays of `signature`, and what the program makes of them. With N elements
// in all of the arrays, returns N initial words and then N final ones, or NULL. Free with g_free.
uint32_t *oracle_trial(const Oracle *oracle, const char *file, const Answer *signature,
                       uint64_t seed, bool edge_values, GError **error);

// The same for WGSL: no f32 op of the program rounds on these inputs. Fails if there are none such.
uint32_t *oracle_exact_trial(const Oracle *oracle, const char *file, const Answer *signature,
                             uint64_t seed, bool edge_values, GError **error);

// Succeeds if no f32 op of the program rounds on its own data, and otherwise says why not.
bool oracle_confirm_exact(const Oracle *oracle, const char *file, GError **error);

// Judges the program in `output` as a simplification of `original`: sets `why_not` to NULL if it
// is one, and otherwise to a new string with the reason.
bool oracle_judge_simplify(const Oracle *oracle, uint64_t seed, long cost, const char *original,
                           const char *output, char **why_not, GError **error);

// Writes `count` random tests of a kind ("run", "render" or "simplify") into a folder.
bool oracle_generate(const Oracle *oracle, const char *kind, uint64_t seed, int count,
                     const char *folder, GError **error);

// How many elements all of the answer's arrays hold.
size_t answer_element_count(const Answer *answer);

void answer_free(Answer *answer);

#endif
