// Finding and reading a buffer's file. The contracts are in files.h.
#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "integers.h"

// Exercise 6.10: find a file without leaving the program's folder.
const char *files_resolve(Arena *arena, const char *folder, const char *url, const char **why) {
    (void)arena, (void)folder, (void)url, (void)why;
    TODO("6.10");
}

// Exercise 6.10: read elements.
bool files_read_elements(FILE *file, Dtype dtype, int64_t count, int32_t *elements) {
    (void)file, (void)dtype, (void)count, (void)elements;
    TODO("6.10");
}
