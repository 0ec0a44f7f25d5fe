// Stretch work: three more ways to run a band. Each either emits all of it and returns true, or
// emits nothing and returns false, and the band is then scheduled without it. Full marks need none
// of them.
#ifndef STRETCH_H
#define STRETCH_H

#include "cost.h"

// For a band with no inner loops, whose choice has a `turned_loop`. It goes a square at a time.
// Each load that reads neighbours along that loop, and not along the lanes, is read as whole
// vectors, transposed in registers by zips, and left in a private array for the body to read.
bool transpose_emit(Editor *editor, const Band *band, const Choice *choice, Block *out);

// Return true once transpose_emit works. Until then the cost model picks no `turned_loop`.
bool transpose_is_written(void);

// For a band whose loads are clamped along `loop`. It cuts that loop into two short edges and an
// interior, in which the bounds make the clamps and their masks fold away. The reference also does
// that to a long loop over rows, and then takes a few rows at a time, which share their loads.
bool interior_emit(Editor *editor, const Band *band, int loop, Block *out);

// For a band that packs, and whose body has one loop, so long that a panel four vectors wide would
// not fit in FAR_CACHE_BYTES. It runs the whole band for one stretch of that loop after another,
// and keeps the running totals in an array in between. Each total still takes its terms in order.
bool depth_emit(Editor *editor, const Band *band, const Choice *choice, Block *out);

#endif
