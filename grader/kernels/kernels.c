// Takes jobs through the oracle's signatures, the build and the judge, a wave at a time.

#include "kernels/kernels.h"

#include "handout/handout.h"
#include "kernels/judge.h"
#include "kernels/programs.h"
#include "support/parallel.h"

// Enough to spread the cost of starting tools, and few enough to keep progress moving.
enum { JOBS_A_THREAD = 128, LARGEST_WAVE = 1024 };

static const Limits default_limits = {.seconds = 10, .memory = 1024 * MEBIBYTE, .output = MEBIBYTE};

typedef struct {
    const KernelOptions *options;
    bool timed;
    KernelJob *jobs; // all of them
    size_t first, count;

    Toolchain toolchain;
    Toolchain
        reference_toolchain; // apart, so that no student's kernel can read or call its kernels
    Result failure;          // a pass, or why none of the jobs can be judged
    Answer *signatures;
    Kernel *kernels;     // the jobs', and after them one for each rendering
    Process *renderings; // when timed: the lab solution's for each job, then the full reference's
    size_t rendering_count;
    GPtrArray *units, *reference_units; // what the kernels were built into
} Wave;

static Result prepare_harness(Wave *wave) {
    g_autofree const char **programs = g_new(const char *, wave->count);
    for (size_t index = 0; index < wave->count; index++) {
        programs[index] = wave->jobs[wave->first + index].program;
    }
    Oracle oracle = kernels_oracle(wave->options);
    GError *error = NULL;
    if (!oracle_signature(&oracle, programs, wave->count, wave->signatures, &error)) {
        return result_from_error(error);
    }
    size_t most_arrays = 0;
    for (size_t index = 0; index < wave->count; index++) {
        most_arrays = MAX(most_arrays, wave->signatures[index].array_count);
    }
    Result result = programs_build_harness(&wave->toolchain, most_arrays);
    return wave->timed && result.status == STATUS_PASS
               ? programs_build_harness(&wave->reference_toolchain, most_arrays)
               : result;
}

// What a handout keeps of the full reference's kernel for a program, or NULL.
static GBytes *stored_kernel(const KernelOptions *options, const char *program) {
    g_autoptr(GBytes) text = options->handout ? contents_read(program, NULL) : NULL;
    g_autofree char *name = text ? handout_rendering_name(text) : NULL;
    g_autofree char *path = name ? g_build_filename(options->handout, name, NULL) : NULL;
    return path ? contents_read(path, NULL) : NULL;
}

static void render_reference(size_t index, void *context) {
    Wave *wave = context;
    const KernelOptions *options = wave->options;
    const KernelJob *job = &wave->jobs[wave->first + index % wave->count];
    // A full reference that will not be raced is not built: the same text twice is built once.
    bool is_full = index >= wave->count && job->measure == MEASURE_WELL;
    g_autofree char *week = g_strdup_printf("%d", is_full ? options->full_week : options->week);
    const char *program = job->program;
    Process *process = &wave->renderings[index];
    g_autoptr(GBytes) stored = is_full ? stored_kernel(options, program) : NULL;
    if (stored && g_bytes_get_size(stored) > 0) {
        *process = (Process){PROCESS_EXITED, .out = {g_strdup(g_bytes_get_data(stored, NULL)),
                                                     g_bytes_get_size(stored)}};
    } else {
        const char *steps = is_full ? NULL : options->stretch_steps;
        g_auto(GStrv) environment =
            g_environ_setenv(g_get_environ(), WITHOUT_VARIABLE, steps ? steps : "", TRUE);
        *process = process_run(&(ProcessSpec){
            .arguments =
                (const char *const[]){options->reference, "--week", week, "render", program, NULL},
            .limits = {.seconds = 60, .memory = 2048 * MEBIBYTE, .output = 16 * MEBIBYTE},
            .environment = (const char *const *)environment,
        });
    }
    wave->kernels[wave->count + index] =
        (Kernel){.text = {process->out.bytes, process->out.length}, .trusted = true};
}

static Result time_job(const Wave *wave, size_t index, const Subject *subject,
                       KernelTiming *timing) {
    const Kernel *references[2] = {NULL, NULL};
    for (size_t at = index; at < wave->rendering_count; at += wave->count) {
        const Kernel *reference = references[at / wave->count] = &wave->kernels[wave->count + at];
        const Process *rendering = &wave->renderings[at];
        Result result = process_succeeded(rendering)
                            ? library_result(reference)
                            : result_from_process(rendering, "the reference");
        if (result.status != STATUS_PASS) {
            return toolchain_fault(result, "build the reference's kernel");
        }
    }
    g_autoptr(GBytes) stored = stored_kernel(wave->options, subject->job->program);
    bool knows_full = stored || !wave->options->handout;
    return judge_by_timing(subject, references[0], knows_full ? references[1] : NULL, timing);
}

