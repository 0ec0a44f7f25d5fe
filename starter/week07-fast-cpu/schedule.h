// Scheduling: each band is handed to the transformation that the cost model chose for it. Some of
// those finish the job. Others only cut the band into simpler ones, which come back here.
#ifndef SCHEDULE_H
#define SCHEDULE_H

#include "cost.h"

// What may still be done to a block. Each cutting step allows less to its parts, so it all ends.
typedef enum { MAY_TILE, MAY_SPLIT, MAY_PACK, MAY_DEEPEN } Freedom;

// Emits the fast form of `block`. Its loops whose turns may run in any order are AXIS_FREE.
void schedule_block(Editor *editor, Block block, Freedom freedom, Block *out);

// The two passes, for the C target only. The first tidies the nests and fuses them by rows. The
// second schedules each kernel, looking at nothing outside it: week 10 shares one among many calls.
const Verdict *schedule_prepare(Compilation *compilation);
const Verdict *schedule_pass(Compilation *compilation);

#endif
