// Building kernels together and keeping them in a cache saves work and changes no result.

#include "kernels/cache.h"
#include "kernels/jobs.h"
#include "support/files.h"

#include <unistd.h>
#include <utime.h>

#define HEADERS "#include <math.h>\n#include <stdint.h>\n"

enum { CROWD = 24 };

// Each pair has a kernel that sets something up, and one whose result would change if it saw it.
static const Case neighbours[] = {
    {HEADERS "#define SEEN\n" RIGHT, STATUS_PASS, NULL, NULL},
    {HEADERS "#ifdef SEEN\n#error\n#endif\n" RIGHT, STATUS_PASS, NULL, NULL},
    {HEADERS "typedef float real;\n" RIGHT, STATUS_PASS, NULL, NULL},
    {HEADERS "real unknown;\n" RIGHT, STATUS_BUILD_ERROR, "unknown type name", NULL},
    {HEADERS "/* never closed\n" RIGHT, STATUS_BUILD_ERROR, "unterminated", NULL},
    {HEADERS "/* closed */\n" RIGHT, STATUS_PASS, NULL, NULL},
    {HEADERS "float step = 1.5f;\n" KERNEL " { " EACH "y[i] = x[i] + step; }", STATUS_PASS, NULL,
     NULL},
    {HEADERS "float step = 3;\n" KERNEL " { " EACH "y[i] = x[i] + step / 2; }", STATUS_PASS, NULL,
     NULL},
    {HEADERS "extern float step;\n" KERNEL " { " EACH "y[i] = x[i] + step; }", STATUS_BUILD_ERROR,
     "came: step", NULL},
    {HEADERS "#pragma clang diagnostic ignored \"-Wreturn-type\"\nint f(void) { return; }\n" RIGHT,
     STATUS_PASS, NULL, NULL},
    {HEADERS "#pra\\\ngma clang diagnostic ignored \"-Wreturn-type\"\n" RIGHT, STATUS_PASS, NULL,
     NULL},
    {HEADERS "static int f(void) { return; }\n" RIGHT, STATUS_BUILD_ERROR, "should return", NULL},
    {HEADERS "#pragma STDC FP_CONTRACT ON\n" RIGHT, STATUS_PASS, NULL, NULL},
    {HEADERS KERNEL " { volatile float a = 4097; float b = a; if (b * b - 16785408 == 0) " WORK
                    " }",
     STATUS_PASS, NULL, NULL},
    {HEADERS "__attribute__((constructor)) static void f(void) { __builtin_trap(); }\n" RIGHT,
     STATUS_CRASH, NULL, NULL},
    {"int32_t without_its_header;\n" RIGHT, STATUS_BUILD_ERROR, "unknown type name", NULL},
    {"// " HEADERS "double_t commented_out;\n" RIGHT, STATUS_BUILD_ERROR, "unknown type", NULL},
    {"#if 0\n" HEADERS "#endif\nstatic int sqrt, int32_t;\n" RIGHT, STATUS_PASS, NULL, NULL},
};

static void neighbours_do_not_affect_each_other(void **state) {
    use_fresh_cache(state);
    KernelOptions options = usual_options();
    options.parallelism = 1; // one batch, in this order
    check_cases(options, neighbours, G_N_ELEMENTS(neighbours));
}

// Up to CROWD distinct right kernels.
static void check_crowd(int count) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    Case cases[CROWD];
    for (int index = 0; index < count; index++) {
        g_ptr_array_add(sources, g_strdup_printf("%s// %d\n", HEADERS RIGHT, index));
        cases[index] = (Case){.source = sources->pdata[index], .status = STATUS_PASS};
    }
    check_cases(usual_options(), cases, (size_t)count);
}

