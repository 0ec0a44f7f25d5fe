// `uirlab course stubs` and `uirlab course lessons`: what they write, and the drift that they find.

#include "course_copy.h"

#define PAGE "lessons/" WEEK_1 "/01-page.md"

static void assert_file(const char *folder, const char *name, const char *expected) {
    g_autofree char *text = toolkit_read(toolkit_path(folder, name));
    assert_string_equal(text, expected);
}

static const char solution[] =
    "// Purpose.\n"
    "#include \"fail.h\"\n"
    "\n"
    "#define SECRET 1\n"
    "\n"
    "enum { SHARED = 2, OTHER };\n"
    "\n"
    "typedef struct {\n"
    "    int x;\n"
    "} Walk;\n"
    "\n"
    "// The method.\n"
    "static const char table[] = \"}; {\\\"\";\n"
    "\n"
    "static int helper(Walk walk) { // }\n"
    "    return walk.x + table['}' - '}'] + SECRET;\n"
    "}\n"
    "\n"
    "int given(void) {\n"
    "    return SHARED; /* not helper */\n"
    "}\n"
    "\n"
    "// Exercise 1.15: try it.\n"
    "int tried(int (*each)(int a, int b), const char *const names[2]) {\n"
    "    return helper((Walk){each(1, 2)}) + !names;\n"
    "}\n"
    "\n"
    "// Exercise 1.16: again.\n"
    "int again(void) {\n"
    "    return 1;\n"
    "}\n";

static const char stub[] = "// Purpose.\n"
                           "#include \"fail.h\"\n"
                           "\n"
                           "enum { SHARED = 2, OTHER };\n"
                           "\n"
                           "int given(void) {\n"
                           "    return SHARED; /* not helper */\n"
                           "}\n"
                           "\n"
                           "// Exercise 1.15: try it.\n"
                           "int tried(int (*each)(int a, int b), const char *const names[2]) {\n"
                           "    (void)each, (void)names;\n"
                           "    TODO(\"1.15\");\n"
                           "}\n"
                           "\n"
                           "// Exercise 1.16: again.\n"
                           "int again(void) {\n"
                           "    TODO(\"1.16\");\n"
                           "}\n";

static void a_stub_loses_its_answers_and_what_only_they_use(void **state) {
    (void)state;
    const char *course = course_copy();
    toolkit_write(course, "solutions/" WEEK_1 "/extra.c", solution);
    assert_outcome(COURSE(course, "stubs", "--check"), 1, "extra.c: it is missing");
    assert_outcome(COURSE(course, "stubs"), 0, "");
    assert_file(course, "starter/" WEEK_1 "/extra.c", stub);

    g_autoptr(GString) from_windows = g_string_prepend(g_string_new(solution), "\xef\xbb\xbf");
    g_string_replace(from_windows, "\n", "\r\n", 0);
    toolkit_write(course, "solutions/" WEEK_1 "/extra.c", from_windows->str);
    assert_outcome(COURSE(course, "stubs", "--check"), 0, "");
}

static void a_stretch_stub_declines(void **state) {
    (void)state;
    const char *course = course_copy();
    toolkit_write(course, "solutions/" WEEK_1 "/extra.c",
                  "// Purpose.\n#include <stdbool.h>\n\n"
                  "// Stretch 1.15: try it.\nbool tried(int x) {\n    return x > 0;\n}\n");
    assert_outcome(COURSE(course, "stubs"), 0, "");
    assert_file(
        course, "starter/" WEEK_1 "/extra.c",
        "// Purpose.\n#include <stdbool.h>\n\n"
        "// Stretch 1.15: try it.\nbool tried(int x) {\n    (void)x;\n    return false;\n}\n");
}

static void stubs_that_drift_or_have_no_solution_are_reported(void **state) {
    (void)state;
    const char *course = course_copy();
    toolkit_write(course, "starter/" WEEK_1 "/lexer.c", "edited\n");
    toolkit_write(course, "starter/" WEEK_1 "/stray.c", stub);
    assert_outcome(COURSE(course, "stubs", "--check"), 1, "lexer.c: it is out of date");
    assert_file(course, "starter/" WEEK_1 "/lexer.c", "edited\n");
    assert_outcome(COURSE(course, "stubs"), 1, "stray.c: this stub has no solutions/");
}

static void blocks_are_filled_and_then_checked(void **state) {
    (void)state;
    const char *course = course_copy();
    toolkit_write(course, "lessons/" WEEK_1 "/a.uir", "%c = assert 1 2");
    toolkit_write(course, "lessons/" WEEK_1 "/a.h", solution);
    toolkit_write(course, PAGE,
                  "<!-- file: a.uir -->\n```text\nold\n```\n"
                  "<!-- file: a.h table -->\n"
                  "1. Item\n   <!-- run: uirc a.uir; echo '``' '```' >&2; false -->\n"
                  "\n````md\n<!-- run: not a marker -->\n````\n");
    assert_outcome(COURSE(course, "lessons", "1"), 0, "");
    const char *filled = "<!-- file: a.uir -->\n```text\n%c = assert 1 2\n```\n"
                         "<!-- file: a.h table -->\n```c\n// The method.\n"
                         "static const char table[] = \"}; {\\\"\";\n```\n"
                         "1. Item\n   <!-- run: uirc a.uir; echo '``' '```' >&2; false -->\n"
                         "   ````console\n   $ uirc a.uir; echo '``' '```' >&2; false\n";
    g_autofree char *page = toolkit_read(toolkit_path(course, PAGE));
    assert_contains(page, filled);
    assert_contains(page, "   MISMATCH a.uir\n");
    assert_contains(page, "   `` ```\n   ````\n\n````md\n<!-- run: not a marker -->\n````\n");
    assert_outcome(COURSE(course, "lessons", "--check"), 0, "");

    toolkit_write(course, "lessons/" WEEK_1 "/a.uir", "%c = assert 2 2\n");
    assert_outcome(COURSE(course, "lessons", "--check", "1"), 1, "should be: %c = assert 2 2");
    assert_file(course, PAGE, page);
}

