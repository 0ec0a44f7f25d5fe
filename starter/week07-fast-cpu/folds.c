// Taking the independent part out of a fold. The contracts and some tools are in folds.h.
#include "folds.h"

#include "week07.h"

// Exercise 7.12: which folds may be regrouped.
bool folds_may_regroup(const Fold *fold) {
    (void)fold;
    TODO("7.12");
}

// Exercise 7.12: first the terms, then the total.
void folds_separate(Editor *editor, const Fold *fold, Block *out) {
    (void)editor, (void)fold, (void)out;
    TODO("7.12");
}
