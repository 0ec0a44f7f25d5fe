// `uirlab grade` on a made-up week 8: targets, limits, points, and machines that lack something.

#include "gpu/jobs.h"
#include "support/graded.h"

#define SQUARES                                                                                    \
    "%x = buffer 3 slot=0 dtype=i32 data=[1 2 3]\n"                                                \
    "%t = assert (after %x (store %x (mul %x %x))) [1 4 9]\n"

// Only the first has all three targets. The other must load 12 bytes or more.
static const char *course_with_limit(const char *loaded) {
    const char *course = toolkit_folder();
    const char *week =
        graded_week(course, "week08-a", "\"cuda\": 600, \"wgsl\": 300, \"webgpu\": 100", "");
    g_autofree char *limited = g_strconcat("# loaded: ", loaded, "\n" SQUARES, NULL);
    toolkit_write(week, "gpu/squares.uir", "# Squares.\n# targets: cuda wgsl webgpu\n" SQUARES);
    toolkit_write(week, "gpu/limited.uir", limited);
    return course;
}

static Graded grade(const char *course, const char *body) {
    return GRADE_COURSE(course, graded_submission(body), "--week", "8");
}

static void each_target_is_a_test(void **state) {
    (void)state;
    Graded graded = grade(course_with_limit("11"), HONEST);
    assert_int_equal(graded_count(&graded, NULL), 4);
    assert_status(graded, "cuda/squares.uir", "pass");
    assert_message(graded, "cuda/limited.uir",
                   "too many bytes loaded from global memory\nexpected: at most 11");
    assert_contains(graded_field(&graded, "cuda/limited.uir", "command"),
                    "compile render --target cuda ");
    assert_contains(graded.report, "CUDA ran on the CPU only");
    assert_contains(graded.report, "CUDA, counted on the CPU");
    assert_int_equal(graded_number(&graded, "score") + graded_number(&graded, "pending"), 700);
    graded_free(&graded);
}

static void ignoring_the_target_earns_nothing(void **state) {
    (void)state;
    Graded graded = grade(course_with_limit("24"), "exec \"$UIRC\" \"$1\" \"$4\"");
    assert_message(graded, "cuda/squares.uir", "no launch plan");
    assert_int_equal(graded_number(&graded, "score"), 0);
    graded_free(&graded);
}

static void a_text_that_does_not_build_is_reported_with_its_test(void **state) {
    (void)state;
    Graded graded =
        grade(course_with_limit("24"), "\"$UIRC\" \"$@\"; [ \"$3\" != cuda ] || echo oops");
    assert_status(graded, "cuda/squares.uir", "build_error");
    assert_contains(graded.report, "week08-a/cuda/squares.uir");
    assert_contains(graded.report, "compile render --target cuda ");
    graded_free(&graded);
}

static void an_endless_kernel_times_out(void **state) {
    (void)state;
    const char *submission =
        graded_submission("\"$UIRC\" \"$@\" | sed 's/.*threadIdx.x.*/& while (b0[0] || true) {}/'");
    Graded graded = GRADE_COURSE(course_with_limit("24"), submission, "--week", "8", "-k",
                                 "limited", "--time-limit", "1");
    assert_status(graded, "cuda/limited.uir", "timeout");
    graded_free(&graded);
}

static void no_adapter_leaves_points_pending(void **state) {
    (void)state;
    const char *const hiding[] = {"VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"};
    for (size_t index = 0; index < G_N_ELEMENTS(hiding); index++) {
        g_setenv(hiding[index], "/dev/null", TRUE);
    }
    Graded graded = grade(course_with_limit("24"), HONEST);
    for (size_t index = 0; index < G_N_ELEMENTS(hiding); index++) {
        g_unsetenv(hiding[index]);
    }
    assert_exit(graded.process, 3);
    assert_status(graded, "webgpu/squares.uir", "skipped");
    assert_message(graded, "wgsl/squares.uir", "make setup-gpu");
    assert_int_equal(graded_number(&graded, "score"), 600);
    assert_int_equal(graded_number(&graded, "pending"), 400);
    graded_free(&graded);
}

static void a_misspelt_target_is_the_courses_fault(void **state) {
    (void)state;
    const char *course = toolkit_folder();
    toolkit_write(graded_week(course, "week08-a", "\"cuda\": 1000", ""), "gpu/a.uir",
                  "# targets: cuda wsgl\n# span: 0.5\n" SQUARES);
    Graded graded = grade(course, HONEST);
    assert_status(graded, "cuda/a.uir", "grader_error");
    assert_message(graded, "cuda/a.uir", "# targets: cuda wsgl");
    graded_free(&graded);
}

// `uirlab gpu` where a stand-in for nvidia-smi finds a GPU, and one for nvcc builds this script.
static Process run_with_gpu(const char *program) {
    const char *tools = toolkit_folder();
    g_autofree char *script = g_strconcat("#!/bin/sh\n", program, NULL);
    toolkit_write_script(tools, "program", script);
    toolkit_write_script(tools, "nvidia-smi", "#!/bin/sh\necho Made-up GPU");
    toolkit_write_script(tools, "nvcc",
                         "#!/bin/sh\ncase \"$*\" in *'-fmad=false -prec-div=true -prec-sqrt=true "
                         "-ftz=false'*) ;; *) exit 1; esac\n"
                         "for last; do :; done\ncp \"$(dirname \"$0\")/program\" \"$last\"");
    g_autofree char *path = g_strconcat("PATH=", tools, ":", g_getenv("PATH"), NULL);
    const char *same =
        toolkit_write(tools, "same.uir", "%x = buffer 3 slot=0 dtype=i32\n%s = store %x %x");
    return RUN("env", "-u", "CUDA_VISIBLE_DEVICES", path, toolkit_uirlab(), "gpu", same);
}

static void a_gpu_adds_times_but_takes_no_points(void **state) {
    (void)state;
    static const struct {
        const char *program;
        int status;
        const char *said;
    } cases[] = {
        {"cp \"$1\" \"$2\"; echo seconds 0.00025", 0, "On the GPU the plan takes 0.250 ms"},
        {"tr '\\0-\\377' x < \"$1\" > \"$2\"", 3,
         "inconclusive: right on the CPU, but not on the GPU"},
        {"echo no driver >&2; exit 4", 0, "since the GPU could not be used (no driver)"},
        {"echo no kernel image >&2; exit 1", 0, "empty kernel fails on the GPU (no kernel image)"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        Process run = run_with_gpu(cases[index].program);
        g_autofree char *said = g_strconcat(run.out.bytes, run.err.bytes, NULL);
        assert_exit(run, cases[index].status);
        assert_contains(said, cases[index].said);
        process_free(&run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_target_is_a_test),
        cmocka_unit_test(ignoring_the_target_earns_nothing),
        cmocka_unit_test(a_text_that_does_not_build_is_reported_with_its_test),
        cmocka_unit_test(an_endless_kernel_times_out),
        cmocka_unit_test(no_adapter_leaves_points_pending),
        cmocka_unit_test(a_misspelt_target_is_the_courses_fault),
        cmocka_unit_test(a_gpu_adds_times_but_takes_no_points),
    };
    return cmocka_run_group_tests(tests, use_fresh_cache_and_no_gpu, NULL);
}
