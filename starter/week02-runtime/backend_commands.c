// The `render` command, and the stages of `show` from C down to assembly.
#include "backend.h"
#include "driver.h"
#include "runtime.h"

static const Verdict *render(Compilation *compilation, const void *context, Text *out) {
    (void)context;
    backend_render(compilation, out);
    return NULL;
}

static int command_render(const Language *language, Arguments arguments) {
    return driver_with_file(language, arguments, PURPOSE_TRANSLATE, render, NULL);
}

static void show_main(Compilation *compilation, Text *out) {
    backend_render_c(compilation, out);
    runtime_write_main(compilation->program, out);
}

// `last_flag` may be NULL.
static void show_clang(Compilation *compilation, const char *level, const char *last_flag,
                       Text *out) {
    const char *clang[] = {
        "clang", level, RUNTIME_THIS_PROCESSOR,     RUNTIME_EXACT_FLAGS,
        "-w",    "-S",  "-fno-discard-value-names", "-fno-asynchronous-unwind-tables",
        "-o",    "-",   RUNTIME_SOURCE_NAME,        last_flag,
        NULL};
    Text source = text_new(compilation->arena);
    backend_render_c(compilation, &source);
    const char *const *commands[] = {clang, NULL};
    const char *error = runtime_execute(source, commands, out);
    if (error) {
        fail("%s", error);
    }
}

static void show_llvm_plain(Compilation *compilation, Text *out) {
    show_clang(compilation, "-O0", "-emit-llvm", out);
}

static void show_llvm_optimised(Compilation *compilation, Text *out) {
    show_clang(compilation, "-O2", "-emit-llvm", out);
}

static void show_assembly_plain(Compilation *compilation, Text *out) {
    show_clang(compilation, "-O0", NULL, out);
}

static void show_assembly_optimised(Compilation *compilation, Text *out) {
    show_clang(compilation, "-O2", NULL, out);
}

static const View views[] = {
    {"c", "the kernel in C, as `render` prints it", backend_render_c},
    {"main", "the whole program that `run` builds", show_main},
    {"llvm-O0", "the kernel as clang's LLVM IR, unoptimised", show_llvm_plain},
    {"llvm-O2", "the same, optimised", show_llvm_optimised},
    {"asm-O0", "the kernel as assembly, unoptimised", show_assembly_plain},
    {"asm-O2", "the same, optimised", show_assembly_optimised},
};

void backend_add_commands(Language *language) {
    Command command = {"render", "[--target c] FILE", "print the program as a C function, `kernel`",
                       command_render};
    PUSH(language->arena, &language->commands, command);
    for (int i = 0; i < COUNT_OF(views); i++) {
        PUSH(language->arena, &language->views, views[i]);
    }
}
