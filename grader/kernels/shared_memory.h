// Memory that has a descriptor but no name, for sharing with one other process.

#ifndef KERNELS_SHARED_MEMORY_H
#define KERNELS_SHARED_MEMORY_H

#include <stddef.h>

// A descriptor of `bytes` zeros that cost nothing until touched; or -1, with errno set.
int shared_memory_new(size_t bytes);

// The most that it can give. `ulimit -f` counts it as a file, gaps and all.
size_t shared_memory_most_bytes(void);

#endif
