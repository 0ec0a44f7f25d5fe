// Adding prefetches to loops that have time to spare.
#include "prefetch.h"

#include "cost.h"
#include "counts.h"
#include "render_c.h"
#include "week07.h"

enum { OPS_PER_PREFETCH = 16 };

// The loop directly in `body`, with none inside it, that has the most ops in a turn. NULL unless
// there is another loop for it to help.
static Statement *longest_formula(Editor *editor, Block body) {
    Statement *longest = NULL;
    int loop_count = 0;
    for (int i = 0; i < body.count; i++) {
        Statement *loop = &body.items[i];
        loop_count += loop->kind == STATEMENT_LOOP;
        if (loop->kind == STATEMENT_LOOP && editor_survey(editor, loop->body).depth == 0 &&
            (!longest || cost_ops(loop->body, true) > cost_ops(longest->body, true))) {
            longest = loop;
        }
    }
    return loop_count > 1 ? longest : NULL;
}

static const Node *row_start(Editor *editor, const Node *offset, Reach *inner) {
    Linear all = stride_terms(offset), outer = {0};
    for (const Term *term = all.terms; term < all.terms + all.count; term++) {
        if (!reach_has(inner, term->node)) {
            linear_add_term(&outer, term->node, term->factor);
        }
    }
    return linear_build(editor->graph, &outer);
}

static void prefetch_in(Editor *editor, const Statement *rows, Statement *busy) {
    Survey survey = editor_survey(editor, rows->body);
    Reach inner = reach_of_variables(&survey), varying = reach_of_turn(&survey, rows->variable);
    int64_t most_lines = (int64_t)cost_ops(busy->body, true) / OPS_PER_PREFETCH;
    NodeMap seen = {0};
    Block body = {0};
    for (int i = 0; i < survey.accesses.count; i++) {
        Address at = survey.accesses.items[i].address;
        Stride stride = stride_of(at.offset, rows->variable, &varying);
        int64_t line = CACHE_LINE / counts_bytes(at.array->dtype, 1);
        int64_t lines = stride.step / line / loop_turns(busy);
        const Node *key = at.array->key;
        if (stride.kind != STRIDE_EXACT || survey.accesses.items[i].statement->is_streamed ||
            lines > most_lines || node_map_get(&seen, key) ||
            counts_bytes(at.array->dtype, at.array->count) <= 2 * (int64_t)FAR_CACHE_BYTES) {
            continue;
        }
        node_map_put(editor->arena, &seen, key, key);
        int64_t ahead = survey.accesses.items[i].is_write ? 0 : stride.step;
        const Node *start = editor_index(editor, row_start(editor, at.offset, &inner), lines * line,
                                         busy->variable);
        for (int64_t k = 0; k < lines; k++) {
            at.offset = editor_index(editor, start, 1, editor_int(editor, ahead + k * line));
            editor_emit(editor, &body, (Statement){STATEMENT_PREFETCH, .from = at});
        }
    }
    editor_emit_all(editor, &body, busy->body);
    busy->body = body;
}

void prefetch_rows(Editor *editor, Block block) {
    for (int i = 0; i < block.count; i++) {
        Statement *loop = &block.items[i];
        Statement *busy = longest_formula(editor, loop->body);
        if (busy) {
            prefetch_in(editor, loop, busy);
        } else {
            prefetch_rows(editor, loop->body);
        }
    }
}
