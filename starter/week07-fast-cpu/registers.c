// Sizing and filling register tiles. The contracts and some tools are in registers.h.
#include "registers.h"

#include <math.h>

#include "jam.h"

// Exercise 7.8: the registers that a tile occupies.
int registers_needed(Demands demands, TileShape shape) {
    (void)demands, (void)shape;
    TODO("7.8");
}

// Exercise 7.8: what limits one turn.
double registers_cycles(Demands demands, TileShape shape) {
    (void)demands, (void)shape;
    TODO("7.8");
}

// Exercise 7.8: the edges count too.
double registers_cover_cycles(Demands demands, TileShape shape, TileShape whole) {
    (void)demands, (void)shape, (void)whole;
    TODO("7.8");
}

// Exercise 7.9: one register tile.
void registers_fill(Editor *editor, const Band *band, int rows_loop, int lanes_loop, Tile tile,
                    Block *out) {
    (void)editor, (void)band, (void)rows_loop, (void)lanes_loop, (void)tile, (void)out;
    TODO("7.9");
}
