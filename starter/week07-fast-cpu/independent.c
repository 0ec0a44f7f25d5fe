// Footprints, and when they stay apart. The contracts are in independent.h.
#include "independent.h"

#include <stdlib.h>

// Exercise 7.2: the elements that one turn can touch.
Footprint footprint_of(const Linear *rest, int64_t count, int64_t sweep) {
    (void)rest, (void)count, (void)sweep;
    TODO("7.2");
}

// Exercise 7.2: whether two turns can meet.
bool footprint_is_apart(Footprint footprint, int64_t step, int64_t turns) {
    (void)footprint, (void)step, (void)turns;
    TODO("7.2");
}
