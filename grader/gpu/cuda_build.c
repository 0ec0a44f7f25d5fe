// Builds many CUDA texts at once, each into a library of its own for the emulator to load.

#include "gpu/cuda.h"
#include "gpu/texts.h"
#include "support/parallel.h"

// C++ does not know host from device, so clang first reads each text as the CUDA that it is.
#define CHECK_AS_CUDA                                                                              \
    "clang -x cuda --cuda-device-only -nocudainc -nocudalib -nostdlibinc -std=c++17 -w "           \
    "-fsyntax-only"

enum { SHARED_LIMIT = 48 << 10, CHECKED_TOGETHER = 16 };

static const char provided[] =
    "^(uirlab_|__ubsan_handle_|__asan_(load|store|mem(cpy|set)|init|version|handle_no)|__stack_chk_"
    "|(floor|trunc|fma|sqrt)f$)";

typedef struct {
    Toolchain *toolchain;
    Build build;
    int parallelism;
    GPtrArray *programs;  // to be built
    GPtrArray *unchecked; // those that are not yet known to be CUDA
    Command *checker;     // takes many files; may be NULL
    Result emulator;
} Work;

static void fail(GpuProgram *program, Result result) {
    if (program->result.status == STATUS_PASS) {
        program->result = result;
    } else {
        result_free(&result);
    }
}

Result cuda_name_refusal(Result result, const char *compiler) {
    if (result.status == STATUS_BUILD_ERROR) {
        g_free(result.summary);
        result.summary = g_strconcat(compiler, " refused the rendered CUDA", NULL);
    }
    return result;
}

static void fail_by_clang(GpuProgram *program, Result result) {
    fail(program, cuda_name_refusal(result, "clang"));
}

// Any entry in the cache under this key means that the text was found to be CUDA.
static char *checked_key(const Work *work, const GpuProgram *program) {
    g_autofree char *recipe = g_strconcat(work->toolchain->identity, CHECK_AS_CUDA, NULL);
    return cache_key(recipe, program->source, strlen(program->source));
}

static void note_unless_checked(Work *work, GpuProgram *program) {
    g_autofree char *key = checked_key(work, program);
    g_autofree char *name = g_strconcat(program->stem, ".cu", NULL);
    g_autofree char *path = toolchain_path(work->toolchain, name);
    if (!toolchain_fetch(work->toolchain, key, path)) {
        fail(program,
             toolchain_write(work->toolchain, name, program->source, strlen(program->source)));
        g_ptr_array_add(work->unchecked, program);
    }
}

static Result check_files(const Work *work, const Command *checker, GpuProgram **programs,
                          size_t count) {
    g_autoptr(Command) command = checker ? command_copy(checker) : command_new(CHECK_AS_CUDA);
    for (size_t index = 0; index < count; index++) {
        command_add(command, "%s.cu", programs[index]->stem);
    }
    Result result = toolchain_run(work->toolchain, command, NULL);
    for (size_t index = 0; index < count && result.status == STATUS_PASS; index++) {
        g_autofree char *key = checked_key(work, programs[index]);
        g_autofree char *path = gpu_program_path(programs[index], work->toolchain, ".cu");
        cache_store(&work->toolchain->cache, key, path);
    }
    return result;
}

// As in compile.c, a batch can only succeed.
static void check_batch(size_t batch, void *context) {
    const Work *work = context;
    size_t first = batch * CHECKED_TOGETHER;
    size_t count = MIN(CHECKED_TOGETHER, work->unchecked->len - first);
    GpuProgram **programs = (GpuProgram **)work->unchecked->pdata + first;
    Result together =
        work->checker ? check_files(work, work->checker, programs, count) : (Result){0};
    for (size_t index = 0; index < count && together.status != STATUS_PASS; index++) {
        fail_by_clang(programs[index], check_files(work, NULL, &programs[index], 1));
    }
    result_free(&together);
}

static void check_as_cuda(Work *work) {
    g_autoptr(Command) clang = command_new(CHECK_AS_CUDA);
    g_autoptr(Command) checker = work->unchecked->len > 2 ? toolchain_inner_command(clang) : NULL;
    work->checker = checker;
    parallel_for((work->unchecked->len + CHECKED_TOGETHER - 1) / CHECKED_TOGETHER,
                 work->parallelism, check_batch, work);
}

static void note_undefined(GpuProgram *program, const char *name) {
    bool is_unchecked_copy =
        program->unit.build == BUILD_CUDA_FAST && g_str_has_prefix(name, "mem");
    if (!is_unchecked_copy && !g_regex_match_simple(provided, name, 0, 0)) {
        Result result = result_new(STATUS_BUILD_ERROR, "the CUDA needs what it does not define");
        result_came(&result, "%s", name);
        fail(program, result);
    }
}

