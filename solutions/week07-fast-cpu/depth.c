// Blocking a long inner loop for the cache. The contract is in stretch.h.
#include "schedule.h"
#include "stretch.h"
#include "week07.h"

enum { PANEL_VECTORS = 4, MOST_TOTALS = 1 << 22 };

// A band's body, as: set one total, run one loop, use the total.
typedef struct {
    const Array *total;
    const Node *initial;
    const Statement *loop;
    Block before, after; // the loads in front of the loop, and all that follows it
} Parts;

static bool take_apart(Editor *editor, const Band *band, Parts *parts) {
    *parts = (Parts){0};
    for (const Statement *at = band->body.items; at < band->body.items + band->body.count; at++) {
        if (parts->loop) {
            editor_emit(editor, &parts->after, *at);
        } else if (at->kind == STATEMENT_LOOP) {
            parts->loop = at;
        } else if (at->kind == STATEMENT_DECLARE && !parts->total && at->to.array->count == 1) {
            parts->total = at->to.array;
        } else if (at->kind == STATEMENT_STORE && at->to.array == parts->total) {
            parts->initial = at->value;
        } else if (at->kind == STATEMENT_LOAD && at->from.array != parts->total) {
            editor_emit(editor, &parts->before, *at);
        } else {
            return false;
        }
    }
    if (!parts->loop || !parts->total || !parts->initial) {
        return false;
    }
    Survey inside = editor_survey(editor, parts->loop->body);
    for (int i = 0; i < inside.accesses.count; i++) {
        const Array *array = inside.accesses.items[i].address.array;
        if (array != parts->total && survey_writes(&band->survey, array)) {
            return false;
        }
    }
    return true;
}

// Schedules a copy of the band with another body. `window` narrows the long loop, if it is there.
static void emit_band(Editor *editor, const Band *band, Block body, const Statement *loop,
                      Window window, Block *out) {
    Copy copy = copy_new(editor);
    copy_narrow(&copy, loop->variable, window);
    Block fresh = {0};
    copy_block(&copy, band_around(editor, band, band->count, body), &fresh);
    schedule_block(editor, fresh, MAY_PACK, out);
}

// A body that starts from the total that was kept, or from the initial one.
static Block resume(Editor *editor, const Parts *parts, const Address *kept) {
    Address total = {(Array *)parts->total, editor->zero};
    Block body = block_of(editor->arena, (Statement){STATEMENT_DECLARE, .to = total});
    editor_emit_all(editor, &body, parts->before);
    editor_store(editor, &body, total, kept ? editor_load(editor, &body, *kept) : parts->initial);
    return body;
}

// Stretch 7.16: run a long loop a stretch at a time.
bool depth_emit(Editor *editor, const Band *band, const Choice *choice, Block *out) {
    double panel_bytes = 0, points = 1;
    for (int i = 0; i < band->survey.accesses.count; i++) {
        panel_bytes += choice->is_packed[i] * band->survey.accesses.items[i].turns * 4 *
                       (choice->is_reused ? PANEL_VECTORS : 1) * editor->machine.lanes;
    }
    for (int i = 0; i < band->count; i++) {
        points *= band_turns(band, i);
    }
    int64_t room = editor->machine.thread_work == 0 ? NEAR_CACHE_BYTES / 8 : FAR_CACHE_BYTES;
    Parts parts;
    if (panel_bytes <= (double)room || points > MOST_TOTALS || !take_apart(editor, band, &parts)) {
        return false;
    }
    Address kept = editor_declare(editor, out, parts.total->dtype, (int64_t)points);
    for (int i = 0; i < band->count; i++) {
        kept.offset =
            editor_index(editor, band->loops[i]->variable, band_turns(band, i), kept.offset);
    }
    Address total = {(Array *)parts.total, editor->zero};
    int32_t turns = loop_turns(parts.loop);
    int32_t size = (int32_t)pieces_in(turns, pieces_in((int64_t)panel_bytes, room));
    int32_t stretches = (turns - 1) / size; // before the last, which also uses the total
    Window last = {editor_int(editor, (int64_t)stretches * size), turns - stretches * size};

    Block start = resume(editor, &parts, NULL);
    editor_store(editor, &start, kept, editor_load(editor, &start, total));
    emit_band(editor, band, start, parts.loop, last, out);

    Block middle = resume(editor, &parts, &kept);
    editor_emit(editor, &middle, *parts.loop);
    editor_store(editor, &middle, kept, editor_load(editor, &middle, total));
    Statement stretch = editor_loop(editor, larger(stretches, 1), AXIS_LOOP);
    Window window = {editor_index(editor, editor->zero, size, stretch.variable), size};
    if (stretches > 0) {
        emit_band(editor, band, middle, parts.loop, window, &stretch.body);
        editor_emit(editor, out, stretch);
    }

    Block end = resume(editor, &parts, &kept);
    editor_emit(editor, &end, *parts.loop);
    editor_emit_all(editor, &end, parts.after);
    emit_band(editor, band, end, parts.loop, last, out);
    return true;
}
