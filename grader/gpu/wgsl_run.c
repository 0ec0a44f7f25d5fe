// Hands WGSL to the reference, whose pipeline is the only one in the course.

#include "gpu/wgsl.h"
#include "support/files.h"

// WebGPU would give scratch zeros, which the contract does not promise.
enum { POISON = 0x5a };

static Result judge_exit(const Process *process) {
    g_autofree char *lack = process_find_line(&process->err, "unavailable: ");
    if (process->code == EXIT_UNAVAILABLE && lack) {
        return result_new(STATUS_SKIPPED, "WGSL cannot be run here: %s", lack);
    }
    if (process->code != 1) {
        return toolchain_fault(result_from_process(process, "`uirc launch`"), "run WGSL");
    }
    Result result = result_new(STATUS_BUILD_ERROR, "WebGPU refused the rendered WGSL");
    g_autoptr(GString) said = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(process->err.bytes, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line && !g_str_has_prefix(*line, "adapter: ")) {
            g_string_append_printf(said, "%s\n", *line);
        }
    }
    result_quote(&result, &(Output){said->str, said->len});
    return result;
}

static Result launch(const GpuProgram *program, GpuRun *run, Span text, size_t count) {
    g_autofree char *name = g_strconcat(program->stem, ".wgsl", NULL);
    Result result = toolchain_write(run->place->toolchain, name, text.start, text.length);
    if (result.status != STATUS_PASS) {
        return result;
    }
    g_autoptr(Command) command = command_new("");
    g_ptr_array_add(command, g_strdup(run->place->reference));
    command_add(command, "launch %s", name);
    Process process;
    result = gpu_program_run(program, run, count, command, NULL, &process);
    if (result.status == STATUS_PASS && process.code != 0) {
        result = judge_exit(&process);
    } else if (result.status == STATUS_PASS) {
        run->adapter = process_find_line(&process.err, "adapter: ");
    }
    process_free(&process);
    return result;
}

// The message should quote the student's text, not ours.
static Result explain_refusal(const GpuProgram *program, GpuRun *run, Result watched) {
    Result result = wgsl_judge_probes(watched.detail ? watched.detail : "");
    if (result.status == STATUS_PASS) {
        result = launch(program, run, program->text, plan_elements(&program->plan, ROLE_BUFFER));
    }
    if (result.status == STATUS_PASS) {
        return toolchain_fault(watched, "add its checks to this WGSL");
    }
    result_free(&watched);
    return result;
}

static Result judge_watch(const uint32_t *watch) {
    if (watch[WATCH_TURNS]) {
        Result result = result_new(STATUS_WRONG, "an invocation's loops take too many turns");
        result_expected(&result, "at most %d in one launch", WGSL_MOST_TURNS);
        result_detail(&result, "lavapipe would cut them short. Split the loop with `repeat`.");
        return result;
    }
    if (watch[WATCH_WAS_CUT]) {
        Result result = result_new(STATUS_INCONCLUSIVE, "the adapter cut a loop short");
        result_detail(&result,
                      "No invocation passed the limit on turns, but on lavapipe neighbours "
                      "that take different loops share 65,535.");
        return result;
    }
    return result_pass();
}

Result wgsl_run(const GpuProgram *program, GpuRun *run) {
    size_t buffers = plan_elements(&program->plan, ROLE_BUFFER);
    size_t scratch = plan_elements(&program->plan, ROLE_SCRATCH);
    g_autofree uint32_t *words = g_new0(uint32_t, WATCH_WORDS + buffers + scratch);
    words[WATCH_TWO] = 2;
    memcpy(words + WATCH_WORDS, run->input, buffers * sizeof *words);
    memset(words + WATCH_WORDS + buffers, POISON, scratch * sizeof *words);

    g_autofree char *source = wgsl_watched_source(program);
    const uint32_t *input = run->input;
    run->input = words;
    Result result =
        launch(program, run, (Span){source, strlen(source)}, WATCH_WORDS + buffers + scratch);
    run->input = input;
    if (result.status == STATUS_BUILD_ERROR) {
        return explain_refusal(program, run, result);
    }
    if (result.status == STATUS_PASS) {
        result = judge_watch(run->output);
        memmove(run->output, run->output + WATCH_WORDS, buffers * sizeof *words);
    }
    return result;
}
