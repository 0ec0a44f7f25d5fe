// Filling tiles in shared memory, and using them. The contracts are in tile.h.
#include "tile.h"

// Exercise 9.7: where an element of a tile is.
Address tile_address(Crew *crew, const SharedTile *tile, const Node *row, const Node *column) {
    (void)crew, (void)tile, (void)row, (void)column;
    TODO("9.7");
}

// Exercise 9.7: copy a tile together.
void tile_fill(Crew *crew, const Output *any, const SharedTile *tile) {
    (void)crew, (void)any, (void)tile;
    TODO("9.7");
}

// Exercise 9.8: a load that turns a corner.
void tile_visit(Crew *crew, Outputs outputs, const SharedTile *tile) {
    (void)crew, (void)outputs, (void)tile;
    TODO("9.8");
}

// Exercise 9.9: take a loop a piece at a time.
void tile_sweep(Crew *crew, Outputs outputs, Sweep *sweep) {
    (void)crew, (void)outputs, (void)sweep;
    TODO("9.9");
}
