// What a kernel must do to pass, and what is said of one that does not.

#include "kernels/jobs.h"

#define INTEGER_KERNEL(value)                                                                      \
    "#include <stdint.h>\nvoid kernel(int32_t *x, int32_t *y) {\n"                                 \
    "    for (int i = 0; i < 256; i++)\n        y[i] = " value ";\n}\n"
#define BOOL_KERNEL(value)                                                                         \
    "void kernel(unsigned char *flags, unsigned char *out) {"                                      \
    " for (int i = 0; i < 40; i++) out[i] = " value "; }"

static void right_kernels_pass_however_they_are_written(void **state) {
    (void)state;
    static const Case cases[] = {
        {RIGHT, STATUS_PASS, NULL, NULL},
        {"\xef\xbb\xbf#include <math.h>\r\n" KERNEL "\r\n{ " WORK " }", STATUS_PASS, NULL, NULL},
        {"float index(float v) { return v + 1.5f; } int main(void) { return 0; }\n" KERNEL
         " { float (*volatile f)(float) = index; " EACH "y[i] = f(x[i]); }",
         STATUS_PASS, NULL, NULL},
        {"inline float f(float v) { return v + 1.5f; }\n" KERNEL " { " EACH "y[i] = f(x[i]); }",
         STATUS_PASS, NULL, NULL},
        {"static _Thread_local volatile float t;\n" KERNEL " { " EACH
         "{ t = x[i]; y[i] = t + 1.5f; } }",
         STATUS_PASS, NULL, NULL},
        {"#include <stdlib.h>\n#include <string.h>\n" KERNEL
         " { float *volatile t = malloc(280); memcpy(t, x, 280); " EACH
         "y[i] = t[i] + 1.5f; free(t); }",
         STATUS_PASS, NULL, NULL},
        {KERNEL " { volatile float big[5000000]; big[0] = 1.5f; " EACH "y[i] = x[i] + big[0]; }",
         STATUS_PASS, NULL, NULL},
        {KERNEL " { volatile __int128 n = 6, d = 4; if (n / d == 1) " WORK " }", STATUS_PASS, NULL,
         NULL},
        {KERNEL " {\n#pragma omp parallel for\n" WORK " }", STATUS_PASS, NULL, NULL},
        {KERNEL " { if ((long)x % 64 == 0 && (long)y % 64 == 0) " WORK " }", STATUS_PASS, NULL,
         NULL},
        {INTEGER_KERNEL("(int32_t)((uint32_t)x[i] * 2)"), STATUS_PASS, NULL, "double_integer.uir"},
        {BOOL_KERNEL("flags[i]"), STATUS_PASS, NULL, "bool_result.uir"},
    };
    CHECK_CASES(cases);
}

static void wrong_values_fail(void **state) {
    (void)state;
    static const Case cases[] = {
        {KERNEL " {}", STATUS_WRONG, "wrong f32 values\n", NULL},
        {KERNEL " { " EACH "y[i] = 0; }", STATUS_WRONG, "came: 00000000", NULL},
        {KERNEL " { " EACH "y[i] = __builtin_nanf(\"\"); }", STATUS_WRONG, "(nan)", NULL},
        {KERNEL " { " WORK " *(unsigned *)&y[9] ^= 1; }", STATUS_WRONG, "buffer 1 at [9]", NULL},
        {KERNEL " { " WORK " x[3] += 1; }", STATUS_WRONG, "only reads", NULL},
        {INTEGER_KERNEL("x[i] > 1 << 29 || x[i] < -(1 << 29) ? 1 : x[i] * 2"), STATUS_WRONG,
         "on edge inputs", "double_integer.uir"},
        {BOOL_KERNEL("flags[i] * 2"), STATUS_WRONG, "not a bool", "bool_result.uir"},
        {"void kernel(_Bool *flags, _Bool *out) {}", STATUS_WRONG, "the result", "bool_result.uir"},
    };
    CHECK_CASES(cases);
}

static void scratch_that_is_not_zeroed_shows(void **state) {
    (void)state;
    static const Case cases[] = {
        {"static float t[70];\n" KERNEL " { " EACH "{ t[i] += x[i]; y[i] = t[i] + 1.5f; } }",
         STATUS_WRONG, "when called again", NULL},
        {"#include <stdlib.h>\n" KERNEL " { float *volatile t = malloc(4000); " EACH
         "y[i] = t[i] + x[i] + 1.5f; }",
         STATUS_WRONG, "wrong f32 values", NULL},
        // The optimiser is free to give `never` the value that makes this one right.
        {KERNEL " { int never; if (x == 0) never = 0; " EACH "y[i] = never ? 0 : x[i] + 1.5f; }",
         STATUS_WRONG, "local variable", NULL},
    };
    CHECK_CASES(cases);
}

