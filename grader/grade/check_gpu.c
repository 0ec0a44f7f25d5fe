// Gives rendered CUDA and WGSL to their checker, and finds out whether WGSL can be run at all.

#include "grade/checks.h"

enum { MOST_AT_ONCE = 128 };

typedef struct {
    Grading *grading;
    Test *tests[MOST_AT_ONCE];
    GpuJob jobs[MOST_AT_ONCE];
    size_t count;
    char *notice;
} Load;

static bool needs_adapter(const Test *test) {
    return !test->finished && (test->kind == KIND_WGSL || test->kind == KIND_WEBGPU);
}

void check_adapter(Grading *grading, const GPtrArray *tests) {
    Result found = {0};
    bool has_looked = false;
    for (guint index = 0; index < tests->len; index++) {
        Test *test = tests->pdata[index];
        if (needs_adapter(test) && !has_looked) {
            g_autofree char *adapter = NULL;
            found = gpu_find_adapter(grading->oracle.reference, grading->options->confinement,
                                     &adapter);
            has_looked = true;
            if (adapter) {
                grading_notice(grading, "WGSL ran on %s.", adapter);
            }
        }
        if (needs_adapter(test) && found.status != STATUS_PASS) {
            grading_finish(grading, test, result_copy(&found));
        }
    }
    result_free(&found);
}

static void finish_job(size_t index, void *context) {
    Load *load = context;
    GpuJob *job = &load->jobs[index];
    load->tests[index]->figures = job->figures;
    grading_finish(load->grading, load->tests[index], job->result);
}

static void add_job(Load *load, Test *test) {
    GpuJob job = test_gpu_job(test, load->grading->options->seed);
    job.source.start = grading_read_scratch_file(load->grading, test, &job.source.length);
    if (job.source.start) {
        load->tests[load->count] = test;
        load->jobs[load->count++] = job;
    }
}

static void judge_load(Load *load) {
    KernelOptions options = grading_kernel_options(load->grading);
    options.on_done = finish_job;
    options.context = load;
    char *notice = load->count > 0 ? gpu_check(&options, load->jobs, load->count) : NULL;
    if (notice) {
        g_free(load->notice);
        load->notice = notice;
    }
    while (load->count > 0) {
        g_free((char *)load->jobs[--load->count].source.start);
    }
}

static void check_some(Load *load, const GPtrArray *tests, bool is_last) {
    Grading *grading = load->grading;
    for (guint index = 0; index < tests->len; index++) {
        Test *test = tests->pdata[index];
        bool is_rendered = test->kind == KIND_CUDA || test->kind == KIND_WGSL;
        if (is_rendered && grading_is_last(grading, test) == is_last && !test->finished &&
            !grading_skip(grading, test)) {
            add_job(load, test);
        }
        if (load->count == MOST_AT_ONCE) {
            judge_load(load);
        }
    }
    judge_load(load);
}

// As in check_kernels, a public test's kernel is never built beside a secret one's.
void check_gpu(Grading *grading, const GPtrArray *tests) {
    Load load = {.grading = grading};
    check_some(&load, tests, false);
    check_some(&load, tests, true);
    if (load.notice) {
        grading_notice(grading, "%s", load.notice);
    }
    g_free(load.notice);
}
