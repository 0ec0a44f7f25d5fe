// `uirlab launch`: runs a CUDA text on a file of words, for a compiler's `run --target cuda`.

#include "commands/commands.h"
#include "commands/options.h"
#include "gpu/cuda.h"
#include "support/files.h"

#include <stdio.h>

// The caller is waiting for its own program, and can stop it.
static const Limits generous = {.seconds = 86400, .memory = 4096 * MEBIBYTE, .output = MEBIBYTE};

static Result launch(GpuProgram *program, Toolchain *toolchain, GpuRun *run) {
    const char *why_not;
    g_autofree char *device = cuda_find_device(&why_not);
    Result result = device ? cuda_build_for_device(program, toolchain)
                           : result_new(STATUS_SKIPPED, "%s", why_not);
    if (result.status == STATUS_PASS) {
        result = cuda_run_on_device(program, run);
    }
    result = cuda_excuse_device(run->place, result);
    if (result.status != STATUS_SKIPPED) {
        fprintf(stderr, "adapter: %s\n", device);
        return result;
    }
    fprintf(stderr, "adapter: the CPU, since %s\n", result.summary);
    result_free(&result);
    cuda_build(toolchain, program, 1, BUILD_CUDA_FAST, 2);
    return program->result.status == STATUS_PASS ? cuda_emulate(program, run)
                                                 : result_copy(&program->result);
}

static int report(const char *path, const Result *result) {
    g_autofree char *message = result_message(result);
    g_autofree char *name = text_safe_line(path);
    fprintf(stderr, "%s: %s\n", name, message);
    return status_is_failure(result->status) ? EXIT_FAILED : EXIT_TROUBLE;
}

static int run_on_files(GpuProgram *program, char **paths, GError **error) {
    size_t bytes = plan_elements(&program->plan, ROLE_BUFFER) * sizeof(uint32_t), length;
    g_autofree char *input = NULL;
    if (!g_file_get_contents(paths[1], &input, &length, error) ||
        !(length == bytes || error_set(error, "%s has %zu bytes, but the plan's buffers take %zu",
                                       paths[1], length, bytes))) {
        return EXIT_TROUBLE;
    }
    Toolchain toolchain;
    RunPlace place = {0};
    GpuRun run = {&place, .limits = generous, .input = (const uint32_t *)(void *)input};
    Result result = toolchain_open(&toolchain);
    if (result.status == STATUS_PASS) {
        result = place_open(&place, &toolchain, NULL, NULL, true);
    }
    if (result.status == STATUS_PASS) {
        result = launch(program, &toolchain, &run);
    }
    int status = result.status == STATUS_PASS ? EXIT_PASSED : report(paths[0], &result);
    if (status == EXIT_PASSED && files_write(paths[2], (const char *)run.output, bytes, error)) {
        fprintf(stderr, "seconds: %.9f\n", run.seconds);
    }
    gpu_run_clear(&run);
    result_free(&result);
    place_close(&place);
    toolchain_close(&toolchain);
    return status;
}

static int act(char **paths, void *context, GError **error) {
    (void)context;
    g_autofree char *text = NULL;
    gsize length;
    if (!(g_strv_length(paths) == 3 || error_set(error, "name TEXT.cu INPUT OUTPUT")) ||
        !g_file_get_contents(paths[0], &text, &length, error)) {
        return EXIT_TROUBLE;
    }
    GpuProgram program;
    gpu_program_open(&program, GPU_CUDA, (Span){text, length}, 0);
    if (program.result.status == STATUS_PASS) {
        cuda_screen(&program);
    }
    int status = program.result.status == STATUS_PASS ? run_on_files(&program, paths, error)
                                                      : report(paths[0], &program.result);
    gpu_program_close(&program);
    return status;
}

int command_launch(char **arguments) {
    const Syntax syntax = {
        .operands = "TEXT.cu INPUT OUTPUT",
        .summary = "Runs a CUDA text's launch plan: on a GPU if there is one, or else on the CPU.\n"
                   "INPUT and OUTPUT hold a 32-bit word for each element of each buffer.",
        .notes = "Accesses are not checked; `uirlab gpu` does that.",
        .most_operands = 3,
    };
    return options_run(&syntax, arguments, act, NULL);
}