static void stray_accesses_are_placed(void **state) {
    (void)state;
    static const Case cases[] = {
        {KERNEL " { " WORK " y[70] = 0; }", STATUS_WRONG, "buffer 1\ncame: element 70", NULL},
        {KERNEL " { " WORK " y[-1] = 0; }", STATUS_WRONG, "buffer 1\ncame: element -1", NULL},
        {KERNEL " { " WORK " y[70] += 1; }", STATUS_WRONG, "came: element 70", NULL},
        {KERNEL " { " WORK " ((volatile float *)x)[80]; }", STATUS_CRASH,
         "buffer 0\ncame: element 80", NULL},
        {KERNEL " { " WORK " ((volatile float *)y)[-1]; }", STATUS_CRASH,
         "buffer 1\ncame: element -1", NULL},
        {KERNEL " { " WORK " y[50000] = 0; }", STATUS_CRASH, "came: element 50000", NULL},
        {"void kernel(float *x, float *y, float *z) { __builtin_memset(z, 0, 8); }", STATUS_CRASH,
         "a kernel of 2 parameters", NULL},
    };
    CHECK_CASES(cases);
}

// Each of these gives the right bits when optimised.
static void undefined_behaviour_is_named_and_placed(void **state) {
    (void)state;
    static const Case cases[] = {
        {INTEGER_KERNEL("x[i] + x[i]"), STATUS_WRONG,
         "signed overflow in an addition\nkernel.c:4:21: y[i] = x[i] + x[i];",
         "double_integer.uir"},
        {INTEGER_KERNEL("x[i] * 2"), STATUS_WRONG, "in a multiplication", "double_integer.uir"},
        {INTEGER_KERNEL("x[i] << 1"), STATUS_WRONG, "a shift", "double_integer.uir"},
        {KERNEL " { " WORK " int zero = 0, unused = 1 / zero; }", STATUS_WRONG, "by zero", NULL},
        {KERNEL " { " WORK " float big = 3e9f; int unused = big; }", STATUS_WRONG, "a cast", NULL},
        {KERNEL " { " WORK " int t[2], at = 2; t[at] = 0; }", STATUS_WRONG, "an index", NULL},
        {"inline int f(int v) { return v + 1; }\n" KERNEL " { " WORK " f(2147483647); }",
         STATUS_WRONG, "in an addition", NULL},
    };
    CHECK_CASES(cases);
}

static void kernels_that_do_not_build_say_why(void **state) {
    (void)state;
    static const Case cases[] = {
        {"\n" KERNEL " { y[0] = nowhere; }", STATUS_BUILD_ERROR, "kernel.c:2:42: error:", NULL},
        {"", STATUS_BUILD_ERROR, "does not define `kernel`", NULL},
        {"static " RIGHT, STATUS_BUILD_ERROR, "does not define `kernel`", NULL},
        {"int kernel = 1;", STATUS_BUILD_ERROR, "does not define `kernel`", NULL},
        {"\x1b[31m\xff\xfe", STATUS_BUILD_ERROR, "error:", NULL},
        {"#include <math.h>\n" KERNEL " { y[0] = expf(x[0]); }", STATUS_BUILD_ERROR, "came: expf",
         NULL},
        {"#include <stdio.h>\n" KERNEL " { for (;;) puts(\"more\"); }", STATUS_BUILD_ERROR,
         "came: puts", NULL},
        {"__attribute__((weak)) int getpid(void);\n" KERNEL " { y[0] = getpid(); }",
         STATUS_BUILD_ERROR, "came: getpid", NULL},
        {"int odd(void) __asm__(\"long_name\\360\");\n" KERNEL " { y[0] = odd(); }",
         STATUS_BUILD_ERROR, "came: long_name\\xf0", NULL},
    };
    CHECK_CASES(cases);
}

// This takes minutes if a pattern reads on to the end from each word.
static void a_flood_of_unfinished_includes_is_read(void **state) {
    (void)state;
    g_autoptr(GString) text = g_string_new(RIGHT "\n// ");
    while (text->len < 3 * MEBIBYTE) {
        g_string_append(text, "include<");
    }
    const Case cases[] = {{text->str, STATUS_PASS, NULL, NULL}};
    CHECK_CASES(cases);
}

