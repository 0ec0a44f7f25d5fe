// What CUDA and WGSL have in common: a plan, comments, and files of words in and out.

#include "gpu/program.h"

#include "kernels/source.h"
#include "support/files.h"

#include <fcntl.h>
#include <stdio.h>

// The emulator keeps three words beside each element, and a driver keeps copies.
enum { BYTES_AN_ELEMENT = 24 };

// Lines and columns stay as they were. Only WGSL's block comments nest.
static void blank_comments(char *code, bool nests) {
    int depth = 0;
    while (*code) {
        size_t length = 1;
        if (depth == 0 && code[0] == '/' && code[1] == '/') {
            length = strcspn(code, "\r\n");
        } else if (code[0] == '/' && code[1] == '*' && (depth == 0 || nests)) {
            depth++;
            length = 2;
        } else if (code[0] == '*' && code[1] == '/' && depth > 0) {
            depth--;
            length = 2;
        } else if (depth == 0 || *code == '\n') {
            code++;
            continue;
        }
        code = (char *)memset(code, ' ', length) + length;
    }
}

void gpu_program_open(GpuProgram *program, GpuTarget target, Span text, size_t number) {
    text_skip_byte_order_mark(&text);
    *program = (GpuProgram){.target = target,
                            .text = text,
                            .code = g_strndup(text.start, text.length),
                            .stem = g_strdup_printf("program%zu", number)};
    bool has_nul = strlen(program->code) < text.length;
    blank_comments(program->code, target == GPU_WGSL);
    program->result = plan_read(&program->plan, text, target);
    if (has_nul || !g_utf8_validate(program->code, -1, NULL)) {
        result_free(&program->result);
        program->result = result_new(STATUS_BUILD_ERROR, "the text is not UTF-8, or holds a NUL");
    }
}

void gpu_program_close(GpuProgram *program) {
    char *texts[] = {program->code, program->stem, program->source, program->unit.key,
                     program->unit.library};
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++) {
        g_free(texts[index]);
    }
    plan_free(&program->plan);
    result_free(&program->result);
    result_free(&program->unit.result);
    g_clear_pointer(&program->variables, g_ptr_array_unref);
}

char *gpu_program_path(const GpuProgram *program, const Toolchain *toolchain, const char *ending) {
    g_autofree char *name = g_strconcat(program->stem, ending, NULL);
    return toolchain_path(toolchain, name);
}

Result place_open(RunPlace *place, const Toolchain *toolchain, const Confinement *confinement,
                  const char *reference, bool needs_device) {
    g_autoptr(GError) error = NULL;
    *place = (RunPlace){.toolchain = toolchain,
                        .outputs = files_temporary_folder(&error),
                        .reference = reference ? files_absolute(reference) : NULL};
    if (!error && confinement && reference && (place->tools = files_temporary_folder(&error))) {
        g_free(place->reference);
        place->reference = g_build_filename(place->tools, "uirc", NULL);
        files_copy(reference, place->reference, &error);
    }
    const SandboxSpec spec = {.readable =
                                  (const char *const[]){toolchain->folder, place->tools, NULL},
                              .writable = (const char *const[]){place->outputs, NULL},
                              .gpu = needs_device};
    return !error && sandbox_open(confinement, &spec, &place->sandbox, &error)
               ? result_pass()
               : result_new(STATUS_GRADER_ERROR, "%s", error->message);
}

void place_close(RunPlace *place) {
    sandbox_free(place->sandbox);
    char *folders[] = {place->outputs, place->tools};
    for (size_t index = 0; index < G_N_ELEMENTS(folders); index++) {
        if (folders[index]) {
            files_remove(folders[index]);
        }
        g_free(folders[index]);
    }
    g_free(place->reference);
}

// The file is the program's own work, so it could be a link or a pipe.
static Result read_output(GpuRun *run, const char *path, size_t count) {
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    run->output = g_new(uint32_t, count + 1);
    bool is_whole = file && fread(run->output, sizeof(uint32_t), count + 1, file) == count;
    if (file) {
        fclose(file);
    }
    return is_whole ? result_pass() : result_new(STATUS_CRASH, "the run left no whole output");
}

Result gpu_program_run(const GpuProgram *program, GpuRun *run, size_t count, const Command *before,
                       const Command *after, Process *process) {
    *process = (Process){0};
    const Toolchain *toolchain = run->place->toolchain;
    g_autofree char *name = g_strconcat(program->stem, ".words", NULL);
    g_autofree char *input = toolchain_path(toolchain, name);
    g_autofree char *output = g_build_filename(run->place->outputs, name, NULL);
    Result result =
        toolchain_write(toolchain, name, (const char *)run->input, count * sizeof(uint32_t));
    if (result.status != STATUS_PASS) {
        return result;
    }
    g_autoptr(Command) command = command_copy(before);
    g_ptr_array_add(command, g_strdup(input));
    g_ptr_array_add(command, g_strdup(output));
    if (after) {
        g_ptr_array_extend_and_steal(command, command_copy(after));
    }
    g_ptr_array_add(command, NULL);
    Limits limits = run->limits;
    limits.memory += BYTES_AN_ELEMENT * (plan_elements(&program->plan, ROLE_BUFFER) +
                                         plan_elements(&program->plan, ROLE_SCRATCH));
    *process = process_run(&(ProcessSpec){.arguments = (const char *const *)command->pdata,
                                          .limits = limits,
                                          .folder = toolchain->folder,
                                          .sandbox = run->place->sandbox});
    result = process->end != PROCESS_EXITED ? result_from_process(process, "the kernel")
             : process->code == 0           ? read_output(run, output, count)
                                            : result_pass();
    files_remove(input);
    files_remove(output);
    return result;
}

Result gpu_program_refuse(const GpuProgram *program, const char *place, const char *summary,
                          const char *expected) {
    size_t number = 1;
    for (const char *at = program->code; at < place; at++) {
        number += *at == '\n';
    }
    Span line = source_line(program->text, number);
    g_autofree char *shown = text_excerpt(line.start, line.length);
    Result result = result_new(STATUS_BUILD_ERROR, "%s", summary);
    result_expected(&result, "%s", expected);
    result_came(&result, "line %zu: %s", number, shown);
    return result;
}

GpuRun gpu_trial_run(const RunPlace *place) {
    static const uint32_t unused;
    return (GpuRun){place, {60, 2048 * MEBIBYTE, MEBIBYTE}, .input = &unused};
}

void gpu_run_clear(GpuRun *run) {
    g_clear_pointer(&run->output, g_free);
    g_clear_pointer(&run->sites, g_array_unref);
    g_clear_pointer(&run->adapter, g_free);
}
