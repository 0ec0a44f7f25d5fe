// Turning a nest of sums inside out. The contracts are in scatter.h, and the tools in perfect.h,
// copy.h and survey.h.
#include "scatter.h"

// Exercise 10.9: may the sums be taken first?
bool scatter_can_lift(Editor *editor, const Summing *summing) {
    Block body = summing->nest.body;
    Survey whole = survey_of(editor->graph, body);
    Survey before = survey_of(editor->graph, (Block){body.items, summing->place, summing->place});
    Reach early = reach_of_variables(&before);
    for (int i = 0; i < summing->sum.body.count; i++) {
        const Statement *statement = &summing->sum.body.items[i];
        const Array *read = statement->from.array;
        if (read && read != summing->total && survey_writes(&whole, read)) {
            return false;
        }
        if (reach_has(&early, read ? statement->from.offset : statement->value)) {
            return false;
        }
    }
    return true;
}

// Exercise 10.9: put the sum's loops outside.
void scatter_emit(Editor *editor, const Summing *summing, Array *sums, Block *out) {
    Address start = {sums, editor_int(editor, 0)};
    editor_emit(editor, out, (Statement){STATEMENT_CLEAR, .to = start, .count = sums->count});

    Copy moved = copy_new(editor);
    copy_move(&moved, summing->total, (Address){sums, perfect_position(editor, &summing->nest)});
    Block body = {0};
    copy_block(&moved, summing->sum.body, &body);

    Block inner = perfect_wrap(editor->arena, &summing->nest, body);
    Copy renamed = copy_new(editor);
    copy_block(&renamed, perfect_wrap(editor->arena, &summing->sum, inner), out);
}
