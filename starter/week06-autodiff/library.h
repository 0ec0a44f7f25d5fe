// The second runtime: build the kernel as a shared library and call it in this process. Nothing is
// printed or parsed, and the buffers stay where they are between calls, which is what a training
// loop needs. The price is that a kernel's crash is ours too.
#ifndef LIBRARY_H
#define LIBRARY_H

#include "runtime.h"

#define LIBRARY_NAME "kernel.so"

// `arrays` has a pointer for each of the kernel's parameters.
typedef void Entry(void **arrays);

typedef struct {
    void *handle; // from dlopen
    Entry *enter;
} Library;

// Adds the C that goes after the kernel: `void enter(void **arrays)`, which calls it. C cannot make
// a call whose number of arguments is known only at run time, so this gives all kernels one type.
void library_write_entry(const Program *program, Text *out);

// Loads the shared library at `path` and finds its `enter`. Returns NULL, or a copy of the
// loader's message. Several may be open at once, each with a `kernel` of its own.
const char *library_open(Arena *arena, const char *path, Library *library);

// Unloads a library that is open.
void library_close(Library *library);

// The language's `evaluate`. It uses a library if a buffer comes from a file, since a large one
// would be slow as C text, or if the program is long, since only a library is built for this
// processor and with threads. Otherwise it uses week 2's runtime.
Evaluator library_evaluate;

// Adds the `repeat` command, which calls a kernel many times on the same buffers.
void library_add_command(Language *language);

#endif
