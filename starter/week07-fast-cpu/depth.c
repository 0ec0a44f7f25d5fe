// Blocking a long inner loop for the cache. The contract is in stretch.h.
#include "schedule.h"
#include "stretch.h"
#include "week07.h"

// Stretch 7.16: run a long loop a stretch at a time.
bool depth_emit(Editor *editor, const Band *band, const Choice *choice, Block *out) {
    (void)editor, (void)band, (void)choice, (void)out;
    return false;
}