// `offset` and `bytes` are in hex.
static void note_variable(GpuProgram *program, const char *symbol, const char *offset,
                          const char *bytes) {
    const char *scope = g_strrstr(symbol, "::"), *own = scope ? scope + 2 : symbol;
    g_autofree char *name = g_strndup(own, strcspn(own, "["));
    guint64 size = g_ascii_strtoull(bytes, NULL, 16);
    Result result = result_pass();
    if (!g_str_has_suffix(symbol, "[abi:shared]")) {
        result = result_new(STATUS_BUILD_ERROR, "the CUDA has a variable that all blocks share");
        result_expected(&result, "`const` on a table, or `__shared__` on a block's own memory");
        result_came(&result, "%s", name);
    } else if (size > SHARED_LIMIT) {
        result = result_new(STATUS_WRONG, "a kernel passes the limit of 48 KiB of shared memory");
        result_came(&result, "%" G_GUINT64_FORMAT " bytes in %s", size, name);
    } else {
        command_add(program->variables, "%s %s %s", name, offset, bytes);
    }
    fail(program, result);
}

// A line of nm's is "NAME TYPE [OFFSET [BYTES]]". Writable variables have a size, and type b or d.
static void inspect(size_t index, void *context) {
    const Work *work = context;
    GpuProgram *program = work->programs->pdata[index];
    if (program->result.status != STATUS_PASS) {
        return;
    }
    // Told its target, nm does not load the linker's plugins, which is nine tenths of its time.
    g_autoptr(Command) command = command_new("nm --target=default -P -C");
    g_ptr_array_add(command, g_strdup(program->unit.library));
    g_autofree char *listing = NULL;
    fail(program, toolchain_fault(toolchain_run(work->toolchain, command, &listing), "run nm"));
    g_autoptr(GRegex) line =
        g_regex_new("^(.+?) ([Ubd]) +(\\w*) ?(\\w*)$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    program->variables = command_new("");
    for (g_regex_match(line, listing, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        if (*parts[2] == 'U') {
            note_undefined(program, parts[1]);
        } else if (*parts[4]) {
            note_variable(program, parts[1], parts[3], parts[4]);
        }
    }
}

// Programs with the same source share the first one's library.
static void compile_and_link(const Work *work) {
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    for (guint index = 0; index < work->programs->len; index++) {
        GpuProgram *program = work->programs->pdata[index];
        if (program->result.status == STATUS_PASS &&
            !g_hash_table_contains(by_key, program->unit.key)) {
            g_hash_table_insert(by_key, program->unit.key, &program->unit);
            g_ptr_array_add(units, &program->unit);
        }
    }
    units_compile(work->toolchain, units, work->parallelism);
    for (guint index = 0; index < units->len; index++) {
        ((Unit *)units->pdata[index])->self_contained = false; // it has variables
    }
    units_link(work->toolchain, units, false, work->parallelism);
    for (guint index = 0; index < work->programs->len; index++) {
        GpuProgram *program = work->programs->pdata[index];
        const Unit *unit = g_hash_table_lookup(by_key, program->unit.key);
        if (unit) {
            fail_by_clang(program, result_copy(&unit->result));
            program->unit.library =
                unit == &program->unit ? unit->library : g_strdup(unit->library);
        }
    }
}

static void build_part(size_t part, void *context) {
    Work *work = context;
    if (part == 0) {
        work->emulator = texts_build_emulator(work->toolchain);
    } else {
        check_as_cuda(work);
        compile_and_link(work);
        parallel_for(work->programs->len, work->parallelism, inspect, work);
    }
}

static void add_program(Work *work, GpuProgram *program) {
    program->source = cuda_source(program, texts_prelude);
    size_t length = strlen(program->source);
    program->unit =
        (Unit){.text = {program->source, length},
               .build = work->build,
               .key = toolchain_key(work->toolchain, work->build, program->source, length),
               .symbol = "kernel",
               .result = result_pass(),
               .self_contained = true};
    note_unless_checked(work, program);
    g_ptr_array_add(work->programs, program);
}

void cuda_build(Toolchain *toolchain, GpuProgram *programs, size_t count, Build build,
                int parallelism) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new(), unchecked = g_ptr_array_new();
    Work work = {toolchain, build, parallelism, chosen, .unchecked = unchecked};
    for (GpuProgram *program = programs; program < programs + count; program++) {
        if (program->target == GPU_CUDA && program->result.status == STATUS_PASS) {
            add_program(&work, program);
        }
    }
    parallel_for(chosen->len > 0 ? 2 : 0, parallelism, build_part, &work);
    for (guint index = 0; index < chosen->len; index++) {
        fail(chosen->pdata[index], result_copy(&work.emulator));
    }
    result_free(&work.emulator);
}