static void a_sample_may_change_but_must_succeed(void **state) {
    (void)state;
    const char *course = course_copy();
    toolkit_write(course, "README.md", "<!-- sample: cat time -->\n");
    toolkit_write(course, "time", "1 s\n");
    assert_outcome(COURSE(course, "lessons"), 0, "");
    toolkit_write(course, "time", "2 s\n");
    assert_outcome(COURSE(course, "lessons"), 0, "");
    assert_outcome(COURSE(course, "lessons", "--check"), 0, "");
    assert_file(course, "README.md",
                "<!-- sample: cat time -->\n```console\n$ cat time\n1 s\n```\n");
    assert_outcome(COURSE(course, "lessons", "--samples"), 0, "");
    assert_file(course, "README.md",
                "<!-- sample: cat time -->\n```console\n$ cat time\n2 s\n```\n");
    toolkit_write(course, "README.md", "<!-- sample: cat ./time -->\n```\n$ cat time\n2 s\n```\n");
    assert_outcome(COURSE(course, "lessons", "--check"), 1, "should be: $ cat ./time");
    course_shell(course, "rm time");
    assert_outcome(COURSE(course, "lessons", "--check"), 1, "README.md:1: this command exited");
}

// On a machine with a GPU, `uirlab gpu` would add a time to the page.
static void only_a_sample_may_use_a_gpu(void **state) {
    (void)state;
    const char *course = course_copy();
    toolkit_write(course, "README.md",
                  "<!-- run: echo run on [$CUDA_VISIBLE_DEVICES] -->\n"
                  "<!-- sample: echo sample on [$CUDA_VISIBLE_DEVICES] -->\n");
    g_setenv("CUDA_VISIBLE_DEVICES", "3", TRUE);
    assert_outcome(COURSE(course, "lessons"), 0, "");
    g_autofree char *page = toolkit_read(toolkit_path(course, "README.md"));
    assert_contains(page, "\nrun on []\n");
    assert_contains(page, "\nsample on [3]\n");
}

static void a_block_that_cannot_be_filled_leaves_the_page_alone(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"<!-- file: ../../solutions/" WEEK_1 "/lexer.c lexer_next -->\n", "is a solution"},
        {"<!-- file: ../../starter/" WEEK_1 "/lexer.h absent -->\n", "does not declare absent"},
        {"<!-- file: absent.uir -->\n", "absent.uir does not exist"},
        {"<!-- run: no-such-command -->\n", "status 127"},
        {"<!-- run: cd ../.. && pwd -P -->\n", "a path of this machine"},
        {"<!-- rnu: true -->\n", "not rnu"},
        {"<!-- bug: absent -->\n", "there is no bug named absent"},
        {"<!-- run: true -->\n```\nThe rest of the page.\n", "01-page.md:2: this block is never"},
    };
    const char *course = course_copy();
    course_write_bugs(course, "");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        toolkit_write(course, PAGE, cases[i][0]);
        assert_outcome(COURSE(course, "lessons"), 1, cases[i][1]);
        assert_file(course, PAGE, cases[i][0]);
    }
}

static void a_bug_block_is_the_graders_report(void **state) {
    (void)state;
    const char *course = course_copy();
    course_write_bugs(course, "{" TRUNCATING ", \"caught_by\": \"run/floor\"}");
    toolkit_write(course, PAGE, "<!-- bug: truncating -->\n");
    assert_outcome(COURSE(course, "lessons"), 0, "");
    g_autofree char *page = toolkit_read(toolkit_path(course, PAGE));
    assert_contains(page, "Rounds down.");
    assert_contains(page, " ./compile run tests/" WEEK_1 "/run/floor.uir\n");
    assert_lacks(page, "mismatch_floor");
    assert_outcome(COURSE(course, "lessons", "--check"), 0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stub_loses_its_answers_and_what_only_they_use),
        cmocka_unit_test(a_stretch_stub_declines),
        cmocka_unit_test(stubs_that_drift_or_have_no_solution_are_reported),
        cmocka_unit_test(blocks_are_filled_and_then_checked),
        cmocka_unit_test(a_sample_may_change_but_must_succeed),
        cmocka_unit_test(only_a_sample_may_use_a_gpu),
        cmocka_unit_test(a_block_that_cannot_be_filled_leaves_the_page_alone),
        cmocka_unit_test(a_bug_block_is_the_graders_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
