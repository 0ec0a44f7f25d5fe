// The roofline picture: each kernel's speed, against the most that its use of memory allows.

#ifndef BENCH_ROOFLINE_H
#define BENCH_ROOFLINE_H

#include "bench/machine.h"
#include "bench/rates.h"

// The text of an SVG file, to be freed with g_free. `rates` is an array of Rate. A kernel with no
// float operations has no place on the axes, and is only listed.
char *roofline_draw(const GArray *rates, const Machine *machine);

#endif
