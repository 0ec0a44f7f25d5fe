// Register tiles: how many vectors of how many rows to work on at once.
#ifndef REGISTERS_H
#define REGISTERS_H

#include "cost.h"

// What one turn of the innermost loop needs, for one vector of one row.
typedef struct {
    int totals;       // running totals, which stay in registers
    int column_loads; // that all rows share
    int row_loads;    // that all of a row's vectors share
    int own_loads;    // that nothing shares
    double ops;
} Demands;

typedef struct {
    int rows, vectors;
} TileShape;

// The registers that a tile occupies: its totals, and two for values on their way. With more than
// one row, each vector's column loads stay in registers too.
int registers_needed(Demands demands, TileShape shape);

enum { OPS_PER_CYCLE = 4, LOADS_PER_CYCLE = 2, CYCLES_PER_ADD = 4 };

// The cycles that one turn of the innermost loop takes for a whole tile. It is the largest of
// three: for its ops, for its loads, and the wait for the last turn's additions. 0 if it is empty.
double registers_cycles(Demands demands, TileShape shape);

// The same for `whole`, which is covered by tiles of `shape` and by smaller ones at its two edges.
double registers_cover_cycles(Demands demands, TileShape shape, TileShape whole);

typedef struct {
    int rows_loop; // or NO_LOOP
    TileShape shape;
} RegisterTile;

// The best for a band whose lanes come from `lanes_loop`. `is_packed` may be NULL.
RegisterTile registers_choose(Editor *editor, const Band *band, int lanes_loop,
                              const bool *is_packed);

// Emits the band, as register tiles if it has inner loops and as single vectors if not.
void registers_emit(Editor *editor, const Band *band, int lanes_loop, Block *out);

// Emits one tile. Each of its rows (the turns of `rows_loop`, if there is one) is cut along
// `lanes_loop` into vectors of the machine's lanes, of which the last may be short, and all of
// these are jammed, row by row. The tile has one turn of every other loop.
void registers_fill(Editor *editor, const Band *band, int rows_loop, int lanes_loop, Tile tile,
                    Block *out);

// The code for `tile`, which is one vector: vector_lower's, or scalar code if it has one turn.
Block registers_vector(Editor *editor, const Band *band, int lanes_loop, Tile tile);

#endif
