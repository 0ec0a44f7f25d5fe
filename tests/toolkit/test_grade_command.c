// The command line, the build, the report, and grading as a library call.

#include "grade/grade.h"
#include "support/graded.h"

static void help_and_version_work_everywhere(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"--help", NULL, "grade "},
        {"--version", NULL, "uirlab " VERSION "\n"},
        {"grade", "--help", "--protocol"},
        {"new", "--help", "uirlab new [OPTION...] DIR"},
        {"grade", "--version", "uirlab " VERSION "\n"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        Process process = RUN(toolkit_uirlab(), cases[index][0], cases[index][1]);
        assert_exit(process, 0);
        assert_contains(process.out.bytes, cases[index][2]);
        process_free(&process);
    }
}

// This clang cannot link a program with a sanitizer, and its sanitized programs die at the start.
static void a_broken_sanitizer_costs_nothing_and_hides_nothing(void **state) {
    (void)state;
    const char *tools = toolkit_folder();
    g_autofree char *clang = g_find_program_in_path("clang");
    g_autofree char *script = g_strdup_printf(
        "#!/bin/sh\ncase \"$*\" in *' -c '*) ;; *-fsanitize*) exit 1 ;; esac\nexec '%s' \"$@\"\n",
        clang);
    toolkit_write_script(tools, "clang", script);
    g_autofree char *path = g_strdup_printf("PATH=%s:%s", tools, g_getenv("PATH"));
    g_autofree char *cache = g_strconcat("UIRLAB_CACHE=", tools, NULL);
    const char *const compilers[] = {HONEST, "\"$UIRC\" \"$@\" | sed 's/(uint32_t)//g'"};
    for (int status = 0; status < 2; status++) {
        Process grader =
            RUN("env", path, cache, "ASAN_OPTIONS=include=/absent", toolkit_uirlab(), "grade",
                graded_submission(compilers[status]), "-w2", "-krender/i32_add_wraps");
        assert_exit(grader, status);
        assert_contains(grader.out.bytes,
                        status ? "undefined behaviour: signed overflow" : "PASSED");
        process_free(&grader);
    }
}

static void a_limit_on_the_size_of_files_spares_timed_tests(void **state) {
    (void)state;
    g_autofree char *cache = g_strconcat("UIRLAB_CACHE=", toolkit_folder(), NULL);
    Process grader = RUN("env", cache, "prlimit", "--fsize=10000000", toolkit_uirlab(), "grade",
                         "-w3", "--compiler", toolkit_uirc(), "-ktimed/matmul_row_updates");
    assert_exit(grader, 0);
    process_free(&grader);
}

