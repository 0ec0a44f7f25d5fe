// Calling a kernel in this process. The contracts are in library.h.
#include "library.h"

#include <dlfcn.h>
#include <string.h>

// Exercise 6.12: one way in to any kernel.
void library_write_entry(const Program *program, Text *out) {
    (void)program, (void)out;
    TODO("6.12");
}

// Exercise 6.12: load a shared library.
const char *library_open(Arena *arena, const char *path, Library *library) {
    (void)arena, (void)path, (void)library;
    TODO("6.12");
}

// Exercise 6.12: unload it.
void library_close(Library *library) {
    (void)library;
    TODO("6.12");
}
