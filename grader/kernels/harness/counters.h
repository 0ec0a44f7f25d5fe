// Counts what a kernel's counted build does. That build runs on one thread.

#ifndef KERNELS_HARNESS_COUNTERS_H
#define KERNELS_HARNESS_COUNTERS_H

#include "protocol.h"

#include <stddef.h>

// Starts from zero. The stack counts from `argument_bytes` below the caller's frame.
void counters_start(size_t argument_bytes);

HarnessCounts counters_read(void);

#endif
