// Transposing squares in registers. The contract is in stretch.h.
#include "registers.h"
#include "stream.h"
#include "stretch.h"
#include "vector.h"
#include "week07.h"

// Stretch 7.14: let the cost model plan for transposes.
bool transpose_is_written(void) {
    return false;
}

// Stretch 7.14: transpose a square at a time.
bool transpose_emit(Editor *editor, const Band *band, const Choice *choice, Block *out) {
    (void)editor, (void)band, (void)choice, (void)out;
    return false;
}
