// Gives rendered C to the kernel checker, as much of it at once as is safe to hold in memory.

#include "grade/checks.h"
#include "handout/handout.h"

#define MOST_BYTES_AT_ONCE (8 * MEBIBYTE)

typedef struct {
    Grading *grading;
    Kind kind;
    GPtrArray *tests;
    GArray *jobs; // of KernelJob, one for each test
    size_t bytes;
} Load;

static void finish_job(size_t index, void *context) {
    const Load *load = context;
    const KernelJob *job = &g_array_index(load->jobs, KernelJob, index);
    Test *test = load->tests->pdata[index];
    test->timing = job->timing;
    grading_finish(load->grading, test, result_copy(&job->result));
}

static void clear_job(void *pointer) {
    KernelJob *job = pointer;
    g_free((char *)job->program);
    g_free((char *)job->source);
    result_free(&job->result);
}

// An earlier week's timed test has only to be right.
static const SpeedBands *bands_for(const Grading *grading, const Test *test) {
    const Week *week = grading->grade->week;
    bool is_scored = test->week == week->number && week->bands.count > 0;
    return is_scored && !grading->options->benchmark ? &week->bands : NULL;
}

static Measure measure_for(const Grading *grading, const Test *test) {
    bool is_earlier = test->week != 0 && test->week < grading->grade->week->number;
    if (is_earlier && !grading->options->benchmark) {
        return MEASURE_NOT;
    }
    return grading->options->times_briefly && !bands_for(grading, test) ? MEASURE_BRIEFLY
                                                                        : MEASURE_WELL;
}

static void add_job(Load *load, Test *test) {
    size_t length;
    char *source = grading_read_scratch_file(load->grading, test, &length);
    if (!source) {
        return;
    }
    KernelJob job = {.program = g_strdup(test->path),
                     .source = source,
                     .source_length = length,
                     .seed = test_seed(test, load->grading->options->seed),
                     .stored = test->limits[COUNT_STORED],
                     .scratch = test->limits[COUNT_SCRATCH],
                     .code = test->code,
                     .bands = bands_for(load->grading, test),
                     .measure = measure_for(load->grading, test)};
    if (!course_keeps_counts(load->grading->course, test->week, load->grading->oracle.week)) {
        job.stored.applies = job.scratch.applies = false;
    }
    g_array_append_val(load->jobs, job);
    g_ptr_array_add(load->tests, test);
    load->bytes += length;
}

static void judge_load(Load *load) {
    if (load->jobs->len == 0) {
        return;
    }
    const Grading *grading = load->grading;
    const char *root = grading->course->root;
    bool wants_full = grading->grade->week->bands.count > 0 || grading->options->benchmark;
    g_autofree char *stretch_steps = course_stretch_steps(grading->course, grading->oracle.week);
    KernelOptions options = grading_kernel_options(grading);
    options.full_week = wants_full ? course_last_week(grading->course)->number : 0;
    options.stretch_steps = stretch_steps;
    options.handout = handout_is_at(root) ? root : NULL;
    options.on_done = finish_job;
    options.context = load;
    KernelJob *jobs = &g_array_index(load->jobs, KernelJob, 0);
    if (load->kind == KIND_TIMED) {
        grading_enter_stage(load->grading, STAGE_TIMING);
        kernels_time(&options, jobs, load->jobs->len);
    } else {
        kernels_check(&options, jobs, load->jobs->len);
    }
    load->grading->built_kernels = true;
    g_array_set_size(load->jobs, 0);
    g_ptr_array_set_size(load->tests, 0);
    load->bytes = 0;
}

static void check_some(Grading *grading, const GPtrArray *tests, Kind kind, bool is_last) {
    g_autoptr(GPtrArray) loaded = g_ptr_array_new();
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(KernelJob));
    g_array_set_clear_func(jobs, clear_job);
    Load load = {.grading = grading, .kind = kind, .tests = loaded, .jobs = jobs};
    for (guint index = 0; index < tests->len; index++) {
        Test *test = tests->pdata[index];
        bool belongs = grading_is_last(grading, test) == is_last;
        if (belongs && test->kind == kind && !test->finished && !grading_skip(grading, test)) {
            add_job(&load, test);
        }
        if (load.bytes > MOST_BYTES_AT_ONCE) {
            judge_load(&load);
        }
    }
    judge_load(&load);
}

// A kernel can read those that are built with it, and what it prints for a public test is shown.
void check_kernels(Grading *grading, const GPtrArray *tests, Kind kind) {
    check_some(grading, tests, kind, false);
    check_some(grading, tests, kind, true);
}
