// `uirlab course bugs`, `plant`, `unlocks` and `check`: each check fails when it should.

#include "course_copy.h"

#define TESTS "tests/" WEEK_1 "/"
#define LESSONS "lessons/" WEEK_1 "/"

static void assert_all(const char *text, const char *const *parts) {
    for (; *parts; parts++) {
        assert_contains(text, *parts);
    }
}
#define ASSERT_ALL(text, ...) assert_all(text, (const char *const[]){__VA_ARGS__, NULL})

static void a_bug_must_fail_its_recorded_test(void **state) {
    (void)state;
    const char *course = course_copy();
    course_write_bugs(course, "{" TRUNCATING ", \"caught_by\": \"run/sum\"}");
    assert_outcome(COURSE(course, "bugs"), 1, "truncating is not caught by run/sum");
    assert_outcome(COURSE(course, "bugs", "--find"), 0, "");
    g_autofree char *bugs = toolkit_read(toolkit_path(course, TESTS "bugs.json"));
    assert_contains(bugs, "floor\"");
    assert_outcome(COURSE(course, "bugs", "truncating"), 0, "");

    assert_outcome(COURSE(course, "plant", "1", "truncating", "new/folder"), 0, "");
    assert_outcome(RUN_IN(course, "new/folder/compile", "run", TESTS "run/floor.uir"), 1,
                   "mismatch");
}

static void a_search_falls_back_on_the_exercise_tests(void **state) {
    (void)state;
    const char *course = course_copy();
    course_write_bugs(course,
                      "{\"name\": \"hex\", \"file\": \"integers.c\", \"find\": \"? 16 : 10\","
                      "\"replace\": \"? 10 : 10\"},"
                      "{\"name\": \"harmless\", \"file\": \"integers.c\","
                      "\"find\": \"? 16 : 10\", \"replace\": \"? 16 : 5 + 5\"}");
    assert_outcome(COURSE(course, "bugs", "--find"), 1, "no test catches harmless");
    g_autofree char *bugs = toolkit_read(toolkit_path(course, TESTS "bugs.json"));
    assert_contains(bugs, "\"caught_by\": \"exercise/1.2\"");
    assert_outcome(COURSE(course, "bugs", "hex"), 0, "");
}

static void a_program_is_unlocked_by_the_last_exercise_that_it_needs(void **state) {
    (void)state;
    const char *course = course_copy();
    assert_outcome(COURSE(course, "unlocks"), 0, "");
    g_autofree char *unlocks = toolkit_read(toolkit_path(course, TESTS "unlocks.json"));
    assert_contains(unlocks, "\"1.1\": [],");
    assert_contains(unlocks, "\"1.12\": [\n      \"run/floor\",");
    assert_outcome(COURSE(course, "unlocks", "--check"), 0, "");
    toolkit_write(course, TESTS "run/more.uir", "%c = assert 1 1\n");
    assert_outcome(COURSE(course, "unlocks", "--check"), 1, "out of date");
}

static void faults_in_programs_exercises_and_bugs_are_named(void **state) {
    (void)state;
    const char *course = course_copy();
    toolkit_write(course, TESTS "run/lone.uir", "# No twin.\n%c = assert 1 2\n");
    toolkit_write(course, TESTS "run/rejected_floor.uir", "# Off.\n# line: 9\n%c = assert\n");
    toolkit_write(course, TESTS "simplify/bare.uir", "%c = call 1\n");
    toolkit_write(course, TESTS "simplify/free.uir", "# No cost.\n%c = call 1\n");
    toolkit_write(course, "starter/" WEEK_1 "/exercises.json",
                  "{\"format\": 1, \"exercises\": [{\"number\": \"1.1\", \"title\": \"T\","
                  "\"file\": \"parser.c\", \"hints\": [\"In C: a\", \"b\"]}]}");
    course_write_bugs(course,
                      "{\"name\": \"vague\", \"story\": \"S\", \"file\": \"lexer.c\","
                      "\"find\": \"return\", \"replace\": \"\", \"caught_by\": \"run/no\"}");
    Process check = COURSE(course, "check");
    assert_exit(check, 1);
    ASSERT_ALL(check.err.bytes, "lone.uir: it has no mismatch_", "but the oracle says MISMATCH",
               "`# line: 9`, but the oracle blames line 3", "bare.uir: it must open with a comment",
               "free.uir: it needs a `# cost", "test programs: 8, but the standard is at least",
               "test_1_01.c: it is missing", "the \"file\" that holds it", "only the last is",
               "hints for any language: 1,", "must list the solution's", "occurs more than once",
               "names no test of this week", "planted bugs: 1,");
    assert_lacks(check.err.bytes, "sum.uir");
    assert_lacks(check.err.bytes, "test_1_02.c");
    process_free(&check);
}