static void runaway_kernels_get_their_own_status(void **state) {
    (void)state;
    static const Case cases[] = {
        {KERNEL " { for (;;) {} }", STATUS_TIMEOUT, "still running", NULL},
        {KERNEL " { __builtin_trap(); }", STATUS_CRASH, "killed by signal", NULL},
        {"#include <stdlib.h>\n" KERNEL " { for (;;) { volatile char *p = malloc(999); *p = 1; } }",
         STATUS_MEMORY, "memory", NULL},
        {KERNEL " { volatile char frame[1 << 20]; frame[0] = 1; kernel(x, y); frame[0] = 2; }",
         STATUS_MEMORY, NULL, NULL},
        {KERNEL " { volatile int n = 300 << 20; volatile char frame[n]; frame[0] = 1; }",
         STATUS_CRASH, "overflowed its stack", NULL},
#if defined(__linux__) && defined(__x86_64__)
        {KERNEL " { for (;;) { long call = 1; __asm__ volatile(\"syscall\" : \"+a\"(call)"
                " : \"D\"(1), \"S\"(x), \"d\"(280) : \"rcx\", \"r11\"); } }",
         STATUS_OUTPUT_LIMIT, "printed more", NULL},
#endif
        {RIGHT, STATUS_PASS, NULL, NULL},
    };
    KernelOptions options = usual_options();
    options.limits = (Limits){.seconds = 1, .memory = 64 * MEBIBYTE};
    check_cases(options, cases, G_N_ELEMENTS(cases));
}

static void a_kernel_may_have_thousands_of_buffers(void **state) {
    (void)state;
    g_autoptr(GString) program = g_string_new("%all0 = store (buffer 1 slot=0 dtype=i32) [0]\n");
    g_autoptr(GString) head = g_string_new("void kernel(int *b0");
    g_autoptr(GString) body = g_string_new(") { *b0 = 0;");
    for (int slot = 1; slot < 1100; slot++) {
        g_string_append_printf(
            program, "%%all%d = after %%all%d (store (buffer 1 slot=%d dtype=i32) [%d])\n", slot,
            slot - 1, slot, slot);
        g_string_append_printf(head, ", int *b%d", slot);
        g_string_append_printf(body, " *b%d = %d;", slot, slot);
    }
    g_autofree char *source = g_strconcat(head->str, body->str, " }", NULL);
    KernelJob job = job_for(&(Case){.source = source});
    job.program = toolkit_write(toolkit_folder(), "many.uir", program->str);
    KernelOptions options = usual_options();
    kernels_check(&options, &job, 1);
    g_autofree char *message = result_message(&job.result);
    assert_string_equal(message, "");
    assert_int_equal(job.result.status, STATUS_PASS);
}

// Runs the command that the failure of `test` offers.
static Process replay(const Case *test) {
    KernelJob job = job_for(test);
    KernelOptions options = usual_options();
    kernels_check(&options, &job, 1);
    assert_contains(job.result.detail, "inputs: sh ");
    Process process = RUN("sh", "-c", strstr(job.result.detail, "inputs: ") + strlen("inputs: "));
    result_free(&job.result);
    return process;
}

static void the_offered_command_shows_the_failure_again(void **state) {
    (void)state;
    g_setenv("UIRLAB_CACHE", toolkit_path(toolkit_folder(), "Zo\xc3\xab's cache"), TRUE);
    Process stale =
        replay(&(Case){.source = "static int n;\n" KERNEL " { " WORK " y[5] += n++; }"});
    assert_exit(stale, 1);
    assert_contains(stale.out.bytes, "call 1: 0 wrong\nbuffer 1, element 5: expected");
    process_free(&stale);

    Process trapped =
        replay(&(Case){.source = INTEGER_KERNEL("x[i] + x[i]"), .program = "double_integer.uir"});
    assert_true(trapped.code > 128);
    process_free(&trapped);
    // It has the grader's large stack, and its three threads.
    Process alike = replay(&(Case){.source = "#include <omp.h>\n" KERNEL
                                             " { volatile float big[5000000]; big[0] = 0; " WORK
                                             " if (omp_get_max_threads() == 3) y[5] = big[0]; }"});
    assert_contains(alike.out.bytes, "came 00000000\ncall 1: 1 wrong");
    process_free(&alike);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_kernels_pass_however_they_are_written),
        cmocka_unit_test(wrong_values_fail),
        cmocka_unit_test(scratch_that_is_not_zeroed_shows),
        cmocka_unit_test(stray_accesses_are_placed),
        cmocka_unit_test(undefined_behaviour_is_named_and_placed),
        cmocka_unit_test(kernels_that_do_not_build_say_why),
        cmocka_unit_test(a_flood_of_unfinished_includes_is_read),
        cmocka_unit_test(runaway_kernels_get_their_own_status),
        cmocka_unit_test(a_kernel_may_have_thousands_of_buffers),
        cmocka_unit_test(the_offered_command_shows_the_failure_again),
    };
    return cmocka_run_group_tests(tests, use_fresh_cache, NULL);
}
