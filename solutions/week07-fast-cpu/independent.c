// Footprints, and when they stay apart. The contracts are in independent.h.
#include "independent.h"

#include <stdlib.h>

// Exercise 7.2: the elements that one turn can touch.
Footprint footprint_of(const Linear *rest, int64_t count, int64_t sweep) {
    bool is_far = llabs(rest->constant) > sweep;
    Linear near = {.constant = is_far ? 0 : rest->constant};
    int64_t period = is_far ? llabs(rest->constant) : 0;
    for (const Term *term = rest->terms; term < rest->terms + rest->count; term++) {
        if (llabs(term->factor) > sweep) {
            period = greatest_common_divisor(period, term->factor);
        } else {
            linear_add_term(&near, term->node, term->factor);
        }
    }
    Interval starts = linear_bounds(&near);
    return (Footprint){{starts.low, starts.high + count - 1}, period};
}

// Exercise 7.2: whether two turns can meet.
bool footprint_is_apart(Footprint footprint, int64_t step, int64_t turns) {
    int64_t width = footprint.near.high - footprint.near.low + 1;
    bool fits_period = footprint.period == 0 || step * (turns - 1) + width <= footprint.period;
    return width <= step && fits_period;
}
