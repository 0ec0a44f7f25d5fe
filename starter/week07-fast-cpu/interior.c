// Keeping a pad's checks out of a loop's interior. The contract is in stretch.h.
#include "schedule.h"
#include "stretch.h"

// Stretch 7.15: split off the edges.
bool interior_emit(Editor *editor, const Band *band, int loop, Block *out) {
    (void)editor, (void)band, (void)loop, (void)out;
    return false;
}
