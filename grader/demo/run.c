// C runs in the grader's harness. The other targets are commands that take a state in a file.

#include "demo/run.h"

#include "engine/engine.h"
#include "gpu/program.h"
#include "support/files.h"

static const Limits limits = {.seconds = 600, .memory = 4096 * MEBIBYTE, .output = 64 * MEBIBYTE};

// A call this short is mostly the first touch of its memory, so a second one is timed.
static const double short_call = 0.1;

const char *run_target_name(On target) {
    return (const char *const[ON_COUNT]){"interpreter", "c", "cuda", "wgsl"}[target];
}

static void set_number(char **text, const char *name, size_t number) {
    g_autofree char *pattern = g_strdup_printf("^(%%%s = )[0-9]+", name);
    g_autofree char *replacement = g_strdup_printf("\\g<1>%zu", number);
    g_autoptr(GRegex) line = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *old = *text;
    *text = g_regex_replace(line, old, -1, 0, replacement, 0, NULL);
}

static Oracle oracle_of(const Program *program) {
    return (Oracle){.reference = program->backing->course->reference, .week = FIRST_TRAINING_WEEK};
}

bool program_open(Program *program, const Backing *backing, const Demo *demo, Extent extent,
                  GError **error) {
    *program = (Program){backing, .path = g_strdup_printf("%s/%s_%zu.uir", backing->folder,
                                                          demo->name, extent.steps)};
    g_autofree char *source = g_build_filename(backing->course->root, demo->program, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(source, &text, NULL, error)) {
        return false;
    }
    if (!g_utf8_validate(text, -1, NULL)) {
        return error_set(error, "%s is not UTF-8", source);
    }
    set_number(&text, "n", extent.side);
    set_number(&text, "steps", extent.steps);
    Oracle oracle = oracle_of(program);
    const char *path = program->path;
    if (!files_write(path, text, strlen(text), error) ||
        !oracle_signature(&oracle, &path, 1, &program->signature, error)) {
        return false;
    }
    program->words = answer_element_count(&program->signature);
    return program->signature.outcome == OUTCOME_VALID ||
           error_set(error, "%s:%d: %s", source, program->signature.line, program->signature.why);
}

void program_close(Program *program) {
    g_free(program->path);
    answer_free(&program->signature);
}

static size_t state_bytes(const Program *program) {
    return program->words * sizeof(uint32_t);
}

static Result call_engine(Engine *engine, const uint32_t *first) {
    engine_write(engine, first);
    return engine_call(engine, 0);
}

static Result run_c(const Program *program, const uint32_t *first, Run *run) {
    Engine engine;
    Result result =
        engine_open(&engine, &(EngineSpec){program->backing, .week = FIRST_TRAINING_WEEK,
                                           .program = program->path});
    if (result.status == STATUS_PASS) {
        result = call_engine(&engine, first);
    }
    if (result.status == STATUS_PASS && engine.seconds < short_call) {
        result = call_engine(&engine, first);
    }
    run->kernel_seconds = engine.seconds;
    run->state = result.status == STATUS_PASS ? engine_read(&engine) : NULL;
    engine_close(&engine);
    return result;
}

// Takes over the bytes of `output`.
static Result take_state(const Program *program, Output output, Run *run) {
    run->state = (uint32_t *)(void *)output.bytes;
    return output.length == state_bytes(program)
               ? result_pass()
               : result_new(STATUS_GRADER_ERROR, "the last state has the wrong size");
}

static Result interpret(const Program *program, const char *input, Run *run) {
    Oracle oracle = oracle_of(program);
    GError *error = NULL;
    Output reply;
    return oracle_ask(&oracle, "call", (const char *const[]){program->path, input}, 2,
                      state_bytes(program) + MEBIBYTE, &reply, &error)
               ? take_state(program, reply, run)
               : result_from_error(error);
}

static Result read_launch(const Program *program, const Process *process, const char *output,
                          Run *run) {
    g_autofree char *missing = process_find_line(&process->err, "unavailable: ");
    if (process->end == PROCESS_EXITED && process->code == EXIT_UNAVAILABLE && missing) {
        return result_new(STATUS_SKIPPED, "%s", missing);
    }
    if (!process_succeeded(process)) {
        return result_from_process(process, "the launch");
    }
    g_autofree char *seconds = process_find_line(&process->err, "seconds: ");
    run->kernel_seconds = seconds ? g_ascii_strtod(seconds, NULL) : 0;
    run->where = process_find_line(&process->err, "adapter: ");
    GError *error = NULL;
    Output last;
    return g_file_get_contents(output, &last.bytes, &last.length, &error)
               ? take_state(program, last, run)
               : result_from_error(error);
}

static Result launch(const Program *program, On target, const char *input, Run *run) {
    const Compiler *compiler = &program->backing->compiler;
    if (compiler->submission.week < FIRST_GPU_WEEK) {
        return result_new(STATUS_SKIPPED, "this target comes in week %d", FIRST_GPU_WEEK);
    }
    g_autofree char *uirlab = files_beside_program("uirlab");
    g_autofree char *output = g_build_filename(program->backing->folder, "last", NULL);
    g_autofree char *path = g_build_filename(program->backing->folder,
                                             target == ON_CUDA ? "text.cu" : "text.wgsl", NULL);
    Process text;
    Result result = compiler_render(compiler, run_target_name(target), program->path, &text);
    GError *error = NULL;
    if (result.status == STATUS_PASS &&
        !files_write(path, text.out.bytes, text.out.length, &error)) {
        result = result_from_error(error);
    }
    process_free(&text);
    if (result.status != STATUS_PASS) {
        return result;
    }
    const char *launcher = target == ON_CUDA ? uirlab : program->backing->course->reference;
    const char *const arguments[] = {launcher, "launch", path, input, output, NULL};
    Process process = process_run(&(ProcessSpec){.arguments = arguments, .limits = limits});
    result = read_launch(program, &process, output, run);
    process_free(&process);
    return result;
}

static Result run_command(const Program *program, On target, const uint32_t *first, Run *run) {
    g_autofree char *input = g_build_filename(program->backing->folder, "first", NULL);
    GError *error = NULL;
    if (!files_write(input, (const char *)first, state_bytes(program), &error)) {
        return result_from_error(error);
    }
    return target == ON_INTERPRETER ? interpret(program, input, run)
                                    : launch(program, target, input, run);
}

Run run_program(const Program *program, On target, const uint32_t *first) {
    Run run = {0};
    gint64 start = g_get_monotonic_time();
    run.result =
        target == ON_C ? run_c(program, first, &run) : run_command(program, target, first, &run);
    run.seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return run;
}

void run_free(Run *run) {
    result_free(&run->result);
    g_free(run->state);
    g_free(run->where);
    *run = (Run){0};
}