static Result judge(Wave *wave, size_t index, KernelJob *job) {
    if (wave->failure.status != STATUS_PASS) {
        return result_copy(&wave->failure);
    }
    Subject subject = {
        wave->options,         &wave->toolchain,          job, &wave->signatures[index],
        &wave->kernels[index], &wave->reference_toolchain};
    if (subject.signature->outcome != OUTCOME_VALID) {
        return result_new(STATUS_GRADER_ERROR, "the test's program is not valid: %s",
                          subject.signature->why);
    }
    Result result = library_result(subject.kernel);
    if (result.status != STATUS_PASS) {
        return result;
    }
    return wave->timed ? time_job(wave, index, &subject, &job->timing) : judge_by_oracle(&subject);
}

static void finish_job(size_t index, void *context) {
    Wave *wave = context;
    KernelJob *job = &wave->jobs[wave->first + index];
    job->timing = (KernelTiming){0};
    job->result = judge(wave, index, job);
    if (wave->options->on_done) {
        wave->options->on_done(wave->first + index, wave->options->context);
    }
}

static GPtrArray *build_kernels(Wave *wave) {
    int parallelism = wave->options->parallelism;
    for (size_t index = 0; index < wave->count; index++) {
        const KernelJob *job = &wave->jobs[wave->first + index];
        wave->kernels[index].text = (Span){job->source ? job->source : "", job->source_length};
        wave->kernels[index].counted =
            !wave->timed && (job->stored.applies || job->scratch.applies);
    }
    if (wave->timed) {
        parallel_for(wave->rendering_count, parallelism, render_reference, wave);
        wave->reference_units =
            library_build(&wave->reference_toolchain, wave->kernels + wave->count,
                          wave->rendering_count, true, parallelism);
    }
    return library_build(&wave->toolchain, wave->kernels, wave->count, wave->timed, parallelism);
}

// Neither part needs the other, and the first alone would leave a processor idle.
static void build_part(size_t part, void *context) {
    Wave *wave = context;
    if (part == 0) {
        wave->failure = prepare_harness(wave);
    } else {
        wave->units = build_kernels(wave);
    }
}

static void wave_free(Wave *wave) {
    for (size_t index = 0; index < wave->count; index++) {
        answer_free(&wave->signatures[index]);
    }
    for (size_t index = 0; index < wave->rendering_count; index++) {
        process_free(&wave->renderings[index]);
    }
    g_free(wave->signatures);
    g_free(wave->kernels);
    g_free(wave->renderings);
    g_clear_pointer(&wave->units, g_ptr_array_unref);
    g_clear_pointer(&wave->reference_units, g_ptr_array_unref);
    result_free(&wave->failure);
    toolchain_close(&wave->reference_toolchain);
    toolchain_close(&wave->toolchain);
}

static void run_wave(Wave *wave) {
    wave->signatures = g_new0(Answer, wave->count);
    wave->rendering_count = wave->timed ? wave->count * (wave->options->full_week ? 2 : 1) : 0;
    wave->kernels = g_new0(Kernel, wave->count + wave->rendering_count);
    wave->renderings = g_new0(Process, wave->rendering_count);
    wave->failure = toolchain_open_confined(&wave->toolchain, wave->options->confinement);
    if (wave->timed && wave->failure.status == STATUS_PASS) {
        wave->failure =
            toolchain_open_confined(&wave->reference_toolchain, wave->options->confinement);
    }
    if (wave->failure.status == STATUS_PASS) {
        parallel_for(2, wave->options->parallelism, build_part, wave);
    }
    parallel_for(wave->count, wave->timed ? 1 : wave->options->parallelism, finish_job, wave);
    wave_free(wave);
}

KernelOptions kernels_complete_options(const KernelOptions *given) {
    KernelOptions options = *given;
    options.parallelism = MAX(options.parallelism, 1);
    options.limits = limits_or(options.limits, default_limits);
    return options;
}

static void run_waves(const KernelOptions *given, KernelJob *jobs, size_t count, bool timed) {
    KernelOptions options = kernels_complete_options(given);
    size_t largest = MIN((size_t)options.parallelism * JOBS_A_THREAD, LARGEST_WAVE);
    size_t size = count / (count / largest + 1) + 1;
    for (size_t first = 0; first < count; first += size) {
        run_wave(&(Wave){&options, timed, jobs, first, .count = MIN(size, count - first)});
    }
}

void kernels_check(const KernelOptions *options, KernelJob *jobs, size_t count) {
    run_waves(options, jobs, count, false);
}

void kernels_time(const KernelOptions *options, KernelJob *jobs, size_t count) {
    run_waves(options, jobs, count, true);
}

char *kernels_notice(void) {
    Toolchain toolchain;
    Result result = toolchain_open(&toolchain);
    bool serial = result.status == STATUS_PASS && !toolchain.has_openmp;
    result_free(&result);
    toolchain_close(&toolchain);
    return serial ? g_strdup("clang has no OpenMP here, so kernels run on one thread; "
                             "`make setup` installs it")
                  : NULL;
}

Oracle kernels_oracle(const KernelOptions *options) {
    return options->oracle ? *options->oracle
                           : (Oracle){.reference = options->reference, .week = options->week};
}