static void usage_errors_name_their_cause(void **state) {
    (void)state;
    const char *const cases[][4] = {
        {"say which week", NULL},
        {"week 77 has no tests", "--week=77"},
        {"--week takes a whole number", "--week", "one"},
        {"-j takes a whole number", "-w1", "-j0"},
        {"--time-limit takes seconds", "-w1", "--time-limit", "7,5"},
        {"--protocol takes only", "-w1", "--protocol", "run"},
        {"Unknown option --wek", "--wek", "1"},
        {"unexpected argument 'b'", "-w1", "a", "b"},
        {"absent is not a folder", "-w1", "absent"},
        {"--compiler absent: no such file", "-w1", "--compiler", "absent"},
        {"absent: No such file", "-w1", "--tests", "absent"},
        {"there are no .uir files", "-w1", "--tests", "."},
        {"no test has '-j9'", "-w1", "-k", "-j9"},
        {"cannot write absent/x", "-w1", "--json", "absent/x"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        const char *const *words = cases[index];
        Process process =
            RUN_IN(toolkit_folder(), toolkit_uirlab(), "grade", words[1], words[2], words[3]);
        assert_exit(process, 2);
        assert_contains(process.err.bytes, words[0]);
        process_free(&process);
    }
}

static void expect_build(const char *folder, const char *status, const char *message) {
    Graded graded = GRADE(folder, "--week", "1", "--tests", graded_three_tests());
    assert_int_equal(graded_count(&graded, status), 3);
    assert_message(graded, "add.uir", message);
    assert_exit(graded.process, g_str_equal(status, "pass") ? 0 : 1);
    graded_free(&graded);
}

static void shell(const char *folder, const char *command) {
    Process process = RUN_IN(folder, "sh", "-ec", command);
    assert_exit(process, 0);
    process_free(&process);
}

static void a_stale_binary_is_never_graded(void **state) {
    (void)state;
    const char *folder = graded_submission(HONEST);
    shell(folder, "mv compile source; cp source good; echo 'if' > broken");
    toolkit_write(folder, "Makefile", "compile: source\n\tsh -n source\n\tcp source compile\n");
    expect_build(folder, "pass", "");
    shell(folder, "sleep 0.02; cat broken > source");
    expect_build(folder, "build_error", "`make` exited with status 2");
    shell(folder, "cat good > source");
    expect_build(folder, "pass", "");
    shell(folder, "sleep 0.02; touch -t 200101010000 broken; mv broken source"); // as unzip does
    expect_build(folder, "build_error", "source: ");
}

static void a_copied_submission_rebuilds_what_it_generates(void **state) {
    (void)state;
    const char *original = graded_submission(HONEST),
               *copy = toolkit_path(toolkit_folder(), "copy");
    toolkit_write(
        original, "Makefile",
        "compile: middle\n\tcp middle $(PWD)/compile\nmiddle: source\n\tcp source middle\n");
    shell(original, "mv compile source");
    expect_build(original, "pass", "");
    g_autofree char *copying = g_strdup_printf("sleep 0.02; cp -pR . '%s'", copy);
    shell(original, copying);
    shell(copy, "printf '#!/bin/sh\\nexit 9\\n' > source");
    expect_build(copy, "crash", "status 9");
}

static void a_step_up_from_a_link_leads_where_the_system_says(void **state) {
    (void)state;
    const char *folder = graded_submission(HONEST);
    toolkit_write(folder, "deep/tests/a.uir", MATCH_PROGRAM);
    shell(folder, "ln -s deep/tests link");
    Graded graded = GRADE(toolkit_path(folder, "link/../.."), "-w1", "--tests",
                          toolkit_path(folder, "link/../tests"));
    assert_status(graded, "a.uir", "pass");
    graded_free(&graded);
}

static void a_missing_compiler_is_a_build_error(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    expect_build(folder, "build_error", "Nor is there a Makefile");
    toolkit_write(folder, "Makefile", "all:\n");
    expect_build(folder, "build_error", "`make` succeeded, but did not build it");
    toolkit_write(folder, "compile", "#!/bin/sh\r\n");
    expect_build(folder, "build_error", "chmod +x");
    shell(folder, "chmod +x compile");
    expect_build(folder, "crash", "no CR at its end");
}

#define SAYS_WHAT_IT_GOT "echo \"week $UIR_WEEK, $(ls compile), $1\"; cat \"$2\"; exit 9"

static void expect_command_works(const Graded *graded, const char *name, const char *part) {
    const char *command = graded_field(graded, name, "command");
    assert_contains(graded->report, command);
    Process pasted = RUN("bash", "-c", command);
    assert_exit(pasted, 9);
    assert_contains(pasted.out.bytes, "week 1, compile, run\n");
    assert_contains(pasted.out.bytes, part);
    process_free(&pasted);
}

static void commands_can_be_pasted_whatever_the_paths(void **state) {
    (void)state;
    const char *folder = toolkit_path(toolkit_folder(), "Zo\xc3\xab's $(work) here");
    const char *tests = toolkit_path(toolkit_folder(), "l'\xc3\xa9t\xc3\xa9 `two`");
    toolkit_write_script(folder, "compile", "#!/bin/sh\n" SAYS_WHAT_IT_GOT);
    toolkit_write(tests, "a b.uir", MATCH_PROGRAM);
    toolkit_write(tests, "mismatch_\x1b\xff\n.uir", MISMATCH_PROGRAM);
    Graded graded = GRADE(folder, "--week", "1", "--tests", tests);
    expect_command_works(&graded, "a b.uir", MATCH_PROGRAM);
    expect_command_works(&graded, "mismatch_\\x1b\\xff\\x0a.uir", MISMATCH_PROGRAM);
    assert_lacks(graded.report, "\x1b");
    graded_free(&graded);
}

static void a_random_test_can_be_run_after_the_grade(void **state) {
    (void)state;
    const char *course = toolkit_folder();
    graded_week(course, "week01-a", "\"run\": 1", "\"run\": 1");
    Graded graded = GRADE_COURSE(course, graded_submission(SAYS_WHAT_IT_GOT), "-w1", "--seed=42");
    expect_command_works(&graded, "random_42_0000.uir", "assert");
    graded_free(&graded);
}

static void the_report_is_short_however_much_fails(void **state) {
    (void)state;
    Graded graded = GRADE(
        graded_submission("echo \"todo: exercise 1.$((9 + $$ % 2))\" >&2; exit 4"), "--week", "1");
    assert_true(g_str_has_prefix(graded.report, "todo: exercise 1.9 ("));
    assert_in_range(graded.process.out.length, 1, 1500);
    graded_free(&graded);

    graded =
        GRADE(graded_submission("head -c 9000 /dev/urandom >&2; exit $((5 + $$ % 100))"), "-w1");
    assert_in_range(graded.process.out.length, 1, 150000);
    g_autofree char *json = cJSON_Print(graded.json);
    assert_in_range(strlen(json), 1, 600000);
    graded_free(&graded);
}

static void colour_is_for_terminals_that_want_it(void **state) {
    (void)state;
    const char *folder = graded_submission(HONEST);
    g_autofree char *uirlab = g_shell_quote(toolkit_uirlab());
    g_autofree char *command = g_strconcat(uirlab, " grade -w1 -k mod_by_zero", NULL);
    for (int refused = 0; refused < 2; refused++) {
        Process terminal =
            RUN_IN(folder, "env", "TERM=xterm", refused ? "NO_COLOR=1" : "NO_COLOR=", "script",
                   "-qec", command, "/dev/null");
        assert_exit(terminal, 0);
        assert_contains(terminal.out.bytes, "\rtesting [");
        assert_true((strchr(terminal.out.bytes, '\x1b') == NULL) == refused);
        process_free(&terminal);
    }
}

static void json_goes_through_a_link_or_to_stdout(void **state) {
    (void)state;
    const char *folder = graded_submission(HONEST);
    shell(folder, "ln -s target link");
    for (const char *const *path = (const char *const[]){"link", "-", NULL}; *path; path++) {
        Process process = RUN_IN(folder, toolkit_uirlab(), "grade", "-w1", "--json", *path,
                                 "--tests", graded_three_tests());
        g_autofree char *linked = toolkit_read(toolkit_path(folder, "target"));
        assert_true(g_str_equal(process.out.bytes, linked) == g_str_equal(*path, "-"));
        assert_contains(linked, "\"max_score\":\t3");
        process_free(&process);
    }
}

static Course *open_course(void) {
    g_setenv("UIRLAB_COURSE", toolkit_course_path("."), TRUE);
    Course *course = course_open(NULL);
    g_free(course->reference);
    course->reference = g_strdup(toolkit_uirc());
    return course;
}

static bool is_about_mod_by_zero(const Test *test, void *context) {
    (void)context;
    return g_str_has_suffix(test->name, "/run/mod_by_zero.uir");
}

static void a_caller_can_choose_tests_and_withhold_their_points(void **state) {
    (void)state;
    g_autoptr(Course) course = open_course();
    const GradeOptions options = {
        .week = 1,
        .jobs = 2,
        .compiler = toolkit_uirc(),
        .choose = is_about_mod_by_zero,
        .unscored_weeks = (const int[]){3, 1, 0},
    };
    g_autoptr(Grade) grade = grade_run(course, &options, NULL);
    assert_int_equal(grade->total.passed, 2);
    assert_int_equal(grade->total.max_score, 1);
    assert_int_equal(grade->total.score + grade->total.pending, 0);
}

static bool stop_at_once(const Test *test, void *context) {
    g_string_append_printf(context, "%s %s;", test->name, status_name(test->result.status));
    return false;
}

static void a_caller_can_stop_after_the_first_result(void **state) {
    (void)state;
    g_autoptr(Course) course = open_course();
    g_autoptr(GString) heard = g_string_new(NULL);
    const GradeOptions options = {
        .week = 1,
        .jobs = 1,
        .folder = graded_submission(HONEST),
        .outside_tests = graded_three_tests(),
        .on_result = stop_at_once,
        .context = heard,
    };
    g_autoptr(Grade) grade = grade_run(course, &options, NULL);
    assert_contains(heard->str, ".uir pass;");
    assert_int_equal(grade->counts[STATUS_SKIPPED], 2);
    assert_int_equal(grade->total.pending, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_work_everywhere),
        cmocka_unit_test(a_broken_sanitizer_costs_nothing_and_hides_nothing),
        cmocka_unit_test(a_limit_on_the_size_of_files_spares_timed_tests),
        cmocka_unit_test(usage_errors_name_their_cause),
        cmocka_unit_test(a_stale_binary_is_never_graded),
        cmocka_unit_test(a_copied_submission_rebuilds_what_it_generates),
        cmocka_unit_test(a_step_up_from_a_link_leads_where_the_system_says),
        cmocka_unit_test(a_missing_compiler_is_a_build_error),
        cmocka_unit_test(commands_can_be_pasted_whatever_the_paths),
        cmocka_unit_test(a_random_test_can_be_run_after_the_grade),
        cmocka_unit_test(the_report_is_short_however_much_fails),
        cmocka_unit_test(colour_is_for_terminals_that_want_it),
        cmocka_unit_test(json_goes_through_a_link_or_to_stdout),
        cmocka_unit_test(a_caller_can_choose_tests_and_withhold_their_points),
        cmocka_unit_test(a_caller_can_stop_after_the_first_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
