// Calling a kernel in this process. The contracts are in library.h.
#include "library.h"

#include <dlfcn.h>
#include <string.h>

// Exercise 6.12: one way in to any kernel.
void library_write_entry(const Program *program, Text *out) {
    text_print(out, "\nvoid enter(void **arrays) {\n    kernel(");
    for (int i = 0; i < program->parameters.count; i++) {
        text_print(out, "%sarrays[%d]", i > 0 ? ", " : "", i);
    }
    text_print(out, ");\n}\n");
}

// Exercise 6.12: load a shared library.
const char *library_open(Arena *arena, const char *path, Library *library) {
    library->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library->handle ? dlsym(library->handle, "enter") : NULL;
    if (!symbol) {
        const char *error = text_format(arena, "%s", dlerror());
        library_close(library);
        return error;
    }
    // ISO C has no cast from a data pointer to a function pointer. POSIX promises the same bits.
    memcpy(&library->enter, &symbol, sizeof symbol);
    return NULL;
}

// Exercise 6.12: unload it.
void library_close(Library *library) {
    if (library->handle) {
        dlclose(library->handle);
    }
    *library = (Library){0};
}
