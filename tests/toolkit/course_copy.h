// Small courses of their own for the tests of `uirlab course`, which may change them freely.

#ifndef TESTS_COURSE_COPY_H
#define TESTS_COURSE_COPY_H

#include "support/toolkit.h"

#define WEEK_1 "week01-graphs"

// COURSE(folder, "stubs", "--check") runs `uirlab course stubs --check` in and on that course.
#define COURSE(folder, ...)                                                                        \
    RUN_IN(folder, "env", "UIRLAB_COURSE=.", toolkit_uirlab(), "course", __VA_ARGS__)

static inline void course_shell(const char *folder, const char *script) {
    Process shell = RUN_IN(folder, "sh", "-ec", script, "sh", toolkit_course_path("."));
    assert_exit(shell, 0);
    process_free(&shell);
}

// Week 1's real compiler, with no lessons or bugs, the test of exercise 1.2, and four programs.
static inline const char *course_copy(void) {
    const char *folder = toolkit_folder();
    course_shell(folder, "week=" WEEK_1 "\n"
                         "mkdir -p starter solutions tests/$week\n"
                         "cp -r \"$1/starter/$week\" starter\n"
                         "cp -r \"$1/solutions/$week\" solutions\n"
                         "cp \"$1/tests/standards.json\" tests\n"
                         "cp -r \"$1/tests/$week/exercises\" tests/$week\n"
                         "find tests -name 'test_*' ! -name test_1_02.c -exec rm {} +\n");
    const char *tests = toolkit_path(folder, "tests/" WEEK_1);
    toolkit_write(
        tests, "week.json",
        "{\"format\": 1, \"title\": \"T\", \"points\": {\"run\": 10}, \"random_tests\": {},"
        "\"limits\": {\"seconds\": 10, \"memory_mib\": 1024, \"output_mib\": 4,"
        "\"build_seconds\": 9}}");
    toolkit_write(tests, "run/floor.uir", "# Rounds down.\n%a = div -7 2\n%c = assert %a -4\n");
    toolkit_write(tests, "run/mismatch_floor.uir", "# Not up.\n%a = div -7 2\n%c = assert %a -3\n");
    toolkit_write(tests, "run/sum.uir", "# Adds.\n%a = add 1 2\n%c = assert %a 3\n");
    toolkit_write(tests, "run/rejected_sum.uir",
                  "# A name is bound.\n# line: 3\n%a = add 1 %b\n%c = assert %a 3\n");
    return folder;
}

// A planted bug that run/floor catches, for the inside of a JSON object.
#define TRUNCATING                                                                                 \
    "\"name\": \"truncating\", \"story\": \"Rounds up.\", \"file\": \"integers.c\","               \
    "\"find\": \"x / y - (\", \"replace\": \"x / y - 0 * (\""

static inline void course_write_bugs(const char *folder, const char *bugs) {
    g_autofree char *text = g_strdup_printf("{\"format\": 1, \"bugs\": [%s]}", bugs);
    toolkit_write(folder, "tests/" WEEK_1 "/bugs.json", text);
}

// Checks a command's exit status and part of its stderr, and frees it.
#define assert_outcome(command, status, part)                                                      \
    do {                                                                                           \
        Process outcome = command;                                                                 \
        assert_exit(outcome, status);                                                              \
        assert_contains(outcome.err.bytes, part);                                                  \
        process_free(&outcome);                                                                    \
    } while (0)

#endif
