// `# stored:` and `# scratch:`: the reference meets them, and no hiding place escapes them.

#include "kernels/jobs.h"
#include "support/graded.h"

enum { BYTES = 4096 * sizeof(float) };

// y = x * x + x
#define CHAIN                                                                                      \
    "%x = load (buffer 4096 slot=0 dtype=f32)\n"                                                   \
    "%y = add (mul %x %x) %x\n"
#define ALL "for (int i = 0; i < 4096; i++) "
#define FUSED ALL "y[i] = x[i] * x[i] + x[i];"
// The second loop runs backwards, so that clang cannot fuse the two itself.
#define THROUGH_T ALL "t[i] = x[i] * x[i]; for (int i = 4096; i--;) y[i] = t[i] + x[i];"
#define BODY(statements)                                                                           \
    "#include <stdlib.h>\n#include <string.h>\n" KERNEL " {\n" statements "\n}\n"
#define VECTORS(bytes)                                                                             \
    BODY("typedef float V __attribute__((vector_size(" #bytes ")));"                               \
         "V *u = (V *)x, *v = (V *)y; int n = 16384 / sizeof(V);"                                  \
         "for (int i = 0; i < n; i++) v[i] = u[i] * u[i];"                                         \
         "for (int i = n; i--;) v[i] += u[i];")

static void check_chain(CountLimit stored, CountLimit scratch, const Case *cases, size_t count) {
    const char *program = toolkit_write(toolkit_folder(), "chain.uir", CHAIN);
    g_autofree KernelJob *jobs = g_new(KernelJob, count);
    for (size_t index = 0; index < count; index++) {
        jobs[index] = job_for(&cases[index]);
        jobs[index].program = program;
        jobs[index].stored = stored;
        jobs[index].scratch = scratch;
    }
    KernelOptions options = usual_options();
    options.week = 4;
    check_jobs(options, jobs, cases, count);
}

static void every_store_is_counted_to_the_byte(void **state) {
    (void)state;
    const char *twice = "came: 32768 bytes stored";
    const Case cases[] = {
        {BODY(FUSED), STATUS_PASS, NULL, NULL},
        {BODY("float t[4096];" THROUGH_T), STATUS_WRONG, twice, NULL},
        {BODY("float *t = y;" THROUGH_T), STATUS_WRONG, twice, NULL},
        {VECTORS(16), STATUS_WRONG, twice, NULL},
        {VECTORS(32), STATUS_WRONG, twice, NULL},
        {VECTORS(64), STATUS_WRONG, twice, NULL},
        {BODY("memcpy(y, x, 16384);" ALL "y[i] += x[i] * x[i];"), STATUS_WRONG, twice, NULL},
        {BODY("memmove(y, x, 16384);" ALL "y[i] += x[i] * x[i];"), STATUS_WRONG, twice, NULL},
        {BODY("memset(y, 0, 16384);" FUSED), STATUS_WRONG, twice, NULL},
        {BODY(ALL "if (i % 8 == 0) __builtin_memcpy(y + i, x + i, 32);" ALL "y[i] += x[i] * x[i];"),
         STATUS_WRONG, twice, NULL},
        {"#include <string.h>\nvoid *(*volatile copy)(void *, const void *, size_t) = "
         "memcpy;" KERNEL "{ copy(y, x, 16384);" ALL "y[i] += x[i] * x[i]; }",
         STATUS_WRONG, twice, NULL},
        {BODY("float *t = calloc(4096, 4);" THROUGH_T "free(t);"), STATUS_WRONG,
         "came: 49152 bytes stored", NULL},
        {"__attribute__((no_sanitize(\"address\"))) " KERNEL "{ float t[4096];" THROUGH_T "}",
         STATUS_WRONG, "cannot be counted", NULL},
    };
    check_chain((CountLimit){true, BYTES}, (CountLimit){0}, cases, G_N_ELEMENTS(cases));
}

