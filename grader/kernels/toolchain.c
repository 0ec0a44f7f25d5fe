// Finds out what clang is and can do, and runs it and its tools within limits.

#include "kernels/toolchain.h"

#include "support/files.h"
#include "support/text.h"

#if defined(__aarch64__) || defined(__arm__)
#define NATIVE "-mcpu=native"
#else
#define NATIVE "-march=native"
#endif
#define EXACT NATIVE " -ffp-contract=off -fno-math-errno"

// harness.c has a handler for each check. Null and wild pointers are left to the guard pages:
// checks for them would nearly double the time to compile.
#define CHECKS                                                                                     \
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,float-cast-overflow,"         \
    "array-bounds,alignment,bool,vla-bound,unreachable,builtin "                                   \
    "-fno-sanitize-recover=all"

// Makes reading a local before it is set go wrong every time. Huge local arrays defeat it.
#define SCRIBBLE_ON_STACK "-ftrivial-auto-var-init=pattern"

// A call before each access, and nothing else of AddressSanitizer. Left to itself, a newer clang
// skips the accesses to a local array that it can prove to be in range.
#define HOOKS                                                                                      \
    "-fsanitize=address -fsanitize-address-outline-instrumentation "                               \
    "-mllvm -asan-opt=0 -mllvm -asan-stack=0 -mllvm -asan-globals=0 -mllvm "                       \
    "-asan-use-stack-safety=0"

// Nothing is vectorised, so that the counts are the same on every processor.
#define COUNT_STORES "-fno-vectorize -fno-slp-vectorize " HOOKS " -mllvm -asan-instrument-reads=0"

#define CUDA_AS_CXX EXACT " -std=c++17 -nostdlibinc -w -fno-exceptions -fvisibility=hidden"

enum { COMPLAINT_LINES = 9 };

static const char *const build_flags[BUILD_COUNT] = {
    [BUILD_CONTRACT] = "-O2 " EXACT,
    [BUILD_CHECKED] = "-O0 " EXACT " " CHECKS " " SCRIBBLE_ON_STACK,
    // With -O2 and checks of alignment, a large kernel takes seven times as long to compile.
    [BUILD_CHECKED_OPTIMISED] = "-O1 " EXACT " " CHECKS " -fno-sanitize=alignment",
    [BUILD_COUNTED] = "-O2 " EXACT " " COUNT_STORES,
    // Unoptimised, so that what is counted is the text, and not some version of clang's idea of it.
    [BUILD_CUDA_CHECKED] =
        "-O0 " CUDA_AS_CXX " -gline-tables-only -gdwarf-4 -fsanitize=return " CHECKS " " HOOKS
        " " SCRIBBLE_ON_STACK,
    // `maytrap` keeps clang 14 from miscompiling x < 0 ? -0.0f : x.
    [BUILD_CUDA_FAST] = "-O2 " CUDA_AS_CXX " -fno-strict-aliasing -ffp-exception-behavior=maytrap",
};

Command *command_new(const char *words) {
    Command *command = g_ptr_array_new_with_free_func(g_free);
    command_add(command, "%s", words);
    return command;
}

void command_add(Command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char **words = g_strsplit(text, " ", 0);
    for (char **word = words; *word; word++) {
        g_ptr_array_add(command, *word);
    }
}

Command *command_copy(const Command *command) {
    Command *copy = command_new("");
    for (guint index = 0; index < command->len; index++) {
        g_ptr_array_add(copy, g_strdup(command->pdata[index]));
    }
    return copy;
}

static Process run_in(const char *folder, Sandbox *sandbox, const Command *command) {
    g_autoptr(Command) words = command_copy(command);
    g_ptr_array_add(words, NULL);
    return process_run(&(ProcessSpec){
        .arguments = (const char *const *)words->pdata,
        .limits = {.seconds = 60, .memory = 2048 * MEBIBYTE, .output = 16 * MEBIBYTE},
        .folder = folder,
        .sandbox = sandbox,
    });
}

// From the line of the first error on, since warnings may come before it.
static char *first_complaints(const Output *said) {
    const char *start = strstr(said->bytes, "error:");
    start = start ? start : said->bytes;
    while (start > said->bytes && start[-1] != '\n') {
        start--;
    }
    const char *end = start;
    for (int lines = 0; *end && lines < COMPLAINT_LINES; end++) {
        lines += *end == '\n';
    }
    return text_excerpt(start, (size_t)(end - start));
}

static Result judge_tool(const Process *process, const char *tool) {
    if (process_succeeded(process)) {
        return result_pass();
    }
    if (process->end == PROCESS_NOT_STARTED) {
        return result_new(STATUS_GRADER_ERROR, "cannot run %s (%s); `make setup` installs it", tool,
                          g_strerror(process->code));
    }
    if (process->end != PROCESS_EXITED) {
        g_autofree char *subject = g_strdup_printf("building the kernel, %s", tool);
        return result_from_process(process, subject);
    }
    Result result = strstr(process->err.bytes, "No space left on device")
                        ? result_new(STATUS_GRADER_ERROR, "the disk is full")
                        : result_new(STATUS_BUILD_ERROR, "%s refused the rendered C", tool);
    g_autofree char *complaints = first_complaints(&process->err);
    result_detail(&result, "%s", complaints);
    return result;
}

Result toolchain_run(const Toolchain *toolchain, const Command *command, char **out) {
    Process process = run_in(toolchain->folder, toolchain->tool_sandbox, command);
    g_autofree char *tool = g_path_get_basename(command->pdata[0]);
    Result result = judge_tool(&process, tool);
    if (out) {
        *out = g_steal_pointer(&process.out.bytes);
    }
    process_free(&process);
    return result;
}

