// The start of a set of fences, and arithmetic for them.
#include "fences.h"

enum { EFFORT = 64 };

Fences fences_new(Editor *editor, const Statement *loop, const Survey *body) {
    Fences fences = {editor, loop, reach_new(editor->arena), .effort = EFFORT};
    PUSH(editor->arena, &fences.lows, (Linear){0});
    PUSH(editor->arena, &fences.highs, (Linear){.constant = loop_turns(loop) - 1});
    reach_add(&fences.varying, loop->variable);
    for (int i = 0; i < body->accesses.count; i++) {
        const Access *access = &body->accesses.items[i];
        for (const Around *around = access->around; around; around = around->outer) {
            reach_add(&fences.varying, around->loop->variable);
        }
        if (access->statement->kind == STATEMENT_LOAD &&
            (survey_writes(body, access->address.array) ||
             reach_has(&fences.varying, access->address.offset))) {
            reach_add(&fences.varying, access->statement->variable);
        }
    }
    return fences;
}

bool fences_combine(Graph *graph, Linear *sum, const Linear *other, int64_t factor) {
    bool fits = linear_add_term(sum, graph_int(graph, (int32_t)other->constant), factor);
    for (int i = 0; fits && i < other->count; i++) {
        fits = linear_add_term(sum, other->terms[i].node, factor * other->terms[i].factor);
    }
    return fits;
}

// There is no min op, but min(x, m) is -max(-x, -m).
const Node *fences_clamp(Editor *editor, const Node *x, int32_t most) {
    const Node *minus_one = editor_int(editor, -1);
    if (x->bounds.low < 0) {
        x = editor_binary(editor, OP_MAX, x, editor_int(editor, 0));
    }
    if (x->bounds.high > most) {
        x = editor_binary(editor, OP_MUL, x, minus_one);
        x = editor_binary(editor, OP_MAX, x, editor_int(editor, -most));
        x = editor_binary(editor, OP_MUL, x, minus_one);
    }
    return x;
}
