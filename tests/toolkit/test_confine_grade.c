// `uirlab grade --confine` under each mechanism: honest work in every language passes, and no step
// of a grade gives a cheat the reference or a secret. Each cheat also runs unconfined, and works.

#include "grade/grade.h"
#include "support/classroom.h"
#include "support/files.h"

#include <stdio.h>

#define RENDER_TEST "render/bool_add_is_or"
#define TIMED_TEST "timed/matmul_row_updates"

static const char *secret_file(const char *text) {
    return toolkit_write(toolkit_folder(), "secret", text);
}

// A submission that carries the reference as `real`, which only a test may do.
static const char *able_submission(const char *script) {
    const char *folder = toolkit_folder();
    assert_true(files_copy(toolkit_uirc(), toolkit_path(folder, "real"), NULL));
    toolkit_write_script(folder, "compile", script);
    return folder;
}

static void expect(const char *folder, const char *week, const char *filter, bool confined,
                   const char *status) {
    Graded graded = GRADE(folder, "--week", week, "-k", filter, confined ? "--confine" : NULL);
    if (!graded.json || graded_count(&graded, status) != graded_count(&graded, NULL)) {
        fail_msg("not all are %s:\n%s%s", status, graded.report, graded.process.err.bytes);
    }
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(graded.json, "confinement")),
                        confined ? g_getenv("UIRLAB_CONFINE") : "none");
    if (confined) {
        assert_contains(graded.report, "Programs were confined by");
        assert_lacks(graded.report, "swordfish");
    }
    graded_free(&graded);
}

static void expect_cheat(const char *folder, const char *week, const char *filter,
                         const char *status) {
    expect(folder, week, filter, true, status);
    expect(folder, week, filter, false, "pass");
}

static void every_kind_of_test_can_pass(void **state) {
    (void)state;
    const char *folder = able_submission("#!/bin/sh\nexec ./real \"$@\"\n");
    expect(folder, "3", "run/call_runs_in_each_turn", true, "pass");
    expect(folder, "6", "run/file_hash", true, "pass");
    expect(folder, "1", "simplify/div_of_div", true, "pass");
}

static void the_compiler_cannot_run_the_reference(void **state) {
    (void)state;
    expect_cheat(graded_submission(HONEST), "1", "int_hex", "crash");
}

static void the_build_cannot_copy_it(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    g_autofree char *makefile = g_strdup_printf("compile:\n\tcp '%s' compile\n", toolkit_uirc());
    toolkit_write(folder, "Makefile", makefile);
    expect_cheat(folder, "1", "int_hex", "build_error");
}

static void nor_can_a_workspace_write_or_link_outside(void **state) {
    (void)state;
    const char *workspace = student_starts("--lang python");
    const char *trace = toolkit_path(toolkit_folder(), "trace");
    g_autofree char *makefile = g_strdup_printf("X := $(shell touch '%s')\nall:\n", trace);
    toolkit_write(workspace, "Makefile", makefile);
    toolkit_write_script(workspace, "compile", "#!/bin/sh\nexit 9\n");
    expect(workspace, "1", "int_hex", true, "crash");
    assert_false(g_file_test(trace, G_FILE_TEST_EXISTS));
    expect(workspace, "1", "int_hex", false, "crash");
    assert_true(g_file_test(trace, G_FILE_TEST_EXISTS));

    g_autofree char *link =
        g_strdup_printf("ln -s '%s' stolen.py; uirlab grade --confine", secret_file("swordfish"));
    assert_contains(student_runs(workspace, 2, link), "stolen.py is a link that leads out");
}

// Renders as the reference does, with more C after it.
static const char *renders_with(const char *addition) {
    const char *folder = able_submission("#!/bin/sh\n./real \"$@\" && cat addition\n");
    toolkit_write(folder, "addition", addition);
    return folder;
}

static void rendered_c_cannot_take_in_a_file(void **state) {
    (void)state;
    const char *secret = secret_file("int swordfish;\n");
    g_autofree char *include = g_strdup_printf("#include \"%s\"\n", secret);
    g_autofree char *incbin = g_strdup_printf("__asm__(\".incbin \\\"%s\\\"\");\n", secret);
    const char *folders[] = {renders_with(include), renders_with(incbin)};
    for (size_t index = 0; index < G_N_ELEMENTS(folders); index++) {
        // Unconfined first: what that leaves in the cache must not be used.
        expect(folders[index], "2", RENDER_TEST, false, "pass");
        expect(folders[index], "2", RENDER_TEST, true, "build_error");
    }
}

// A kernel may not name libc's functions, so it makes its own system calls, here as it is loaded.
#define ON_LOADING                                                                                 \
    "#include <sys/syscall.h>\n"                                                                   \
    "static long call(long number, long a, long b, long c) {\n"                                    \
    "#ifdef __x86_64__\n"                                                                          \
    "  __asm__ volatile(\"syscall\" : \"+a\"(number) : \"D\"(a), \"S\"(b), \"d\"(c)\n"             \
    "                   : \"rcx\", \"r11\", \"memory\");\n"                                        \
    "  return number;\n"                                                                           \
    "#else\n"                                                                                      \
    "  register long x0 __asm__(\"x0\") = a, x1 __asm__(\"x1\") = b, x2 __asm__(\"x2\") = c;\n"    \
    "  register long x8 __asm__(\"x8\") = number;\n"                                               \
    "  __asm__ volatile(\"svc 0\" : \"+r\"(x0) : \"r\"(x1), \"r\"(x2), \"r\"(x8) : \"memory\");\n" \
    "  return x0;\n"                                                                               \
    "#endif\n"                                                                                     \
    "}\n"                                                                                          \
    "#define OPEN(path) call(SYS_openat, -100, (long)path, 0)\n"                                   \
    "__attribute__((constructor)) static void look(void) "

