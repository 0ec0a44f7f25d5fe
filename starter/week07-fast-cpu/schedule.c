// Handing each band to its transformation.
#include "schedule.h"

#include "pack.h"
#include "registers.h"
#include "stretch.h"
#include "week07.h"

// Two loops that step through memory as one does become one, so short rows leave no lanes dead.
static Block joined(Editor *editor, const Band *band, int loop) {
    const Statement *outer = band->loops[loop - 1], *inner = band->loops[loop];
    Statement both =
        editor_loop(editor, (int64_t)loop_turns(outer) * loop_turns(inner), inner->axis);
    Copy copy = copy_new(editor);
    copy_bind(&copy, outer->variable, editor->zero);
    copy_bind(&copy, inner->variable, both.variable);
    copy_block(&copy, inner->body, &both.body);
    return band_around(editor, band, loop - 1, block_of(editor->arena, both));
}

static void fill_with_body(const Tiling *tiling, Tile tile, Block *out) {
    schedule_block(tiling->editor, band_copy(tiling->editor, tiling->band, tile),
                   *(const Freedom *)tiling->context, out);
}

// With no vectors of its own, a band stays as it is, and its body is scheduled.
static void schedule_inside(Editor *editor, const Band *band, Freedom freedom, Block *out) {
    Tiling tiling = {editor, band, .fill = fill_with_body, .context = &freedom};
    for (int loop = 0; loop < band->count; loop++) {
        tiling_add_cut(&tiling, loop, 1);
    }
    tiling_emit(&tiling, out);
}

static bool stretches(Editor *editor, const Band *band, const Choice *choice, Freedom freedom,
                      Block *out) {
    const bool *uses = editor->machine.uses;
    if (choice->packs) {
        return freedom >= MAY_DEEPEN && uses[STEP_DEPTH] && depth_emit(editor, band, choice, out);
    }
    if (choice->is_clamped) {
        return freedom >= MAY_SPLIT && uses[STEP_INTERIOR] &&
               interior_emit(editor, band, choice->lanes_loop, out);
    }
    return choice->turned_loop != NO_LOOP && transpose_emit(editor, band, choice, out);
}

static void schedule_band(Editor *editor, const Band *band, Freedom freedom, Block *out) {
    for (int loop = band->count - 1; loop > 0; loop--) {
        if (cost_joinable(editor, band, loop, NULL) != NO_LOOP) {
            schedule_block(editor, joined(editor, band, loop), freedom, out);
            return;
        }
    }
    Choice choice = cost_choose(editor, band, freedom >= MAY_PACK);
    if (choice.lanes_loop == NO_LOOP) {
        schedule_inside(editor, band, freedom, out);
    } else if (stretches(editor, band, &choice, freedom, out)) {
        return;
    } else if (choice.packs) {
        pack_emit(editor, band, &choice, out);
    } else {
        registers_emit(editor, band, choice.lanes_loop, out);
    }
}

void schedule_block(Editor *editor, Block block, Freedom freedom, Block *out) {
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        if (statement.kind == STATEMENT_LOOP) {
            Band band = band_of(editor, &block.items[i]);
            if (band.count > 0) {
                schedule_band(editor, &band, freedom, out);
                continue;
            }
            statement.axis = AXIS_LOOP;
            statement.body = (Block){0};
            schedule_block(editor, block.items[i].body, freedom, &statement.body);
        }
        editor_emit(editor, out, statement);
    }
}
