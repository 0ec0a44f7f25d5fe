// Keeps a kernel's work inside the process that uirlab stops between samples.

#ifndef KERNELS_HARNESS_CONFINE_H
#define KERNELS_HARNESS_CONFINE_H

// From now on this process may make threads, which stop when it does, but no other process.
void confine_to_one_process(void);

#endif
