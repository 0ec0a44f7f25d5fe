// What the two ways of shrinking share.
#ifndef SHRINKER_H
#define SHRINKER_H

#include "example.h"
#include "shrink.h"

typedef struct {
    const Language *language;
    Arena *arena;
    Predicate predicate;
    Example original;
    Purpose purpose;
    const char *cost_directive; // the `# cost:` line of a `simplify` test, else empty
    Slice best;
    Symbols asked;  // every text that the predicate has seen
    int64_t effort; // grows with the size of every candidate
} Shrinker;

// Whether the search has had its share of predicate calls, or of candidates.
bool shrinker_is_spent(const Shrinker *shrinker);

// Makes `candidate` the best if the oracle refuses or accepts it just as it does the original, and
// the predicate holds. The caller sees to it that the candidate is smaller, and that a NUL follows
// its text.
bool shrinker_offer(Shrinker *shrinker, Example candidate);

// Edits nodes. Returns false, having done nothing, if the fault does not survive being parsed and
// written out again.
bool shrink_graph(Shrinker *shrinker);

// Deletes lines and words, and leaves the spelling of the rest alone.
void shrink_text(Shrinker *shrinker);

#endif