static void scratch_is_found_wherever_it_is(void **state) {
    (void)state;
    const char *heap = " 16384 heap)";
    const Case cases[] = {
        {BODY(FUSED), STATUS_PASS, NULL, NULL},
        {BODY("static float t[4096];" THROUGH_T), STATUS_WRONG, "(16384 static", NULL},
        {"float t[4096];\n" BODY(THROUGH_T), STATUS_WRONG, "(16384 static", NULL},
        {BODY("static _Thread_local float t[4096];" THROUGH_T), STATUS_WRONG, "(16384 static",
         NULL},
        {BODY("float t[4096];" THROUGH_T), STATUS_WRONG, "(0 static, 16", NULL},
        {BODY("volatile int n = 4096; float t[n];" THROUGH_T), STATUS_WRONG, "(0 static, 16", NULL},
        {BODY("float *t = malloc(16384);" THROUGH_T "free(t);"), STATUS_WRONG, heap, NULL},
        {BODY("float *t = aligned_alloc(4096, 16384);" THROUGH_T), STATUS_WRONG, heap, NULL},
        {BODY("float *t; if (posix_memalign((void **)&t, 64, 16384)) return;" THROUGH_T),
         STATUS_WRONG, heap, NULL},
        {BODY("static float *t; if (!t) t = realloc(t, 16384);" THROUGH_T), STATUS_WRONG, heap,
         NULL},
        // It is the peak that counts.
        {BODY(ALL "{ volatile float *t = malloc(4); *t = x[i] * x[i]; y[i] = *t + x[i];"
                  " free((void *)t); }"),
         STATUS_PASS, NULL, NULL},
    };
    check_chain((CountLimit){0}, (CountLimit){true, 0}, cases, G_N_ELEMENTS(cases));
}

static void threads_neither_hide_work_nor_cost_anything(void **state) {
    (void)state;
    const Case cases[] = {
        {BODY("#pragma omp parallel for\n" FUSED), STATUS_PASS, NULL, NULL},
        {BODY("#pragma omp parallel num_threads(2)\n#pragma omp single\n"
              "{ float t[4096];" THROUGH_T "}"),
         STATUS_WRONG, "stores too much", NULL},
    };
    check_chain((CountLimit){true, BYTES * 5 / 4}, (CountLimit){true, 0}, cases,
                G_N_ELEMENTS(cases));
}

#define MATMUL                                                                                     \
    "%a = load (buffer [16 16] slot=0 dtype=f32)\n%b = load (buffer [16 16] slot=1 dtype=f32)\n"   \
    "%p = mul (permute (expand %a 16) [1 2 0]) (expand %b 16)\n"                                   \
    "%c = reduce %p op=add outer=1 pop=1\n"

static const char *course_with_limits(const char *stored) {
    const char *course = toolkit_folder();
    const char *week = graded_week(course, "week05-a", "\"render\": 2", "");
    g_autofree char *chain = g_strconcat("# stored: ", stored, "\n# scratch: 0\n" CHAIN, NULL);
    toolkit_write(week, "render/chain.uir", chain);
    toolkit_write(week, "render/matmul.uir", "# A matmul.\n# stored: 1280\n# scratch: 0\n" MATMUL);
    return course;
}

static void the_reference_passes_and_held_values_do_not(void **state) {
    (void)state;
    const char *course = course_with_limits("20480");
    Graded graded = GRADE_COURSE(course, graded_submission(HONEST), "--week", "5");
    assert_exit(graded.process, 0);
    graded_free(&graded);

    const char *holder = graded_submission(
        "sed 's/(mul %x %x)/(stage &)/; s/reduce %p/reduce (stage %p)/' \"$2\" > \"$2.uir\"\n"
        "exec \"$UIRC\" render \"$2.uir\"");
    graded = GRADE_COURSE(course, holder, "--week", "5");
    assert_int_equal(graded_count(&graded, "wrong"), 2);
    assert_message(graded, "chain.uir", "at most 20480 bytes stored, and at most 2048 bytes of");
    assert_message(graded, "chain.uir", "32768 bytes stored");
    assert_message(graded, "matmul.uir", "17408 bytes stored");
    assert_contains(graded.report, "in the loop that uses it");
    graded_free(&graded);
}

static void a_misspelt_limit_is_not_ignored(void **state) {
    (void)state;
    Graded graded =
        GRADE_COURSE(course_with_limits("20,480"), graded_submission(HONEST), "--week", "5");
    assert_status(graded, "chain.uir", "grader_error");
    assert_message(graded, "chain.uir", "# stored: 20,480");
    graded_free(&graded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_store_is_counted_to_the_byte),
        cmocka_unit_test(scratch_is_found_wherever_it_is),
        cmocka_unit_test(threads_neither_hide_work_nor_cost_anything),
        cmocka_unit_test(the_reference_passes_and_held_values_do_not),
        cmocka_unit_test(a_misspelt_limit_is_not_ignored),
    };
    return cmocka_run_group_tests(tests, use_fresh_cache, NULL);
}