static void write_sound_lesson(const char *course) {
    g_autoptr(GString) page =
        g_string_new("![A](light.svg) [B](#code-it) `[c](no)`\n<!-- bug: a -->\n");
    for (int i = 0; i < 1500; i++) {
        g_string_append(page, "word ");
    }
    g_string_append(page, "\n## Code it\n## Check yourself\n");
    for (int i = 1; i <= 2; i++) {
        g_string_append_printf(page,
                               "**%d. Why?**\n<details><summary>Hint</summary>\n\nSo.</details>\n"
                               "<details><summary>Answer</summary>\n\nThus.</details>\n",
                               i);
    }
    toolkit_write(course, LESSONS "01-sound.md", page->str);
    toolkit_write(course, LESSONS "light.svg", "<svg><rect fill=\"white\"/></svg>");
}

static void faults_in_pages_are_named(void **state) {
    (void)state;
    const char *course = course_copy();
    write_sound_lesson(course);
    toolkit_write(course, LESSONS "README.md", "[One](01-sound.md) ![Dark](dark.svg)\n");
    toolkit_write(course, LESSONS "dark.svg", "<svg/>");
    toolkit_write(course, LESSONS "lab.md", "1.10\n");
    toolkit_write(course, LESSONS "02-poor.md",
                  "[A](gone.md) [B](01-sound.md#gone)\n## Check yourself\n**1. Why?**\n");
    course_shell(course, "mkdir docs; sed 's/^ *//' solutions/*/lexer.c > docs/leak.md\n"
                         "cp starter/*/lexer.c docs/stub.md");
    Process check = COURSE(course, "check");
    assert_exit(check, 1);
    ASSERT_ALL(check.err.bytes, "02-poor.md:1: gone.md is not in the course", "leads to no heading",
               "dark.svg needs a white background", "no link to 02-poor.md", "out exercise 1.1\n",
               "02-poor.md: words: 6,", "pictures: 0,", "planted bugs shown: 0,", "sections: 0,",
               "question 1 needs a Hint", "lessons: 2,", "this code is from a solution");
    assert_lacks(check.err.bytes, "01-sound.md:");
    assert_lacks(check.err.bytes, "docs/stub.md");
    assert_lacks(check.err.bytes, "exercise 1.10");
    process_free(&check);
}

static void the_slow_checks_find_weak_tests_and_hidden_faults(void **state) {
    (void)state;
    const char *course = course_copy();
    course_write_bugs(course, "");
    toolkit_write(course, TESTS "weakest.json", "{\"format\": 1, \"edits\": [{" TRUNCATING "}]}");
    // This test calls none of its own exercise, and one that comes later.
    toolkit_write(course, TESTS "exercises/test_1_01.c",
                  "#include \"integers.h\"\nint test_1_01(void);\n"
                  "int test_1_01(void) { return integer_wrap(0); }\n");
    // An overflow that changes no result.
    course_shell(course, "cd solutions/*; sed 's/^Interval bounds_add.*/& volatile int big = "
                         "INT32_MAX; big = big + 1;/' bounds.c > new; mv new bounds.c");
    Process check = COURSE(course, "check", "--slow");
    assert_exit(check, 1);
    ASSERT_ALL(check.err.bytes, "with only lexer_next as a stub, the test of exercise 1.1 must",
               "exercise 1.1 must pass before later ones", "unlocks.json: it is missing",
               "sum.uir: crash for the solution under sanitizers",
               "floor.uir: wrong for the weakest solution");
    assert_lacks(check.err.bytes, "exercise 1.2 must");
    assert_contains(check.out.bytes, "the starter passes 0 of 4 tests");
    process_free(&check);
}

static void bad_usage_is_told_apart_from_a_problem(void **state) {
    (void)state;
    const char *course = course_copy();
    course_write_bugs(course, "");
    assert_outcome(COURSE(course, "stub"), 2, "there is no tool 'stub'");
    assert_outcome(COURSE(course, "check", "--week", "7"), 2, "there is no week 7");
    assert_outcome(COURSE(course, "check", "--find"), 2, "--find");
    assert_outcome(COURSE(course, "lessons", "gone.md"), 2, "neither a file nor a week");
    assert_outcome(COURSE(course, "bugs", "gone"), 2, "no planted bug named gone");
    assert_outcome(COURSE(course, "plant", "1"), 2, "plant WEEK NAME DIR");
    toolkit_write(course, TESTS "bugs.json", "{\n\"format\": 1,\n]");
    assert_outcome(COURSE(course, "bugs"), 1, "bugs.json:3: this is not valid JSON");
    toolkit_write(course, TESTS "bugs.json", "{\"format\": 2}");
    assert_outcome(COURSE(course, "bugs"), 1, "bugs.json has format 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bug_must_fail_its_recorded_test),
        cmocka_unit_test(a_search_falls_back_on_the_exercise_tests),
        cmocka_unit_test(a_program_is_unlocked_by_the_last_exercise_that_it_needs),
        cmocka_unit_test(faults_in_programs_exercises_and_bugs_are_named),
        cmocka_unit_test(faults_in_pages_are_named),
        cmocka_unit_test(the_slow_checks_find_weak_tests_and_hidden_faults),
        cmocka_unit_test(bad_usage_is_told_apart_from_a_problem),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
