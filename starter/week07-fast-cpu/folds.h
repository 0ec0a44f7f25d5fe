// A fold is a loop that takes a term into a running total in each turn. Its turns are not
// independent, but working out the terms may be; and some totals do not depend on their order.
#ifndef FOLDS_H
#define FOLDS_H

#include "copy.h"

typedef struct {
    const Statement *loop;
    Address total;
    Op op;
    const Node *term;
    Block work; // the loop's body, without the load and store of the total
} Fold;

// Whether `loop` is a fold whose terms are independent. If so, it sets *fold.
bool folds_find(Editor *editor, const Statement *loop, Fold *fold);

// Emits a loop of `turns` turns that takes each element of `terms` into the fold's total, in order.
void folds_take_all(Editor *editor, const Fold *fold, Address terms, int64_t turns, Block *out);

// Emits a loop that only puts each term into a new private array, and so is independent. Then it
// emits one that takes them in order. These replace the fold's loop, so they may use its variables.
void folds_separate(Editor *editor, const Fold *fold, Block *out);

// Whether taking the terms in any order and grouping gives the same bits.
bool folds_may_regroup(const Fold *fold);

// `nest` with its folds in forms that have more independent loops, if the cost model finds it so.
Block folds_improve(Editor *editor, Block nest);

#endif
