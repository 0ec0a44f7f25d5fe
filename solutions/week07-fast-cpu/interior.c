// Keeping a pad's checks out of a loop's interior. The contract is in stretch.h.
#include "schedule.h"
#include "stretch.h"

enum { WIDEST_EDGE = 32 };

typedef struct {
    int loop;
    int32_t before, after; // the turns in each edge
} Edges;

static Window interior_of(Editor *editor, const Band *band, Edges edges) {
    return (Window){editor_int(editor, edges.before),
                    band_turns(band, edges.loop) - edges.before - edges.after};
}

static int clamps_left(Editor *editor, const Band *band, Edges edges) {
    Window window = interior_of(editor, band, edges);
    Statement trial = editor_loop(editor, window.turns, 0);
    Copy copy = copy_new(editor);
    copy_bind(&copy, band->loops[edges.loop]->variable,
              editor_index(editor, window.start, 1, trial.variable));
    Reach counter = reach_new(editor->arena);
    reach_add(&counter, trial.variable);
    int count = 0;
    for (int i = 0; i < band->survey.accesses.count; i++) {
        const Node *offset = copy_expression(&copy, band->survey.accesses.items[i].address.offset);
        count += stride_of(offset, trial.variable, &counter).kind == STRIDE_CLAMPED;
    }
    return count;
}

static void fill_row(const Tiling *tiling, Tile tile, Block *out) {
    Editor *editor = tiling->editor;
    const Edges *edges = tiling->context;
    Window interior = interior_of(editor, tiling->band, *edges);
    Window parts[] = {{editor->zero, edges->before},
                      interior,
                      {editor_int(editor, edges->before + interior.turns), edges->after}};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].turns > 0) {
            tile.windows[edges->loop] = parts[i];
            schedule_block(editor, band_copy(editor, tiling->band, tile), MAY_TILE, out);
        }
    }
}

// Stretch 7.15: split off the edges.
bool interior_emit(Editor *editor, const Band *band, int loop, Block *out) {
    int32_t widest = (int32_t)smaller(WIDEST_EDGE, (band_turns(band, loop) - 2) / 2);
    Edges edges = {loop, widest, widest};
    int fewest = clamps_left(editor, band, edges);
    if (fewest == clamps_left(editor, band, (Edges){loop, 0, 0})) {
        return false;
    }
    edges.before = 0;
    while (edges.before < widest && clamps_left(editor, band, edges) > fewest) {
        edges.before++;
    }
    edges.after = 0;
    while (edges.after < widest && clamps_left(editor, band, edges) > fewest) {
        edges.after++;
    }
    Tiling tiling = {editor, band, .fill = fill_row, .context = &edges};
    for (int other = 0; other < band->count; other++) {
        if (other != loop) {
            tiling_add_cut(&tiling, other, 1);
        }
    }
    tiling_emit(&tiling, out);
    return true;
}
