// Covering a band with tiles. The contract and the tools are in band.h.
#include "band.h"

// Exercise 7.4: split, reorder, and mind the tails.
void tiling_cover(const Tiling *tiling, int first, Tile tile, Block *out) {
    if (first == tiling->cut_count) {
        tiling->fill(tiling, tile, out);
        return;
    }
    Editor *editor = tiling->editor;
    Cut cut = tiling->cuts[first];
    Window whole = tile.windows[cut.loop];
    int32_t pieces = whole.turns / cut.size, left = whole.turns % cut.size;
    if (pieces > 0) {
        Statement loop = editor_loop(editor, pieces, tiling_axis(tiling, cut));
        const Node *start = editor_index(editor, whole.start, cut.size, loop.variable);
        tile.windows[cut.loop] = (Window){start, cut.size};
        tiling_cover(tiling, first + 1, tile, &loop.body);
        editor_emit(editor, out, loop);
    }
    if (left > 0) {
        const Node *start = editor_index(editor, whole.start, cut.size, editor_int(editor, pieces));
        tile.windows[cut.loop] = (Window){start, left};
        tiling_cover(tiling, first + 1, tile, out);
    }
}