Result toolchain_fault(Result failure, const char *what) {
    if (!status_is_failure(failure.status)) {
        return failure;
    }
    Result fault = result_new(STATUS_GRADER_ERROR, "could not %s", what);
    g_autofree char *message = result_message(&failure);
    result_detail(&fault, "%s", message);
    result_free(&failure);
    return fault;
}

// Has clang print its version and what it would run. Its folder is part of that, so is fixed.
static Process ask_for_plan(const Command *clang) {
    g_autoptr(Command) command = command_copy(clang);
    command_add(command, "-### /dev/null -o output");
    return run_in("/", NULL, command);
}

static Command *without_files(char **words) {
    Command *command = command_new("");
    for (char **word = words; *word; word++) {
        if (word[1] && (g_str_equal(*word, "-o") || g_str_equal(*word, "-main-file-name"))) {
            word++;
        } else if (!g_str_equal(*word, "/dev/null") && !g_str_equal(*word, "-disable-free")) {
            g_ptr_array_add(command, g_strdup(*word));
        }
    }
    return command;
}

Command *toolchain_inner_command(const Command *clang) {
    Process plan = ask_for_plan(clang);
    const char *line = strstr(plan.err.bytes, "\n \"");
    g_auto(GStrv) words = NULL;
    bool clear = process_succeeded(&plan) && line && !strstr(line + 1, "\n \"") &&
                 g_shell_parse_argv(line, NULL, &words, NULL);
    process_free(&plan);
    return clear ? without_files(words) : NULL;
}

const char *toolchain_language(Build build) {
    return build == BUILD_CUDA_CHECKED || build == BUILD_CUDA_FAST ? "c++" : "c";
}

Command *toolchain_clang(const Toolchain *toolchain, Build build) {
    Command *command = command_new("clang");
    bool has_threads = toolchain->has_openmp && g_str_equal(toolchain_language(build), "c");
    command_add(command, "%s%s", build_flags[build], has_threads ? " -fopenmp" : "");
    return command;
}

char *toolchain_key(const Toolchain *toolchain, Build build, const void *bytes, size_t length) {
    g_autofree char *recipe =
        g_strdup_printf("%s %s %d", toolchain->identity, build_flags[build], toolchain->has_openmp);
    return cache_key(recipe, bytes, length);
}

char *toolchain_path(const Toolchain *toolchain, const char *name) {
    return g_build_filename(toolchain->folder, name, NULL);
}

Result toolchain_write(const Toolchain *toolchain, const char *name, const char *bytes,
                       size_t length) {
    g_autofree char *path = toolchain_path(toolchain, name);
    GError *error = NULL;
    if (!files_write(path, bytes, length, &error)) {
        return result_from_error(error);
    }
    sandbox_share(toolchain->tool_sandbox, path);
    return result_pass();
}

bool toolchain_fetch(const Toolchain *toolchain, const char *key, const char *path) {
    if (!cache_fetch(&toolchain->cache, key, path)) {
        return false;
    }
    sandbox_share(toolchain->tool_sandbox, path);
    return true;
}

// Only a yes is remembered, so that installing OpenMP takes effect at once.
static bool finds_openmp(Toolchain *toolchain) {
    static const char probe[] =
        "#include <omp.h>\nint main(void) { return !omp_get_max_threads(); }";
    g_autofree char *key = cache_key(toolchain->identity, probe, sizeof probe);
    g_autofree char *path = toolchain_path(toolchain, "probe.c");
    if (cache_fetch(&toolchain->cache, key, path)) {
        return true;
    }
    Result written = toolchain_write(toolchain, "probe.c", probe, strlen(probe));
    result_free(&written);
    g_autoptr(Command) command = command_new("clang -fopenmp probe.c -o probe");
    Process process = run_in(toolchain->folder, toolchain->tool_sandbox, command);
    bool found = process_succeeded(&process);
    process_free(&process);
    if (found) {
        cache_store(&toolchain->cache, key, path);
    }
    return found;
}

static bool open_sandboxes(Toolchain *toolchain, const Confinement *confinement, GError **error) {
    const char *const folders[] = {toolchain->folder, NULL};
    return sandbox_open(confinement, &(SandboxSpec){.writable = folders}, &toolchain->tool_sandbox,
                        error) &&
           sandbox_open(confinement, &(SandboxSpec){.readable = folders},
                        &toolchain->kernel_sandbox, error);
}

Result toolchain_open(Toolchain *toolchain) {
    return toolchain_open_confined(toolchain, NULL);
}

Result toolchain_open_confined(Toolchain *toolchain, const Confinement *confinement) {
    GError *error = NULL;
    *toolchain = (Toolchain){.folder = files_temporary_folder(&error)};
    cache_open(&toolchain->cache);
    if (!toolchain->folder || !open_sandboxes(toolchain, confinement, &error)) {
        return result_from_error(error);
    }
    g_autoptr(Command) command = command_new("clang " NATIVE " -c -x c");
    Process plan = ask_for_plan(command);
    Result result = toolchain_fault(judge_tool(&plan, "clang"), "run clang");
    // What was built unconfined may hold any file's contents, so is never taken for the same.
    toolchain->identity = cache_key(confinement_name(confinement), plan.err.bytes, plan.err.length);
    process_free(&plan);
    toolchain->has_openmp = result.status == STATUS_PASS && finds_openmp(toolchain);
    return result;
}

void toolchain_close(Toolchain *toolchain) {
    sandbox_free(toolchain->tool_sandbox);
    sandbox_free(toolchain->kernel_sandbox);
    if (toolchain->folder) {
        files_remove(toolchain->folder);
    }
    cache_close(&toolchain->cache, CACHE_BYTES);
    g_free(toolchain->folder);
    g_free(toolchain->identity);
}
