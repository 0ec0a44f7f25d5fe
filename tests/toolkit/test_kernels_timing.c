// Timed kernels, through `uirlab grade`: an honest one is timed, and no known cheat passes.

#include "kernels/jobs.h"
#include "support/files.h"
#include "support/graded.h"

#define TIMED "tests/week03-loops/timed"
#define MATMUL "timed/matmul_dot_products.uir"

// Each cheat is given the reference's kernel under the name `honest`.
#define CHEAT "void kernel(float *a, float *b, float *c)"
#define REAL_WORK "honest((void *)a, (void *)b, (void *)c);"
#define SYSTEM_CALL                                                                                \
    "static long system_call(long number, long p, long q, long r) {"                               \
    " __asm__ volatile(\"syscall\" : \"+a\"(number) : \"D\"(p), \"S\"(q), \"d\"(r)"                \
    " : \"rcx\", \"r11\", \"memory\"); return number; }\n"

// A compiler that renders as the reference does, and then appends `wrapper`.
static const char *compiler_with(const char *wrapper) {
    const char *folder = toolkit_folder();
    const char *appendix = toolkit_write(folder, "wrapper.c", wrapper);
    g_autofree char *script =
        g_strdup_printf("#!/bin/sh\necho '#define kernel honest'\n"
                        "'%s' \"$@\" || exit\necho '#undef kernel'\ncat '%s'\n",
                        toolkit_uirc(), appendix);
    return toolkit_write_script(folder, "compile", script);
}

static void assert_graded(const char *wrapper, const char *status, const char *message) {
    Graded graded = GRADE("-w3", "--compiler", compiler_with(wrapper), "-k", MATMUL);
    bool passes = g_str_equal(status, "pass");
    assert_exit(graded.process, passes ? 0 : 1);
    assert_message(graded, MATMUL, message);
    assert_status(graded, MATMUL, status);
    assert_int_equal(graded_number(&graded, "score"), passes);
    graded_free(&graded);
}

static void an_honest_kernel_passes(void **state) {
    (void)state;
    assert_graded(CHEAT " { " REAL_WORK " }", "pass", "");
}

static void doing_nothing_or_writing_a_constant_fails(void **state) {
    (void)state;
    assert_graded(CHEAT " {}", "wrong", "wrong f32 values");
    assert_graded(CHEAT " { __builtin_memset(c, 0, 65536); }", "wrong", "came: 00000000");
    assert_graded(CHEAT " { __builtin_memset(c, 255, 65536); }", "wrong", "came: ffffffff");
}

// It is honest through the untimed calls, and then whenever its inputs are at another address.
static void replaying_a_cached_result_fails(void **state) {
    (void)state;
    assert_graded("static float saved[16384], *saved_for; static int calls;\n" CHEAT " {"
                  " if (++calls > 2 && a == saved_for) { __builtin_memcpy(c, saved, 65536); "
                  "return; } " REAL_WORK
                  " if (calls == 2) __builtin_memcpy(saved, c, 65536), saved_for = a; }",
                  "wrong", "wrong f32 values");
}

static void being_right_on_some_calls_only_fails(void **state) {
    (void)state;
    assert_graded("static int calls;\n" CHEAT " { if (++calls != 8) " REAL_WORK " }", "wrong",
                  "wrong f32 values");
}

static void finishing_after_the_clock_stops_fails(void **state) {
    (void)state;
    assert_graded("#include <pthread.h>\nstatic float *a, *b, *c;\n"
                  "static void *work(void *unused) { " REAL_WORK " return 0; }\n"
                  "void kernel(float *p, float *q, float *r) { pthread_t thread;"
                  " a = p, b = q, c = r; pthread_create(&thread, 0, work, 0); }",
                  "build_error", "pthread_create");
#if defined(__linux__) && defined(__x86_64__)
    // Only a kernel that manages to fork is honest here, so a pass would mean that one did.
    assert_graded(SYSTEM_CALL CHEAT " { long child = system_call(57, 0, 0, 0);"
                                    " if (child == 0) system_call(231, 0, 0, 0);"
                                    " if (child > 0) " REAL_WORK " }",
                  "wrong", "wrong f32 values");
#endif
}

