// Covering a band with tiles. The contract and the tools are in band.h.
#include "band.h"

// Exercise 7.4: split, reorder, and mind the tails.
void tiling_cover(const Tiling *tiling, int first, Tile tile, Block *out) {
    (void)tiling, (void)first, (void)tile, (void)out;
    TODO("7.4");
}
