// Finding bands, and copying parts of them.
#include "band.h"
#include "independent.h"
#include "week07.h"

Band band_of(Editor *editor, const Statement *loop) {
    Band band = {0};
    while (loop && band.count < BAND_LIMIT && independent_turns(editor->graph, loop, loop)) {
        band.loops[band.count++] = loop;
        band.body = loop->body;
        loop = block_only_loop(loop->body);
    }
    band.survey = editor_survey(editor, band.body);
    band.varying = NEW(editor->arena, Reach, band.count);
    for (int i = 0; i < band.count; i++) {
        band.varying[i] = reach_of_turn(&band.survey, band.loops[i]->variable);
    }
    band.loaded = NEW(editor->arena, Reach, 1);
    *band.loaded = reach_new(editor->arena);
    for (int i = 0; i < band.survey.accesses.count; i++) {
        const Node *variable = band.survey.accesses.items[i].statement->variable;
        if (variable) {
            reach_add(band.loaded, variable);
        }
    }
    return band;
}

int32_t band_turns(const Band *band, int loop) {
    return loop_turns(band->loops[loop]);
}

Stride band_stride(const Band *band, const Access *access, int loop) {
    return stride_of(access->address.offset, band->loops[loop]->variable, &band->varying[loop]);
}

Block band_around(Editor *editor, const Band *band, int count, Block body) {
    for (int i = count - 1; i >= 0; i--) {
        Statement around = *band->loops[i];
        around.body = body;
        body = block_of(editor->arena, around);
    }
    return body;
}

Tile band_whole(Editor *editor, const Band *band) {
    Tile tile = {0};
    for (int i = 0; i < band->count; i++) {
        tile.windows[i] = (Window){editor->zero, band_turns(band, i)};
    }
    return tile;
}

Block band_copy(Editor *editor, const Band *band, Tile tile) {
    Copy copy = copy_new(editor);
    for (int i = 0; i < band->count; i++) {
        copy_narrow(&copy, band->loops[i]->variable, tile.windows[i]);
    }
    Block out = {0};
    copy_block(&copy, block_of(editor->arena, *band->loops[0]), &out);
    return out;
}

void tiling_add_cut(Tiling *tiling, int loop, int64_t size) {
    tiling->cuts[tiling->cut_count++] = (Cut){loop, (int32_t)size};
}

int tiling_axis(const Tiling *tiling, Cut cut) {
    return tiling->band->loops[cut.loop]->axis == AXIS_THREAD ? AXIS_PARALLEL : AXIS_FREE;
}

void tiling_emit(const Tiling *tiling, Block *out) {
    tiling_cover(tiling, 0, band_whole(tiling->editor, tiling->band), out);
}
