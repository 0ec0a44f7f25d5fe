// Exercise 6.12: calling a kernel in this process.
#include <stdlib.h>
#include <string.h>

#include "library.h"
#include "typing.h"

Exercise test_6_12;

// Builds `kernel` as a shared library, with an entry unless `program` is NULL. Returns its path.
static const char *build(Arena *arena, const char *name, const char *kernel,
                         const Program *program) {
    Text source = text_new(arena), output = text_new(arena);
    text_append(&source, slice_of(kernel));
    if (program) {
        library_write_entry(program, &source);
    }
    const char *folder = getenv("TMPDIR");
    CHECK(folder && folder_write(folder, "test.c", source), "cannot write a file under TMPDIR");
    const char *command[] = {"clang", "-shared", "-fPIC", "test.c", "-o", name, NULL};
    ProcessResult result = process_run(command, folder, RUNTIME_LIMIT_MILLISECONDS, &output);
    CHECK(result.end == PROCESS_EXITED && result.code == 0, "clang could not build\n%s\n%s",
          source.data, output.data);
    return text_format(arena, "%s/%s", folder, name);
}

static Library open_library(Arena *arena, const char *path) {
    Library library = {0};
    const char *error = library_open(arena, path, &library);
    CHECK(!error, "library_open failed on a good library: %s", error);
    CHECK(library.handle && library.enter, "library_open must set both `handle` and `enter`");
    return library;
}

static const char counting_kernel[] =
    "#include <stdbool.h>\n#include <stdint.h>\n"
    "static int32_t calls;\n"
    "void kernel(float *a, bool *b, int32_t *c) { *c = (int32_t)*a + *b + ++calls; }\n";

static void check_call(Library library, int calls, const char *when) {
    int32_t result = 0;
    library.enter((void *[]){&(float){100}, &(bool){true}, &result});
    check_number(result, 101 + calls,
                 "a kernel that adds 100.0, true and how often it has been called, %s", when);
}

static void calls_kernels(void **state) {
    Graph *graph = fixture_new(*state, 6)->graph;
    Program *three = program_new(graph);
    program_array(three, STORAGE_BUFFER, DTYPE_F32, 1)->slot = 4;
    program_array(three, STORAGE_BUFFER, DTYPE_BOOL, 1)->slot = 7;
    program_array(three, STORAGE_RESULT, DTYPE_I32, 1)->slot = RESULT_SLOT;
    program_array(three, STORAGE_SCRATCH, DTYPE_I32, 1);
    const char *path = build(*state, "three.so", counting_kernel, three);

    Library other = open_library(
        *state, build(*state, "none.so", "void kernel(void) {}\n", program_new(graph)));
    other.enter(NULL);
    Library library = open_library(*state, path);
    check_call(library, 1, "while a library with another `kernel` is open");
    library_close(&other);
    check_call(library, 2, "on its second call");
    library_close(&library);

    library = open_library(*state, path);
    check_call(library, 1, "after it has been unloaded by library_close and loaded again");
    library_close(&library);
}

static void reports_what_the_loader_says(void **state) {
    Library library = {0};
    const char *missing =
        library_open(*state, text_format(*state, "%s/missing.so", getenv("TMPDIR")), &library);
    CHECK(missing && strstr(missing, "missing.so"),
          "library_open of a missing file must return the loader's message, which names the file");

    library = (Library){0};
    const char *error =
        library_open(*state, build(*state, "bare.so", "void kernel(void) {}\n", NULL), &library);
    CHECK(error && strstr(error, "enter"),
          "library_open of a library with no `enter` must return the loader's message");
    CHECK(strstr(missing, "missing.so"),
          "an earlier message has changed: copy it, since the loader uses its own again");
}

int test_6_12(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_kernels),
        cmocka_unit_test(reports_what_the_loader_says),
    };
    return RUN_TESTS(tests);
}