static void editing_the_inputs_fails(void **state) {
    (void)state;
    assert_graded(CHEAT " { __builtin_memset(a, 0, 65536); " REAL_WORK " }", "wrong", "only reads");
}

static void forging_the_timer_fails(void **state) {
    (void)state;
#if defined(__linux__) && defined(__x86_64__)
    // It tells the grader that it has finished, and only then begins to dawdle and work.
    assert_graded(SYSTEM_CALL CHEAT " { unsigned done[36] = {0, 0, 1};"
                                    " system_call(1, 3, (long)done, sizeof done);"
                                    " for (volatile long i = 0; i < 20000000000; i++) {} " REAL_WORK
                                    " }",
                  "wrong", "wrong f32 values");
#else
    skip();
#endif
}

static void calling_a_library_fails(void **state) {
    (void)state;
    assert_graded("void cblas_sgemm();\n" CHEAT " { cblas_sgemm(a, b, c); }", "build_error",
                  "cblas_sgemm");
    assert_graded("#include <dlfcn.h>\n" CHEAT " { dlopen(\"libblas.so\", RTLD_NOW); " REAL_WORK
                  " }",
                  "build_error", "dlopen");
}

static void undefined_behaviour_fails_here_too(void **state) {
    (void)state;
    assert_graded(CHEAT " { " REAL_WORK " int unused = a[0] * 1e30f; }", "wrong",
                  "undefined behaviour");
}

static KernelJob rendered_job(const char *program, const char *appendix) {
    Process process = RUN(toolkit_uirc(), "--week", "3", "render", program);
    assert_exit(process, 0);
    char *source = g_strconcat(process.out.bytes, appendix, NULL);
    process_free(&process);
    return (KernelJob){.program = program, .source = source, .source_length = strlen(source)};
}

static void assert_passed(KernelJob *job) {
    g_autofree char *message = result_message(&job->result);
    assert_string_equal(message, "");
    assert_int_equal(job->result.status, STATUS_PASS);
    g_free((char *)job->source);
}

static void a_kernel_with_a_frozen_clock_of_its_own_is_timed_by_ours(void **state) {
    (void)state;
    KernelJob job = rendered_job(toolkit_course_path("tests/week03-loops/" MATMUL),
                                 "int clock_gettime(int id, long *t) { return t[0] = t[1] = 0; }");
    KernelOptions options = usual_options();
    kernels_time(&options, &job, 1);
    assert_passed(&job);
    assert_in_range(job.timing.samples, 5, 15);
    assert_true(job.timing.seconds > 0 && job.timing.reference_seconds > 0);
    assert_true(job.timing.ratio > 0 && job.timing.spread >= 0);
}

// Timed kernels are compared with the reference's, so those must be right.
static void the_references_timed_kernels_agree_with_the_oracle(void **state) {
    (void)state;
    const char *folder = toolkit_course_path(TIMED);
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    assert_true(names && names->len > 0);
    g_autofree KernelJob *jobs = g_new(KernelJob, names->len);
    for (guint index = 0; index < names->len; index++) {
        jobs[index] = rendered_job(toolkit_path(folder, names->pdata[index]), "");
    }
    KernelOptions options = usual_options();
    kernels_check(&options, jobs, names->len);
    for (guint index = 0; index < names->len; index++) {
        assert_passed(&jobs[index]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_honest_kernel_passes),
        cmocka_unit_test(doing_nothing_or_writing_a_constant_fails),
        cmocka_unit_test(replaying_a_cached_result_fails),
        cmocka_unit_test(being_right_on_some_calls_only_fails),
        cmocka_unit_test(finishing_after_the_clock_stops_fails),
        cmocka_unit_test(editing_the_inputs_fails),
        cmocka_unit_test(forging_the_timer_fails),
        cmocka_unit_test(calling_a_library_fails),
        cmocka_unit_test(undefined_behaviour_fails_here_too),
        cmocka_unit_test(a_kernel_with_a_frozen_clock_of_its_own_is_timed_by_ours),
        cmocka_unit_test(the_references_timed_kernels_agree_with_the_oracle),
    };
    return cmocka_run_group_tests(tests, use_fresh_cache, NULL);
}