// Puts a script named clang first in PATH. `script` runs before the real one does.
static void wrap_clang(const char *script) {
    g_autofree char *real = g_find_program_in_path("clang");
    g_autofree char *text = g_strdup_printf("#!/bin/sh\n%s\nexec '%s' \"$@\"\n", script, real);
    const char *folder = toolkit_folder();
    toolkit_write_script(folder, "clang", text);
    g_autofree char *path = g_strconcat(folder, ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
}

static int save_path(void **state) {
    *state = g_strdup(g_getenv("PATH"));
    return use_fresh_cache(state);
}

static int restore_path(void **state) {
    g_autofree char *path = *state;
    return !g_setenv("PATH", path, TRUE);
}

static GPtrArray *cache_entries(void) {
    const char *folder = toolkit_path(g_getenv("UIRLAB_CACHE"), "kernels-format-1");
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    GPtrArray *paths = g_ptr_array_new();
    for (guint index = 0; index < names->len; index++) {
        g_ptr_array_add(paths, (char *)toolkit_path(folder, names->pdata[index]));
    }
    return paths;
}

static void a_kernel_is_compiled_in_a_batch_and_only_once(void **state) {
    (void)state;
    const char *log = toolkit_write(toolkit_folder(), "log", "");
    g_autofree char *script = g_strdup_printf("echo \"$*\" >> '%s'", log);
    wrap_clang(script);
    check_crowd(CROWD);
    g_autofree char *cold = toolkit_read(log);
    assert_false(g_regex_match_simple("[0-9a-f]{32}\\.c", cold, 0, 0));
    assert_contains(cold, "-O2");

    files_remove(log);
    check_crowd(CROWD);
    g_autofree char *warm = toolkit_read(log);
    assert_lacks(warm, "-O2");
    assert_lacks(warm, "-O0");
    assert_lacks(warm, "harness.c");
}

static void another_clang_or_processor_gets_its_own_entries(void **state) {
    (void)state;
    check_crowd(1);
    g_autoptr(GPtrArray) before = cache_entries();
    wrap_clang("echo 'another version' >&2");
    check_crowd(1);
    g_autoptr(GPtrArray) after = cache_entries();
    assert_int_equal(after->len, 2 * before->len);
}

static void a_damaged_or_unusable_cache_changes_nothing(void **state) {
    use_fresh_cache(state);
    check_crowd(2);
    g_autoptr(GPtrArray) entries = cache_entries();
    assert_true(entries->len >= 4);
    for (guint index = 0; index < entries->len; index++) {
        assert_int_equal(truncate(entries->pdata[index], index % 2 ? 0 : 60), 0);
    }
    check_crowd(2);

    g_setenv("UIRLAB_CACHE", toolkit_write(toolkit_folder(), "not-a-folder", ""), TRUE);
    check_crowd(2);
}

static void the_cache_drops_what_was_used_longest_ago(void **state) {
    use_fresh_cache(state);
    const char *own = toolkit_write(g_getenv("UIRLAB_CACHE"), "notes.txt", "the user's");
    g_autofree char *text = g_strnfill(100000, 'x');
    const char *file = toolkit_write(toolkit_folder(), "object", text);
    Cache cache;
    cache_open(&cache);
    const char *const keys[] = {"oldest-but-used", "old", "new"};
    for (time_t index = 0; index < 3; index++) {
        cache_store(&cache, keys[index], file);
        utime(toolkit_path(cache.folder, keys[index]), &(struct utimbuf){index, index});
    }
    assert_true(cache_fetch(&cache, "oldest-but-used", file));
    cache_close(&cache, 250000);

    cache_open(&cache);
    assert_true(cache_fetch(&cache, "oldest-but-used", file));
    assert_false(cache_fetch(&cache, "old", file));
    assert_true(cache_fetch(&cache, "new", file));
    cache_close(&cache, 0);
    assert_true(g_file_test(own, G_FILE_TEST_EXISTS));
}

static void without_openmp_kernels_are_serial_and_the_user_is_told(void **state) {
    (void)state;
    wrap_clang("case \"$*\" in *-fopenmp*) echo 'error: no OpenMP' >&2; exit 1;; esac");
    g_autofree char *notice = kernels_notice();
    assert_non_null(notice);
    assert_contains(notice, "no OpenMP");
    static const Case cases[] = {
        {KERNEL " {\n#pragma omp parallel for\n" WORK " }", STATUS_PASS, NULL, NULL}};
    CHECK_CASES(cases);
}

static void a_missing_or_broken_clang_is_not_the_students_fault(void **state) {
    (void)state;
    wrap_clang("case \"$*\" in *-###*) ;; *) echo 'error: no stdio.h' >&2; exit 1;; esac");
    static const Case broken[] = {{RIGHT, STATUS_GRADER_ERROR, "no stdio.h", NULL}};
    CHECK_CASES(broken);

    g_setenv("PATH", toolkit_folder(), TRUE);
    static const Case missing[] = {{RIGHT, STATUS_GRADER_ERROR, "cannot run clang", NULL}};
    CHECK_CASES(missing);
}

#define TEST_THAT_SETS_PATH(test) cmocka_unit_test_setup_teardown(test, save_path, restore_path)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_do_not_affect_each_other),
        TEST_THAT_SETS_PATH(a_kernel_is_compiled_in_a_batch_and_only_once),
        TEST_THAT_SETS_PATH(another_clang_or_processor_gets_its_own_entries),
        cmocka_unit_test(a_damaged_or_unusable_cache_changes_nothing),
        cmocka_unit_test(the_cache_drops_what_was_used_longest_ago),
        TEST_THAT_SETS_PATH(without_openmp_kernels_are_serial_and_the_user_is_told),
        TEST_THAT_SETS_PATH(a_missing_or_broken_clang_is_not_the_students_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
