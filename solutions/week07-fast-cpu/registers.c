// Sizing and filling register tiles. The contracts and some tools are in registers.h.
#include "registers.h"

#include <math.h>

#include "jam.h"

// Exercise 7.8: the registers that a tile occupies.
int registers_needed(Demands demands, TileShape shape) {
    int shared = shape.rows > 1 ? shape.vectors * demands.column_loads : 0;
    return shape.rows * shape.vectors * demands.totals + shared + 2;
}

// Exercise 7.8: what limits one turn.
double registers_cycles(Demands demands, TileShape shape) {
    int cells = shape.rows * shape.vectors;
    double loads = shape.vectors * demands.column_loads + shape.rows * demands.row_loads +
                   cells * demands.own_loads;
    double busy = fmax(cells * demands.ops / OPS_PER_CYCLE, loads / LOADS_PER_CYCLE);
    return cells == 0 ? 0 : fmax(busy, CYCLES_PER_ADD);
}

static double strip_cycles(Demands demands, TileShape shape, int all_vectors) {
    int whole_tiles = all_vectors / shape.vectors;
    return whole_tiles * registers_cycles(demands, shape) +
           registers_cycles(demands, (TileShape){shape.rows, all_vectors % shape.vectors});
}

// Exercise 7.8: the edges count too.
double registers_cover_cycles(Demands demands, TileShape shape, TileShape whole) {
    int whole_strips = whole.rows / shape.rows;
    TileShape edge = {whole.rows % shape.rows, shape.vectors};
    return whole_strips * strip_cycles(demands, shape, whole.vectors) +
           strip_cycles(demands, edge, whole.vectors);
}

static Window part_of(Editor *editor, Window whole, int first, int64_t most) {
    return (Window){editor_index(editor, whole.start, 1, editor_int(editor, first)),
                    (int32_t)smaller(most, whole.turns - first)};
}

// Exercise 7.9: one register tile.
void registers_fill(Editor *editor, const Band *band, int rows_loop, int lanes_loop, Tile tile,
                    Block *out) {
    int rows = rows_loop == NO_LOOP ? 1 : tile.windows[rows_loop].turns;
    Window columns = tile.windows[lanes_loop];
    LIST(Block) cells = {0};
    for (int row = 0; row < rows; row++) {
        Tile cell = tile;
        if (rows_loop != NO_LOOP) {
            cell.windows[rows_loop] = part_of(editor, tile.windows[rows_loop], row, 1);
        }
        for (int column = 0; column < columns.turns; column += editor->machine.lanes) {
            cell.windows[lanes_loop] = part_of(editor, columns, column, editor->machine.lanes);
            PUSH(editor->arena, &cells, registers_vector(editor, band, lanes_loop, cell));
        }
    }
    jam_blocks(editor, cells.items, cells.count, out);
}
