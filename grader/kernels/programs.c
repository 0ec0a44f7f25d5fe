// Writes out the harness and builds it; writes out a replay for the student to build.

#include "kernels/programs.h"

#include "support/files.h"

enum { USUAL_ARITY = 64, ARITY_STEP = 1024, LARGEST_REPLAY = CACHE_BYTES / 8 };

// kernels.mk makes these lists of bytes.
static const char harness_c[] = {
#include "grader/kernels/harness/harness.c.inc"
};
static const char confine_c[] = {
#include "grader/kernels/harness/confine.c.inc"
};
static const char confine_h[] = {
#include "grader/kernels/harness/confine.h.inc"
};
static const char counters_c[] = {
#include "grader/kernels/harness/counters.c.inc"
};
static const char counters_h[] = {
#include "grader/kernels/harness/counters.h.inc"
};
static const char protocol_h[] = {
#include "grader/kernels/harness/protocol.h.inc"
};
static const char undefined_h[] = {
#include "grader/kernels/harness/undefined.h.inc"
};
static const char replay_c[] = {
#include "grader/kernels/harness/replay.c.inc"
};

// clang 14 keeps values in AVX-512's upper 16 registers across the call that finds a _Thread_local
// variable, and glibc's own AVX-512 routines, which that call may use, overwrite them.
#define SPARE_UPPER_REGISTERS "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX512F,-AVX512VL"

// Makes glibc fill what malloc returns, so that reading it before writing it goes wrong.
#define SCRIBBLE_ON_HEAP "MALLOC_PERTURB_=190"

char *programs_environment(int threads, bool for_timing) {
    return g_strdup_printf(
        SPARE_UPPER_REGISTERS " KMP_WARNINGS=0 OMP_NUM_THREADS=%d OMP_THREAD_LIMIT=%d%s", threads,
        threads, for_timing ? "" : " OMP_WAIT_POLICY=passive " SCRIBBLE_ON_HEAP);
}

static char *key_of_files(const char *recipe, const File *files, size_t count) {
    char *key = g_strdup(recipe);
    for (size_t index = 0; index < count; index++) {
        g_autofree char *so_far = key;
        key = cache_key(so_far, files[index].text.start, files[index].text.length);
    }
    return key;
}

static bool write_files(const char *folder, const File *files, size_t count, GError **error) {
    for (size_t index = 0; index < count; index++) {
        g_autofree char *path = g_build_filename(folder, files[index].name, NULL);
        if (!files_write(path, files[index].text.start, files[index].text.length, error)) {
            return false;
        }
    }
    return true;
}

// The first part of a signature.h: see the example in harness/.
static GString *describe_call(size_t arity) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "#define ARITY %zu\n#define PARAMETERS void *", arity);
    for (size_t index = 1; index < arity; index++) {
        g_string_append(text, ", void *");
    }
    g_string_append(text, "\n#define ARGUMENTS(p) (p)[0]");
    for (size_t index = 1; index < arity; index++) {
        g_string_append_printf(text, ", (p)[%zu]", index);
    }
    return g_string_append_c(text, '\n');
}

static Result compile_harness(const Toolchain *toolchain, const File *files, size_t count,
                              const char *words) {
    for (const File *file = files; file < files + count; file++) {
        Result written =
            toolchain_write(toolchain, file->name, file->text.start, file->text.length);
        if (written.status != STATUS_PASS) {
            return written;
        }
    }
    g_autoptr(Command) command = command_new(words);
    return toolchain_fault(toolchain_run(toolchain, command, NULL), "build the kernels' harness");
}

Result programs_build(Toolchain *toolchain, const char *name, const char *words, const File *files,
                      size_t count) {
    g_autofree char *recipe = g_strconcat(toolchain->identity, words, NULL);
    g_autofree char *key = key_of_files(recipe, files, count);
    g_autofree char *path = toolchain_path(toolchain, name);
    if (toolchain_fetch(toolchain, key, path)) {
        return result_pass();
    }
    Result result = compile_harness(toolchain, files, count, words);
    if (result.status == STATUS_PASS) {
        cache_store(&toolchain->cache, key, path);
    }
    return result;
}

