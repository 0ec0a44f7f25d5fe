// Keeping a pad's checks out of a loop's interior. The contract is in stretch.h.
#include "schedule.h"
#include "stretch.h"

enum {
    WIDEST_EDGE = 32,
    MANY_ROWS = 256,  // enough to repay a copy of the code for each edge row
    STENCIL_ROWS = 4, // that go through each part together, and may share their loads
};

typedef struct {
    int loop;
    int32_t before, after; // the turns in each edge
    Freedom freedom;       // for the three parts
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
    Reach counter = reach_from(editor->arena, trial.variable);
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
            schedule_block(editor, band_copy(editor, tiling->band, tile), edges->freedom, out);
        }
    }
}

// The narrowest edges that leave the fewest clamps. False if none leave fewer than there are.
static bool find_edges(Editor *editor, const Band *band, Edges *edges) {
    int32_t widest = (int32_t)smaller(WIDEST_EDGE, (band_turns(band, edges->loop) - 2) / 2);
    int all = clamps_left(editor, band, *edges);
    edges->before = edges->after = widest;
    int fewest = clamps_left(editor, band, *edges);
    edges->before = 0;
    while (edges->before < widest && clamps_left(editor, band, *edges) > fewest) {
        edges->before++;
    }
    edges->after = 0;
    while (edges->after < widest && clamps_left(editor, band, *edges) > fewest) {
        edges->after++;
    }
    return fewest < all;
}

// Stretch 7.15: split off the edges.
bool interior_emit(Editor *editor, const Band *band, int loop, Block *out) {
    Edges columns = {loop, .freedom = MAY_TILE}, rows = {loop - 1, .freedom = MAY_SPLIT};
    if (!find_edges(editor, band, &columns)) {
        return false;
    }
    bool has_many_rows =
        loop > 0 &&
        band_turns(band, rows.loop) >= (editor->machine.thread_work > 0 ? MANY_ROWS : STENCIL_ROWS);
    bool has_edge_rows = has_many_rows && find_edges(editor, band, &rows);
    Tiling tiling = {editor, band, .fill = fill_row, .context = has_edge_rows ? &rows : &columns};
    for (int other = 0; other < band->count; other++) {
        if (other == rows.loop && has_many_rows && !has_edge_rows) {
            tiling_add_cut(&tiling, other, STENCIL_ROWS);
        } else if (other != loop && !(other == rows.loop && has_edge_rows)) {
            tiling_add_cut(&tiling, other, 1);
        }
    }
    tiling_emit(&tiling, out);
    return true;
}
