// Tiles. A block computes a rectangle of outputs. Its threads copy what the rectangle needs from
// global into shared memory, together and in the order that suits global memory, and then each
// reads its own part in any order.
#ifndef TILE_H
#define TILE_H

#include "crew.h"

// Some axes, taken as one and cut into pieces.
typedef struct {
    SideName name;
    Axes axes;
    int64_t extent;    // of all the axes together
    int threads, each; // along it: the threads of a block, and the outputs of a thread
    int width;         // of a piece: a power of two, and less than threads * each only if it is
                       // the only piece
    const Node *start; // the place at which the current piece starts
} Side;

// `threads` and `each` are powers of two.
Side side_new(SideName name, Axes axes, int threads, int each);
int64_t side_pieces(const Side *side);

// Whether the current piece has a `place`, counted from its start. The last piece may be short.
// Where there are several pieces, the answer for a place from `width` up may be either.
const Node *side_has(Crew *crew, const Side *side, const Node *place);

// Puts `output` at a place that the current piece has: notes that place, and sets the side's axes.
void side_enter(Crew *crew, Output *output, const Side *side, const Node *place);

// The elements that one load reads, for the current pieces of two sides. Row r of the tile is for
// place r of `down`, and starts r * pitch elements into `shared`.
typedef struct {
    const Statement *load;
    const Side *down, *across;
    bool runs_down; // neighbours in global memory are one above the other
    int pitch;
    Array *shared;
} SharedTile;

typedef LIST(SharedTile *) SharedTiles;

// An innermost nest of fixed loops, which is taken a piece at a time. Its tiles go down `depth`.
typedef struct {
    const Statement *loop; // the outermost
    Side depth;
    Block body;
    SharedTiles tiles;
} Sweep;

// Each of a job's axes is in one of the three sides. A block has one place of the batch. Thread t
// is at row t div columns.threads, and column t mod columns.threads.
typedef struct Blocking {
    Side batch, rows, columns;
    SharedTiles tiles; // all, the sweeps' too; the rest go down the rows and across the columns
    LIST(Sweep *) sweeps;
    int64_t shared_bytes;
} Blocking;

// These give NULL if the statement has none, or `blocking` is NULL.
const SharedTile *blocking_find_tile(const Blocking *blocking, const Statement *load);
Sweep *blocking_find_sweep(const Blocking *blocking, const Statement *loop);

// A thread's outputs, row by row, for the current pieces. Along each side they lie `threads` apart,
// so that neighbouring threads have neighbouring outputs. One that a short piece lacks is not
// inside, and takes the piece's last place. Each has entered all three sides.
Outputs blocking_outputs(Crew *crew, const Blocking *blocking);

Address tile_address(Crew *crew, const SharedTile *tile, const Node *row, const Node *column);

// Emits the copy of a tile into shared memory, with no barrier. In round n, thread t copies element
// n * threads + t, counted down the columns if the tile `runs_down` and otherwise along the rows.
// Places that a piece lacks are left alone. `any` is one of the thread's outputs, and supplies the
// variables that the whole block agrees on.
void tile_fill(Crew *crew, const Output *any, const SharedTile *tile);

// Emits the load of a tile that is in no sweep, by way of shared memory. The tile is free to be
// filled again afterwards.
void tile_visit(Crew *crew, Outputs outputs, const SharedTile *tile);

// Emits a sweep: for each piece of its depth, fills the tiles and runs the body at each place that
// the piece has, in order.
void tile_sweep(Crew *crew, Outputs outputs, Sweep *sweep);

#endif
