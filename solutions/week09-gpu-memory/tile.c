// Filling tiles in shared memory, and using them. The contracts are in tile.h.
#include "tile.h"

// Exercise 9.7: where an element of a tile is.
Address tile_address(Crew *crew, const SharedTile *tile, const Node *row, const Node *column) {
    return (Address){tile->shared, crew_add(crew, crew_times(crew, row, tile->pitch), column)};
}

// Exercise 9.7: copy a tile together.
void tile_fill(Crew *crew, const Output *any, const SharedTile *tile) {
    int size = tile->down->width * tile->across->width;
    int run = tile->runs_down ? tile->down->width : tile->across->width;
    const Node *round = crew_open_loop(crew, crew_int(crew, pieces_in(size, crew->threads)));
    const Node *element = crew_add(crew, crew_times(crew, round, crew->threads), crew->thread);
    const Node *fast = crew_mod(crew, element, run), *slow = crew_div(crew, element, run);
    const Node *row = tile->runs_down ? fast : slow, *column = tile->runs_down ? slow : fast;

    const Node *exists =
        crew_both(crew, side_has(crew, tile->down, row), side_has(crew, tile->across, column));
    crew_open_if(crew, crew_both(crew, crew_below(crew, element, size), exists));
    Output copier = output_like(crew, any);
    side_enter(crew, &copier, tile->down, row);
    side_enter(crew, &copier, tile->across, column);
    Address from = copy_address(&copier.copy, tile->load->from);
    crew_write(crew, tile_address(crew, tile, row, column),
               crew_read(crew, from, tile->load->variable));
    crew_close(crew);
    crew_close(crew);
}

// Exercise 9.8: a load that turns a corner.
void tile_visit(Crew *crew, Outputs outputs, const SharedTile *tile) {
    tile_fill(crew, &outputs.items[0], tile);
    crew_barrier(crew); // filled
    crew_copy_load(crew, outputs, tile->load);
    crew_barrier(crew); // read
}

// Exercise 9.9: take a loop a piece at a time.
void tile_sweep(Crew *crew, Outputs outputs, Sweep *sweep) {
    Side *depth = &sweep->depth;
    const Node *piece = crew_open_loop(crew, crew_int(crew, side_pieces(depth)));
    depth->start = crew_times(crew, piece, depth->width);
    for (int i = 0; i < sweep->tiles.count; i++) {
        tile_fill(crew, &outputs.items[0], sweep->tiles.items[i]);
    }
    crew_barrier(crew); // all are filled

    const Node *left =
        crew_add(crew, crew_times(crew, depth->start, -1), crew_int(crew, depth->extent));
    const Node *place = crew_open_loop(crew, crew_min(crew, left, crew_int(crew, depth->width)));
    for (int i = 0; i < outputs.count; i++) {
        side_enter(crew, &outputs.items[i], depth, place);
    }
    crew_copy(crew, outputs, sweep->body);
    crew_close(crew);
    crew_barrier(crew); // all are used up
    crew_close(crew);
}
