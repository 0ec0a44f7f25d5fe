// Building a kernel as a shared library, and calling it on the program's buffers.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "backend.h"
#include "counts.h"
#include "driver.h"
#include "library.h"
#include "safety.h"

enum { ALIGNMENT = 64 };

// `last_flag` may be NULL.
static const char *run_clang(Arena *arena, const char *folder, const char *last_flag) {
    const char *build[] = {"clang",
                           "-O2",
                           RUNTIME_THIS_PROCESSOR,
                           RUNTIME_EXACT_FLAGS,
                           "-shared",
                           "-fPIC",
                           RUNTIME_SOURCE_NAME,
                           "-o",
                           LIBRARY_NAME,
                           last_flag,
                           NULL};
    Text output = text_new(arena);
    ProcessResult result = process_run(build, folder, RUNTIME_LIMIT_MILLISECONDS, &output);
    return runtime_failure(build[0], result, output);
}

static const char *build_in(const char *folder, Text source, Library *library) {
    if (!folder_write(folder, RUNTIME_SOURCE_NAME, source)) {
        return text_format(source.arena, "cannot write in %s: %s", folder, strerror(errno));
    }
    bool has_threads = strstr(source.data, "#pragma omp") != NULL;
    const char *error = run_clang(source.arena, folder, has_threads ? "-fopenmp" : NULL);
    if (error && has_threads && !(error = run_clang(source.arena, folder, NULL))) {
        fputs("note: this clang has no OpenMP, so the kernel runs on one thread\n", stderr);
    }
    return error ? error
                 : library_open(source.arena, text_format(source.arena, "%s/" LIBRARY_NAME, folder),
                                library);
}

// Renders, builds and loads a checked program. It fails if any of that does, and leaves no file.
static Library build_library(Compilation *compilation) {
    Text source = text_new(compilation->arena);
    backend_render_c(compilation, &source);
    library_write_entry(compilation->program, &source);

    // A library that is loaded stays loaded when its file is removed.
    Library library = {0};
    interrupt_defer();
    const char *folder = folder_create(source.arena);
    if (!folder) {
        fail("cannot make a folder under TMPDIR: %s", strerror(errno));
    }
    const char *error = build_in(folder, source, &library);
    folder_remove(folder);
    interrupt_resume();
    if (error || !library.enter) {
        fail("%s", error ? error : "library_open succeeded, but did not set `enter`");
    }
    return library;
}

static void *new_array(Arena *arena, const Array *array) {
    char *room = NEW(arena, char, counts_bytes(array->dtype, array->count) + ALIGNMENT);
    void *start = room + ALIGNMENT - (uintptr_t)room % ALIGNMENT;
    if (array->contents && array->dtype != DTYPE_BOOL) {
        memcpy(start, array->contents, counts_bytes(array->dtype, array->count));
    }
    for (int64_t i = 0; array->contents && array->dtype == DTYPE_BOOL && i < array->count; i++) {
        ((bool *)start)[i] = array->contents[i];
    }
    return start;
}

static Contents contents_of(Arena *arena, const Array *array, void *start) {
    int32_t *elements = array->dtype == DTYPE_BOOL ? NEW(arena, int32_t, array->count) : start;
    for (int64_t i = 0; array->dtype == DTYPE_BOOL && i < array->count; i++) {
        elements[i] = ((const bool *)start)[i];
    }
    return (Contents){array->slot, array->dtype, array->count, elements};
}

static Results call_kernel(Compilation *compilation, int times) {
    Library library = build_library(compilation);
    Arena *arena = compilation->arena;
    ArrayList parameters = compilation->program->parameters;
    void **arrays = NEW(arena, void *, parameters.count);
    for (int i = 0; i < parameters.count; i++) {
        arrays[i] = new_array(arena, parameters.items[i]);
    }
    for (int turn = 0; turn < times; turn++) {
        library.enter(arrays);
    }
    library_close(&library);
    Contents *contents = NEW(arena, Contents, parameters.count);
    for (int i = 0; i < parameters.count; i++) {
        contents[i] = contents_of(arena, parameters.items[i], arrays[i]);
    }
    return (Results){contents[parameters.count - 1].elements, parameters.count - 1, contents};
}

Results library_evaluate(Compilation *compilation) {
    bool is_long = safety_demand(compilation->graph, compilation->root).steps >= RUNTIME_LONG_STEPS;
    return is_long || compilation->graph->contents.count > 0 ? call_kernel(compilation, 1)
                                                             : runtime_evaluate(compilation);
}

static const Verdict *repeat(Compilation *compilation, const void *times, Text *out) {
    (void)out;
    Results results = call_kernel(compilation, *(const int *)times);
    results_print(compilation->language, results, stdout);
    return results_judge(compilation, results);
}

static int command_repeat(const Language *language, Arguments arguments) {
    if (arguments.count == 0) {
        fail("usage: repeat TIMES FILE");
    }
    if (arguments.interpret) {
        fail("repeat calls a compiled kernel, so it cannot take --interpret");
    }
    int times = driver_read_count(arguments.words[0], "TIMES");
    Arguments rest = {.count = arguments.count - 1, .words = arguments.words + 1};
    return driver_with_file(language, rest, PURPOSE_RUN, repeat, &times);
}

void library_add_command(Language *language) {
    Command command = {"repeat", "TIMES FILE",
                       "like run, but call the kernel again and again on the same buffers",
                       command_repeat};
    PUSH(language->arena, &language->commands, command);
}