Result programs_build_harness(Toolchain *toolchain, size_t most_arrays) {
    static const char words[] =
        "clang harness.c confine.c counters.c -rdynamic -pthread -ldl -o " HARNESS_NAME;
    // Few arities, so that few harnesses are ever built; and always a spare null pointer.
    size_t arity =
        most_arrays < USUAL_ARITY ? USUAL_ARITY : (most_arrays / ARITY_STEP + 1) * ARITY_STEP;
    g_autoptr(GString) signature = describe_call(arity);
    const File files[] = {
        {"harness.c", {harness_c, sizeof harness_c}},
        {"confine.c", {confine_c, sizeof confine_c}},
        {"confine.h", {confine_h, sizeof confine_h}},
        {"counters.c", {counters_c, sizeof counters_c}},
        {"counters.h", {counters_h, sizeof counters_h}},
        {"undefined.h", {undefined_h, sizeof undefined_h}},
        {"protocol.h", {protocol_h, sizeof protocol_h}},
        {"signature.h", {signature->str, signature->len}},
    };
    return programs_build(toolchain, HARNESS_NAME, words, files, G_N_ELEMENTS(files));
}

static GString *describe_replay(const Replay *replay) {
    static const char *const dtypes[] = {
        [DTYPE_I32] = "I32", [DTYPE_F32] = "F32", [DTYPE_BOOL] = "BOOL"};
    GString *text = describe_call(replay->session->signature->array_count + 1);
    g_string_append_printf(text, "#define CALLS %zu\n#define ARRAYS", replay->call_count);
    for (size_t index = 0; index < replay->session->signature->array_count; index++) {
        const Array *array = &replay->session->signature->arrays[index];
        g_autofree char *name = bits_array_name(array);
        g_string_append_printf(text, " {\"%s\", %s, %zu},", name, dtypes[array->dtype],
                               array->count);
    }
    return g_string_append_c(text, '\n');
}

// Returns the folder, or NULL.
static char *save_replay(Cache *cache, const Replay *replay, const char *script) {
    size_t trial_bytes = 2 * answer_element_count(replay->session->signature) * sizeof(uint32_t);
    if (trial_bytes * replay->call_count > LARGEST_REPLAY) {
        return NULL;
    }
    g_autoptr(GString) calls = g_string_new(NULL);
    for (size_t call = 0; call < replay->call_count; call++) {
        g_string_append_len(calls, (const char *)replay->trials[call], (gssize)trial_bytes);
    }
    g_autoptr(GString) signature = describe_replay(replay);
    const File files[] = {
        {"kernel.c", replay->unit->text},
        {"main.c", {replay_c, sizeof replay_c}},
        {"signature.h", {signature->str, signature->len}},
        {"calls.bin", {calls->str, calls->len}},
        {"replay.sh", {script, strlen(script)}},
    };
    g_autofree char *key = key_of_files("replay", files, G_N_ELEMENTS(files));
    g_autofree char *folder = cache_make_folder(cache, key);
    bool saved = folder && write_files(folder, files, G_N_ELEMENTS(files), NULL);
    return saved ? g_steal_pointer(&folder) : NULL;
}

// The flags are too long to paste, so they go in a script.
static char *replay_script(const Toolchain *toolchain, const Replay *replay) {
    g_autoptr(Command) command = toolchain_clang(toolchain, replay->unit->build);
    if (replay->unit->build != BUILD_CONTRACT) {
        command_add(command, "-fsanitize-trap=undefined");
    }
    if (replay->strayed) {
        command_add(command, "-fsanitize=address");
    }
    command_add(command, "-g kernel.c main.c -lm -o replay");
    g_ptr_array_add(command, NULL);
    g_autofree char *clang = text_shell_command((const char *const *)command->pdata);
    g_autofree char *environment =
        programs_environment(replay->session->threads, replay->session->for_timing);
    return g_strdup_printf("# Builds kernel.c as the grader did, and runs it on the same inputs.\n"
                           "# Arguments go in front of the program: try `gdb -ex run`.\n"
                           "ulimit -s %d\nexport %s\n"
                           "set -ex\ncd \"$(dirname \"$0\")\"\n%s\n\"$@\" ./replay\n",
                           HARNESS_STACK_BYTES / 1024, environment, clang);
}

void programs_offer_replay(Toolchain *toolchain, const Replay *replay, Result *result) {
    g_autofree char *script = replay_script(toolchain, replay);
    g_autofree char *folder = save_replay(&toolchain->cache, replay, script);
    if (!folder) {
        return;
    }
    g_autofree char *path = g_build_filename(folder, "replay.sh", NULL);
    g_autofree char *word = text_shell_word(path);
    result_detail(result, "%s%sto run this kernel on these inputs: sh %s",
                  result->detail ? result->detail : "", result->detail ? "\n" : "", word);
}
