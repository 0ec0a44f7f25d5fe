// Taking the independent part out of a fold. The contracts and some tools are in folds.h.
#include "folds.h"

#include "week07.h"

// Exercise 7.12: which folds may be regrouped.
bool folds_may_regroup(const Fold *fold) {
    return fold->total.array->dtype != DTYPE_F32 || fold->op == OP_MAX;
}

// Exercise 7.12: first the terms, then the total.
void folds_separate(Editor *editor, const Fold *fold, Block *out) {
    Statement loop = *fold->loop;
    Address terms = editor_declare(editor, out, fold->total.array->dtype, loop_turns(&loop));
    loop.body = (Block){0};
    editor_emit_all(editor, &loop.body, fold->work);
    editor_store(editor, &loop.body, (Address){terms.array, loop.variable}, fold->term);
    editor_emit(editor, out, loop);
    folds_take_all(editor, fold, terms, loop_turns(&loop), out);
}
