// Tests that students wrote: checked, pooled, run on every compiler, and credited.
// docs/student-tests.md has the rules.

#ifndef POOL_POOL_H
#define POOL_POOL_H

#include "class/class.h"
#include "confine/confined_oracle.h"
#include "pool/rules.h"
#include "workspace/snapshot.h"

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
    char *name;    // the bug's, or the hand-in's label
    char *digest;  // of its stored files; NULL if it has none
    char *fates;   // a Fate for each test of the pool; NULL if it did not run
    char *report;  // a student's failures, or why the compiler did not run
    bool is_fault; // it did not run through our own fault
} Rival;

typedef struct {
    const Student *student; // NULL when a student checks their own tests
    const char *refusal;    // of the whole hand-in, or NULL
    GArray *offers;         // of Offer
    Rival compiler;
    bool is_catchable; // the compiler mostly works, and a classmate's test catches it
    int valid, bugs_caught, classmates_caught, classmates_catchable, score;
} Author;

typedef struct {
    const Course *course;
    PoolRules rules;
    Settings settings; // as the class's, but with nothing secret in them
    Dispatch dispatch; // under those
    Confinement *confinement;

    ConfinedOracle oracle; // the pool's files are in its folder
    GHashTable *known;     // the fingerprints of tests that earn nothing
    GHashTable *offered;   // every PoolTest, by name
    GPtrArray *tests;      // those that are valid, in order of name
    GArray *authors;       // of Author
    GArray *bugs;          // of Rival
} Pool;

// Pools the tests of a class that has been taken in, and writes the results in `folder`. There is
// an author for each entry of each student, in their order.
Pool *pool_of_class(const Class *class, PoolRules rules, const char *folder, GError **error);

void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

// ---- Its steps, in order.

Pool *pool_new(const Dispatch *dispatch, PoolRules rules, GError **error);

// Adds an author with the tests among their files, which are NULL if the hand-in was refused.
void pool_add_author(Pool *pool, Author author, Snapshot *files);

// Holds each test to the oracle and the reference, and sets `tests`.
bool pool_vet(Pool *pool, GError **error);

// Builds and stores the planted bugs, and sets `bugs`.
bool pool_plant_bugs(Pool *pool, GError **error);

// Each compiler is a task of the class's, and its result is kept and used again as theirs are.
bool pool_run_rivals(Pool *pool, GError **error);

void pool_give_credit(Pool *pool);

// Writes the grades, each author's feedback, and the pool itself.
bool pool_write(const Pool *pool, const char *folder, GError **error);

// ---- What the steps share.

// These return new text: what an author is told, and the faults of ours that leave scores pending.
char *pool_feedback(const Pool *pool, const Author *author);
char *pool_describe_faults(const Pool *pool);

// The tests of the pool, as files whose paths start with `prefix`.
Snapshot *pool_files(const GPtrArray *tests, const char *prefix);

// Adds the fingerprints of a folder's tests to `known`.
bool pool_add_known(Pool *pool, const char *folder, GError **error);

// Why an offer is not in the pool, or NULL if it is.
const char *pool_offer_fault(const Offer *offer);

size_t pool_count_fates(const Rival *rival, Fate fate);

bool pool_is_caught(const Rival *rival, const PoolTest *test);

// Whether no fault of ours kept a compiler from running.
bool pool_is_settled(const Pool *pool);

// Adds a line for each of an author's files: what it caught, or why it is not in the pool.
void pool_describe_offers(const Pool *pool, const Author *author, GString *text);

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a type
#define FOR_EACH_IN(Type, item, array)                                                             \
    for (Type * (item) = (Type *)(void *)(array)->data;                                            \
         (item) && (item) < (Type *)(void *)(array)->data + (array)->len; (item)++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
