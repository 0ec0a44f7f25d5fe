// Ways out of the compiler that say nothing about the program being compiled.
#include "fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAULT);
}

void fail_todo(const char *exercise, const char *function, const char *file) {
    const char *slash = strrchr(file, '/');
    fprintf(stderr, "todo: exercise %s (%s in %s) is not written yet\n", exercise, function,
            slash ? slash + 1 : file);
    exit(EXIT_TODO);
}
