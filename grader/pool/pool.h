// Tests that students wrote: checked, pooled, run on every compiler, and credited.
// docs/student-tests.md has the rules. The steps below are taken in order.

#ifndef POOL_POOL_H
#define POOL_POOL_H

#include "class/intake/sources.h"
#include "confine/confined_oracle.h"
#include "grade/grade.h"
#include "pool/rules.h"
#include "support/text.h"

// One program, which several students may have handed in.
typedef struct {
    char *name; // tells nothing of its author: "run/mismatch_3fa2c1d09b77.uir"
    Kind kind;
    GBytes *text;
    char *fault; // why it is not in the pool, or NULL
    guint place; // in the pool
} PoolTest;

// One of a student's files.
typedef struct {
    char *path;     // as safe text
    PoolTest *test; // NULL if it was not looked at
    char *refusal;  // why not
} Offer;

// How a compiler did on one test.
typedef enum {
    FATE_PASSED = '.',
    FATE_CAUGHT = 'x',  // a wrong answer, a crash, or C that does not build
    FATE_FAILED = 'f',  // it passed a limit, or reached code that is not written
    FATE_SKIPPED = '-', // after many timeouts
} Fate;

// A compiler that is run on the pool: a student's, or the solution with a planted bug.
typedef struct {
    char *name;    // the bug's, or NULL
    char *fates;   // a Fate for each test of the pool; NULL if it did not run
    char *report;  // a student's failures, or why the compiler did not run
    bool is_fault; // it did not run through our own fault
} Rival;

typedef struct {
    const char *id, *name, *label; // as in a Handin; NULL when a student checks their own tests
    const void *source;            // for the pool's `load`
    char *refusal;                 // of the whole hand-in, or NULL
    GArray *offers;                // of Offer
    Rival compiler;
    bool is_catchable; // the compiler mostly works, and a classmate's test catches it
    int valid, bugs_caught, classmates_caught, classmates_catchable, score;
} Author;

typedef struct {
    const Course *course;
    PoolRules rules;
    const Confinement *confinement;
    // Reads an author's files, each time that they are needed, or says why they are refused.
    Snapshot *(*load)(const void *source, const void *context, GError **error);
    const void *load_context;

    ConfinedOracle oracle; // the pool's files are in its folder
    GHashTable *known;     // the fingerprints of tests that earn nothing
    GHashTable *offered;   // every PoolTest, by name
    GPtrArray *tests;      // those that are valid, in order of name
    GArray *authors;       // of Author
    GArray *bugs;          // of Rival
} Pool;

// Close the pool even if this fails.
bool pool_open(Pool *pool, const Course *course, PoolRules rules, const Confinement *confinement,
               GError **error);

// Adds an author, of whom the names and `source` are set, with their .uir files. The result is
// valid until the next is added.
Author *pool_add_author(Pool *pool, Author author);

// Takes the three steps below. What each compiler did is kept in `results`, an absolute folder, and
// is used again while the compiler, the pool and the toolkit are the same.
bool pool_judge(Pool *pool, const char *results, GError **error);

// Holds each test to the oracle and the reference, and sets `tests`.
bool pool_vet(Pool *pool, GError **error);
bool pool_run_rivals(Pool *pool, const char *results, GError **error);
void pool_give_credit(Pool *pool);

// These return new text: what an author is told, and the faults of ours that leave scores pending.
char *pool_feedback(const Pool *pool, const Author *author);
char *pool_describe_faults(const Pool *pool);

// Writes the grades, each author's feedback, and the pool itself.
bool pool_write(const Pool *pool, const char *folder, GError **error);

void pool_close(Pool *pool);

// ---- What the steps share.

// Options for grading a compiler on the files in `folder`, which is one of the oracle's.
GradeOptions pool_grade_options(const Pool *pool, const char *folder);

// Writes tests in a folder of the oracle's, and returns its path or NULL. Free it with g_free.
char *pool_lay_out(const Pool *pool, const GPtrArray *tests, const char *name, GError **error);

// Why an offer is not in the pool, or NULL if it is.
const char *pool_offer_fault(const Offer *offer);

size_t pool_count_fates(const Rival *rival, Fate fate);

bool pool_is_caught(const Rival *rival, const PoolTest *test);

// Whether no fault of ours kept a compiler from running.
bool pool_is_settled(const Pool *pool);

// Whether two authors are different people.
bool pool_are_classmates(const Author *one, const Author *other);

// Adds a line for each of an author's files: what it caught, or why it is not in the pool.
void pool_describe_offers(const Pool *pool, const Author *author, GString *text);

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a type
#define FOR_EACH_IN(Type, item, array)                                                             \
    for (Type * (item) = (Type *)(void *)(array)->data;                                            \
         (item) && (item) < (Type *)(void *)(array)->data + (array)->len; (item)++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
