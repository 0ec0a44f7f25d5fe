// Takes jobs through their plans, the build, and two rounds of inputs from the oracle.

#include "gpu/gpu.h"

#include "gpu/cuda.h"
#include "gpu/wgsl.h"
#include "kernels/inputs.h"
#include "kernels/judge.h"
#include "support/parallel.h"

// A large program gets this many times what the oracle needed. An access costs the emulator about
// what an op costs the oracle, but a kernel may well make several for each op.
enum { ORACLE_FACTOR = 30 };

typedef struct {
    KernelOptions options;
    GpuJob *jobs;
    GpuProgram *programs;
    Answer *signatures;
    Toolchain toolchain;
    RunPlace places[2]; // by target; opened if a job has that target

    char *device;       // the GPU's name, or NULL
    GMutex device_lock; // one program at a time has the GPU, and may change what follows
    atomic_bool has_device;
    char *why_no_device;
} Check;

// One job's two rounds: moderate inputs, then edge values.
typedef struct {
    Check *check;
    GpuJob *job;
    GpuProgram *program;
    const Answer *signature;
    uint32_t *trials[2];
    int round_count;
    Limits limits;
} Rounds;

static Result draw_inputs(Rounds *rounds) {
    const GpuJob *job = rounds->job;
    if (job->skips_oracle) {
        rounds->trials[0] = g_new(uint32_t, answer_element_count(rounds->signature) + 1);
        inputs_fill(rounds->signature, job->seed, false, rounds->trials[0]);
        rounds->round_count = 1;
        return result_pass();
    }
    Oracle oracle = kernels_oracle(&rounds->check->options);
    gint64 start = g_get_monotonic_time();
    for (; rounds->round_count < 2; rounds->round_count++) {
        g_autoptr(GError) error = NULL;
        rounds->trials[rounds->round_count] = (job->target == GPU_WGSL ? oracle_exact_trial
                                                                       : oracle_trial)(
            &oracle, job->program, rounds->signature, job->seed, rounds->round_count == 1, &error);
        if (error) {
            return result_new(STATUS_GRADER_ERROR, "%s", error->message);
        }
    }
    gint64 extra_seconds = ORACLE_FACTOR * (g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    rounds->limits.seconds += (double)extra_seconds;
    return result_pass();
}

static GpuRun new_run(const Rounds *rounds, int round) {
    return (GpuRun){&rounds->check->places[rounds->job->target], rounds->limits,
                    .input = rounds->trials[round]};
}

// Passes on the result of a run, unless the run passed with wrong values.
static Result judge_run(const Rounds *rounds, int round, const GpuRun *run, Result result) {
    const uint32_t *came = run->output;
    const uint32_t *expected = run->input + answer_element_count(rounds->signature);
    size_t count = rounds->job->skips_oracle ? 0 : rounds->signature->array_count;
    for (size_t index = 0; index < count && result.status == STATUS_PASS; index++) {
        Array array = rounds->signature->arrays[index];
        array.has_one_zero = rounds->job->target == GPU_WGSL;
        result = bits_compare(&array, expected, came);
        expected += array.count;
        came += array.count;
    }
    if (round == 1 && result.status == STATUS_WRONG) {
        g_autofree char *summary = result.summary;
        result.summary = g_strconcat(summary, " on edge inputs", NULL);
    }
    return result;
}

static Result judge_counts(const Rounds *rounds, const GpuRun *run) {
    GpuJob *job = rounds->job;
    job->figures = (GpuFigures){.is_counted = true, .counts = run->counts};
    bool is_over = counts_first_over(&run->counts, job->limits) < COUNT_KINDS;
    g_autoptr(GArray) lines =
        is_over || job->wants_lines ? cuda_count_lines(rounds->program, run) : NULL;
    Result result = is_over
                        ? counts_failure(&run->counts, job->limits, lines, rounds->program->text)
                        : result_pass();
    job->lines = job->wants_lines ? g_steal_pointer(&lines) : NULL;
    return result;
}

static Result run_rounds(const Rounds *rounds) {
    bool is_cuda = rounds->job->target == GPU_CUDA;
    GpuRun runs[2] = {0};
    Result result = result_pass();
    for (int round = 0; round < rounds->round_count && result.status == STATUS_PASS; round++) {
        runs[round] = new_run(rounds, round);
        result = (is_cuda ? cuda_emulate : wgsl_run)(rounds->program, &runs[round]);
        result = judge_run(rounds, round, &runs[round], result);
    }
    if (result.status == STATUS_PASS && is_cuda) {
        result = judge_counts(rounds, &runs[0]);
    }
    gpu_run_clear(&runs[0]);
    gpu_run_clear(&runs[1]);
    return result;
}

// The run on the CPU gives the grade. If a GPU disagrees with it, one of the two is in doubt.
static Result confirm_on_device(const Rounds *rounds) {
    Check *check = rounds->check;
    if (!check->has_device) {
        return result_pass();
    }
    Result result = cuda_build_for_device(rounds->program, &check->toolchain);
    g_mutex_lock(&check->device_lock);
    for (int round = 0;
         check->has_device && round < rounds->round_count && result.status == STATUS_PASS;
         round++) {
        GpuRun run = new_run(rounds, round);
        result = cuda_run_on_device(rounds->program, &run);
        result = judge_run(rounds, round, &run, result);
        if (round == 0 && result.status == STATUS_PASS) {
            rounds->job->figures.device_seconds = run.seconds;
        }
        gpu_run_clear(&run);
    }
    result = cuda_excuse_device(&check->places[GPU_CUDA], result);
    Result verdict = result_pass();
    if (result.status == STATUS_SKIPPED) {
        check->has_device = false;
        g_free(check->why_no_device);
        check->why_no_device = g_strdup(result.summary);
    } else if (result.status != STATUS_PASS) {
        g_autofree char *message = result_message(&result);
        verdict = result_new(STATUS_INCONCLUSIVE, "right on the CPU, but not on the GPU");
        result_detail(&verdict, "%s\nSet CUDA_VISIBLE_DEVICES= to grade without the GPU.", message);
    }
    g_mutex_unlock(&check->device_lock);
    result_free(&result);
    return verdict;
}

static Result judge(Check *check, size_t index) {
    Rounds rounds = {check, &check->jobs[index], &check->programs[index], &check->signatures[index],
                     .limits = check->options.limits};
    if (rounds.program->result.status != STATUS_PASS) {
        return result_copy(&rounds.program->result);
    }
    Result result = draw_inputs(&rounds);
    if (result.status == STATUS_PASS) {
        result = run_rounds(&rounds);
    }
    if (result.status == STATUS_PASS && rounds.job->target == GPU_CUDA) {
        result = confirm_on_device(&rounds);
    }
    g_free(rounds.trials[0]);
    g_free(rounds.trials[1]);
    return result;
}

static void finish_job(size_t index, void *context) {
    Check *check = context;
    check->jobs[index].result = judge(check, index);
    if (check->options.on_done) {
        check->options.on_done(index, check->options.context);
    }
}

static void open_program(Check *check, size_t index, const Result *failure) {
    GpuProgram *program = &check->programs[index];
    const Answer *signature = &check->signatures[index];
    gpu_program_open(program, check->jobs[index].target, check->jobs[index].source, index);
    if (failure->status != STATUS_PASS || signature->outcome != OUTCOME_VALID) {
        result_free(&program->result);
        program->result =
            failure->status != STATUS_PASS
                ? result_copy(failure)
                : result_new(STATUS_GRADER_ERROR, "the program is not valid: line %d: %s",
                             signature->line, signature->why);
    }
    if (program->result.status == STATUS_PASS) {
        program->result = plan_match(&program->plan, signature);
    }
    if (program->result.status == STATUS_PASS) {
        (program->target == GPU_CUDA ? cuda_screen : wgsl_screen)(program);
    }
}

static void prepare(Check *check, size_t count) {
    const char **files = g_new(const char *, count);
    for (size_t index = 0; index < count; index++) {
        files[index] = check->jobs[index].program;
    }
    Oracle oracle = kernels_oracle(&check->options);
    g_autoptr(GError) error = NULL;
    Result failure = toolchain_open_confined(&check->toolchain, check->options.confinement);
    for (size_t index = 0; index < count && failure.status == STATUS_PASS; index++) {
        GpuTarget target = check->jobs[index].target;
        if (!check->places[target].toolchain) {
            failure =
                place_open(&check->places[target], &check->toolchain, check->options.confinement,
                           target == GPU_WGSL ? check->options.reference : NULL,
                           target == GPU_WGSL || check->device);
        }
    }
    if (failure.status == STATUS_PASS &&
        !oracle_signature(&oracle, files, count, check->signatures, &error)) {
        failure = result_new(STATUS_GRADER_ERROR, "%s", error->message);
    }
    for (size_t index = 0; index < count; index++) {
        open_program(check, index, &failure);
    }
    g_free(files);
    result_free(&failure);
    cuda_build(&check->toolchain, check->programs, count, BUILD_CUDA_CHECKED,
               check->options.parallelism);
}

char *gpu_check(const KernelOptions *options, GpuJob *jobs, size_t count) {
    Check check = {kernels_complete_options(options), jobs, g_new0(GpuProgram, count),
                   .signatures = g_new0(Answer, count)};
    bool has_cuda = false;
    for (size_t index = 0; index < count; index++) {
        has_cuda |= jobs[index].target == GPU_CUDA;
    }
    const char *why_not = NULL;
    check.device = has_cuda ? cuda_find_device(&why_not) : NULL;
    check.has_device = check.device != NULL;
    g_mutex_init(&check.device_lock);
    prepare(&check, count);
    parallel_for(count, check.options.parallelism, finish_job, &check);

    char *notice = !has_cuda ? NULL
                   : check.has_device
                       ? g_strdup_printf("CUDA was checked and counted on the CPU, then run on %s.",
                                         check.device)
                       : g_strdup_printf("CUDA ran on the CPU only, since %s.",
                                         check.why_no_device ? check.why_no_device : why_not);
    for (size_t index = 0; index < count; index++) {
        gpu_program_close(&check.programs[index]);
        answer_free(&check.signatures[index]);
    }
    g_mutex_clear(&check.device_lock);
    place_close(&check.places[GPU_CUDA]);
    place_close(&check.places[GPU_WGSL]);
    toolchain_close(&check.toolchain);
    g_free(check.programs);
    g_free(check.signatures);
    g_free(check.device);
    g_free(check.why_no_device);
    return notice;
}

Result gpu_find_adapter(const char *reference, const Confinement *confinement, char **adapter) {
    static const char probe[] = "// plan: format 1\n"
                                "// plan: launch idle grid 1 1 1 block 1 1 1\n"
                                "@compute @workgroup_size(1) fn idle() {}\n";
    Toolchain toolchain;
    GpuProgram program;
    gpu_program_open(&program, GPU_WGSL, (Span){probe, strlen(probe)}, 0);
    RunPlace place = {0};
    GpuRun run = gpu_trial_run(&place);
    Result result = toolchain_open_confined(&toolchain, confinement);
    if (result.status == STATUS_PASS) {
        result = place_open(&place, &toolchain, confinement, reference, true);
    }
    if (result.status == STATUS_PASS) {
        result = toolchain_fault(wgsl_run(&program, &run), "run a trial shader");
    }
    *adapter = g_steal_pointer(&run.adapter);
    gpu_run_clear(&run);
    gpu_program_close(&program);
    place_close(&place);
    toolchain_close(&toolchain);
    return result;
}
