// A band is loops that lie directly inside one another and whose turns are all independent. Its
// turns are the points of a box, and may be visited in any order: a tile at a time, for one.
#ifndef BAND_H
#define BAND_H

#include "copy.h"

enum { BAND_LIMIT = 8, NO_LOOP = -1 };

typedef struct {
    int count;
    const Statement *loops[BAND_LIMIT]; // outermost first
    Block body;                         // of the innermost
    Survey survey;                      // of the body
    Reach *varying;                     // by loop: reach_of_turn
    Reach *loaded;                      // all that the body loads
} Band;

// The longest band that starts at `loop`. Its count is 0 if that loop is not independent.
Band band_of(Editor *editor, const Statement *loop);

int32_t band_turns(const Band *band, int loop);

// The stride of one of the survey's accesses along one of the loops.
Stride band_stride(const Band *band, const Access *access, int loop);

// `body` inside the outermost `count` of the band's loops, with their old counters.
Block band_around(Editor *editor, const Band *band, int count, Block body);

// A box within a band: a window for each loop.
typedef struct {
    Window windows[BAND_LIMIT];
} Tile;

Tile band_whole(Editor *editor, const Band *band);

// A copy of the band that covers only `tile`. A loop whose window has one turn is gone from it.
Block band_copy(Editor *editor, const Band *band, Tile tile);

// Go through one of the band's loops `size` turns at a time.
typedef struct {
    int loop;
    int32_t size;
} Cut;

typedef struct Tiling Tiling;
struct Tiling {
    Editor *editor;
    const Band *band;
    int cut_count;
    Cut cuts[BAND_LIMIT];

    // Emits the work of one tile.
    void (*fill)(const Tiling *tiling, Tile tile, Block *out);
    const void *context; // for `fill`
};

void tiling_add_cut(Tiling *tiling, int loop, int64_t size);

// Emits what covers `tile`, using the cuts from number `first` on. Each cut makes a loop over the
// whole pieces that fit in its window, if any do, with the axis that tiling_axis gives. After that
// loop comes the shorter piece that is left, if any is. With no cuts left, it calls `fill`.
void tiling_cover(const Tiling *tiling, int first, Tile tile, Block *out);

// AXIS_PARALLEL for a loop that asked for threads, and otherwise AXIS_FREE.
int tiling_axis(const Tiling *tiling, Cut cut);

// Covers the whole band.
void tiling_emit(const Tiling *tiling, Block *out);

#endif