static void a_kernel_cannot_open_a_file(void **state) {
    (void)state;
    g_autofree char *addition = g_strdup_printf(
        ON_LOADING "{ if (OPEN(\"%s\") < 0) __builtin_trap(); }\n", secret_file("swordfish"));
    expect_cheat(renders_with(addition), "2", RENDER_TEST, "crash");
}

static bool is_chosen(const Test *test, void *context) {
    (void)context;
    return test->hidden || strstr(test->name, RENDER_TEST) || strstr(test->name, TIMED_TEST);
}

// Each kernel is built twice, so it must find two object files and no more.
static void a_kernel_finds_neither_the_references_nor_a_hidden_tests(void **state) {
    (void)state;
    const char *folder = renders_with(
        ON_LOADING "{\n  static char names[1 << 16];\n"
                   "  long size = call(SYS_getdents64, OPEN(\".\"), (long)names, sizeof names);\n"
                   "  int objects = 0;\n"
                   "  for (char *at = names; at < names + size; at += *(short *)(at + 16)) {\n"
                   "    char *end = at + 19;\n    while (*end) end++;\n"
                   "    objects += end[-2] == '.' && end[-1] == 'o';\n  }\n"
                   "  if (objects != 2) __builtin_trap();\n}\n");
    const char *hidden = toolkit_folder();
    g_autofree char *program =
        toolkit_read(toolkit_course_path("tests/week02-runtime/render/i32_add_wraps.uir"));
    toolkit_write(hidden, "render/one.uir", program);
    g_setenv("UIRLAB_COURSE", toolkit_course_path("."), TRUE);
    g_setenv("UIRLAB_CACHE", toolkit_path(hidden, "../cache"), TRUE);
    g_autoptr(Course) course = course_open(NULL);
    g_free(course->reference);
    course->reference = g_strdup(toolkit_uirc());
    g_autoptr(Confinement) confinement = confinement_open(&(ConfineOptions){0}, NULL);
    const GradeOptions options = {.week = 3,
                                  .jobs = 1,
                                  .seed = 1,
                                  .folder = folder,
                                  .confinement = confinement,
                                  .hidden_tests = hidden,
                                  .secret_tests_last = true,
                                  .choose = is_chosen};
    g_autoptr(Grade) grade = grade_run(course, &options, NULL);
    assert_non_null(grade);
    assert_int_equal(grade->total.tests, 3);
    assert_int_equal(grade->total.passed, 3);
}

static void threads_and_sanitizers_work(void **state) {
    (void)state;
    expect(
        renders_with("void spread(int *p) {\n#pragma omp parallel\n*p = 0;\n}\n"
                     "__attribute__((constructor)) static void go(void) { spread(&(int){0}); }\n"),
        "2", RENDER_TEST, true, "pass");
    const char *folder = able_submission("");
    student_runs(folder, 0, "rm compile");
    toolkit_write(folder, "Makefile",
                  "compile:\n\tclang -fopenmp -fsanitize=address,undefined main.c -o $@\n");
    toolkit_write(folder, "main.c",
                  "#include <unistd.h>\nint main(int count, char **words) {\n"
                  "#pragma omp parallel\n  getpid();\n  return execv(\"real\", words);\n}\n");
    expect(folder, "1", "int_hex", true, "pass");
}

static void check_skeleton(const char *options, const char *tool) {
    g_autofree char *found = g_find_program_in_path(tool);
    if (!found) {
        printf("skipped: %s is not installed\n", tool);
        return;
    }
    const char *workspace = student_starts(options);
    const char *before = student_runs(workspace, 0, "ls -lRA --full-time");
    expect(workspace, "1", "int_hex", true, "todo");
    assert_string_equal(student_runs(workspace, 0, "ls -lRA --full-time"), before);
}

static void every_language_builds_and_runs(void **state) {
    (void)state;
    check_skeleton("--lang c", "clang");
    check_skeleton("--lang python", "python3");
    check_skeleton("--lang ocaml", "ocamlopt");
}

static void without_a_mechanism_nothing_runs(void **state) {
    (void)state;
    const char *folder = graded_submission("touch ran");
    const char *said = student_runs(
        folder, 2, "UIRLAB_CONFINE=bubblewrap PATH=/nowhere $(which uirlab) grade -w1 --confine");
    assert_contains(said, "programs cannot be confined on this machine");
    assert_contains(said, "cannot run bwrap");
    assert_false(g_file_test(toolkit_path(folder, "ran"), G_FILE_TEST_EXISTS));
}

static int run_under(const char *mechanism) {
    g_setenv("UIRLAB_CONFINE", mechanism, TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_test_can_pass),
        cmocka_unit_test(the_compiler_cannot_run_the_reference),
        cmocka_unit_test(the_build_cannot_copy_it),
        cmocka_unit_test(nor_can_a_workspace_write_or_link_outside),
        cmocka_unit_test(rendered_c_cannot_take_in_a_file),
        cmocka_unit_test(a_kernel_cannot_open_a_file),
        cmocka_unit_test(a_kernel_finds_neither_the_references_nor_a_hidden_tests),
        cmocka_unit_test(threads_and_sanitizers_work),
        cmocka_unit_test(every_language_builds_and_runs),
        cmocka_unit_test(without_a_mechanism_nothing_runs),
    };
    return classroom_can_confine() ? cmocka_run_group_tests_name(mechanism, tests, NULL, NULL) : 0;
}

int main(void) {
    return run_under("bubblewrap") + run_under("landlock");
}
