// Linux has a call for this, which unlike shm_open is not held to the small /dev/shm of containers.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "kernels/shared_memory.h"

#include <errno.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

size_t shared_memory_most_bytes(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

int shared_memory_new(size_t bytes) {
    if (bytes > shared_memory_most_bytes()) { // trying would kill us
        errno = EFBIG;
        return -1;
    }
    int descriptor = memfd_create("arena", MFD_CLOEXEC);
    if (descriptor >= 0 && ftruncate(descriptor, (off_t)bytes) != 0) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}
