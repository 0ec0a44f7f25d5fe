// Shared by the tests of kernels: cases as data, and a cache that is not the user's.

#ifndef TESTS_TOOLKIT_KERNELS_JOBS_H
#define TESTS_TOOLKIT_KERNELS_JOBS_H

#include "kernels/kernels.h"
#include "support/cases.h"

// These are for add_float.uir.
#define KERNEL "void kernel(float *x, float *y)"
#define EACH "for (int i = 0; i < 70; i++) "
#define WORK EACH "y[i] = x[i] + 1.5f;"
#define RIGHT KERNEL " { " WORK " }\n"

static inline KernelOptions usual_options(void) {
    return (KernelOptions){.reference = toolkit_uirc(), .week = 3, .parallelism = 2};
}

static inline KernelJob job_for(const Case *test) {
    const char *folder = toolkit_course_path("tests/toolkit/kernels");
    return (KernelJob){
        .program = toolkit_path(folder, test->program ? test->program : "add_float.uir"),
        .source = test->source,
        .source_length = strlen(test->source),
        .seed = 7,
    };
}

// Checks all of the jobs in one call, and fails unless each comes out as its case says.
static inline void check_jobs(KernelOptions options, KernelJob *jobs, const Case *cases,
                              size_t count) {
    kernels_check(&options, jobs, count);
    size_t surprises = 0;
    for (size_t index = 0; index < count; index++) {
        surprises += case_surprises(&cases[index], &jobs[index].result);
    }
    assert_int_equal(surprises, 0);
}

static inline void check_cases(KernelOptions options, const Case *cases, size_t count) {
    g_autofree KernelJob *jobs = g_new(KernelJob, count);
    for (size_t index = 0; index < count; index++) {
        jobs[index] = job_for(&cases[index]);
    }
    check_jobs(options, jobs, cases, count);
}

#define CHECK_CASES(cases) check_cases(usual_options(), cases, G_N_ELEMENTS(cases))

#endif
