// Shared by the tests of CUDA and WGSL: hand-written texts as data.

#ifndef TESTS_TOOLKIT_GPU_JOBS_H
#define TESTS_TOOLKIT_GPU_JOBS_H

#include "gpu/gpu.h"
#include "support/cases.h"

// Three lines, so the first launch is line 4.
#define BUFFERS(dtype, count)                                                                      \
    "// plan: format 1\n// plan: buffer x " dtype " " count "\n// plan: buffer y " dtype " " count \
    "\n"
#define FLOATS BUFFERS("f32", "70")
#define LAUNCH "// plan: launch k grid 3 1 1 block 32 1 1 with x y\n"

// A GPU would only make these tests slower.
static inline int use_fresh_cache_and_no_gpu(void **state) {
    return use_fresh_cache(state) || !g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
}

static inline void require_adapter(void) {
    g_autofree char *adapter = NULL;
    Result found = gpu_find_adapter(toolkit_uirc(), NULL, &adapter);
    if (found.status == STATUS_SKIPPED) {
        print_message("%s\n", found.summary);
        result_free(&found);
        skip();
    }
    assert_int_equal(found.status, STATUS_PASS);
}

static inline const char *gpu_file(const char *name) {
    return toolkit_path(toolkit_course_path("tests/toolkit/gpu"), name);
}

// Checks all cases in one call, and fails unless each comes out as it says. `figures` may be NULL.
static inline void check_confined(GpuTarget target, const Case *cases, size_t count,
                                  GpuFigures *figures, const Confinement *confinement) {
    g_autofree GpuJob *jobs = g_new(GpuJob, count);
    for (size_t index = 0; index < count; index++) {
        const Case *test = &cases[index];
        jobs[index] = (GpuJob){target,
                               gpu_file(test->program ? test->program : "add.uir"),
                               {test->source, strlen(test->source)},
                               .seed = 7};
    }
    KernelOptions options = {toolkit_uirc(), 6, .parallelism = 2, .confinement = confinement};
    g_free(gpu_check(&options, jobs, count));
    size_t surprises = 0;
    for (size_t index = 0; index < count; index++) {
        surprises += case_surprises(&cases[index], &jobs[index].result);
        if (figures) {
            figures[index] = jobs[index].figures;
        }
    }
    assert_int_equal(surprises, 0);
}

#define CHECK_CASES(target, cases) check_confined(target, cases, G_N_ELEMENTS(cases), NULL, NULL)

static inline void check_under_confinement(GpuTarget target, const Case *cases, size_t count) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Confinement) confinement = confinement_open(&(ConfineOptions){0}, &error);
    if (!confinement) {
        print_message("%s\n", error->message);
        skip();
    }
    check_confined(target, cases, count, NULL, confinement);
}

#endif
