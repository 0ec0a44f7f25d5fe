// Finding and reading a buffer's file. The contracts are in files.h.
#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "integers.h"

// Exercise 6.10: find a file without leaving the program's folder.
const char *files_resolve(Arena *arena, const char *folder, const char *url, const char **why) {
    char *top = NEW(arena, char, PATH_MAX), *path = NEW(arena, char, PATH_MAX);
    struct stat status;
    if (url[0] == '/') {
        *why = "the path must be relative to the program";
        return NULL;
    }
    if (!realpath(folder, top) || !realpath(text_format(arena, "%s/%s", top, url), path) ||
        stat(path, &status) != 0) {
        *why = strerror(errno);
        return NULL;
    }
    // Without the slash, a folder /a/data would let in /a/data2.
    const char *prefix = strcmp(top, "/") == 0 ? top : text_format(arena, "%s/", top);
    if (strncmp(path, prefix, strlen(prefix)) != 0 || !S_ISREG(status.st_mode)) {
        *why = S_ISREG(status.st_mode) ? "it is outside the program's folder"
                                       : "it is not a regular file";
        return NULL;
    }
    return path;
}

// Exercise 6.10: read elements.
bool files_read_elements(FILE *file, Dtype dtype, int64_t count, int32_t *elements) {
    int size = dtype == DTYPE_BOOL ? 1 : 4;
    for (int64_t i = 0; i < count; i++) {
        int64_t bits = 0;
        for (int byte = 0; byte < size; byte++) {
            bits |= (int64_t)(getc_unlocked(file) & 0xff) << (8 * byte);
        }
        elements[i] = dtype == DTYPE_BOOL ? bits != 0 : integer_wrap(bits);
    }
    return !feof(file) && !ferror(file);
}
