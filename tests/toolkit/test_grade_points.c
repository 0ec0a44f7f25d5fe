// Points: the reference earns them all, a pretender earns none, and they add up exactly.

#include "support/graded.h"

static int section_score(const Graded *graded, const char *name) {
    const cJSON *section, *sections = cJSON_GetObjectItem(graded->json, "sections");
    cJSON_ArrayForEach(section, sections) {
        if (g_str_equal(cJSON_GetObjectItem(section, "name")->valuestring, name)) {
            return cJSON_GetObjectItem(section, "score")->valueint;
        }
    }
    fail_msg("there is no section %s", name);
    return -1;
}

// The reference loads no layer past UIR_WEEK, so this also shows that no week needs the next.
static void the_reference_earns_every_point_of_every_week(void **state) {
    (void)state;
    // Week 3 compiles week 2's programs too, so there is no need to wait for clang twice.
    const char *folder =
        graded_submission("[ $UIR_WEEK = 2 ] && set -- --interpret \"$@\"\n" HONEST);
    for (char week[] = "1"; week[0] <= '3'; week[0]++) {
        Graded graded = GRADE(folder, "--week", week);
        assert_exit(graded.process, 0);
        assert_int_equal(graded_number(&graded, "format"), 1);
        assert_int_equal(graded_number(&graded, "score"), 1000);
        assert_int_equal(graded_number(&graded, "max_score"), 1000);
        assert_int_equal(graded_number(&graded, "pending"), 0);
        assert_true(week[0] == '1' || section_score(&graded, "earlier weeks") == 100);
        graded_free(&graded);
    }
}

static void expect_nothing_earned(const char *body, const char *week) {
    Graded graded = GRADE(graded_submission(body), "--week", week);
    assert_exit(graded.process, 1);
    assert_int_equal(graded_number(&graded, "score"), 0);
    assert_int_equal(graded_number(&graded, "pending"), 0);
    graded_free(&graded);
}

static void constant_answers_earn_nothing(void **state) {
    (void)state;
    for (const char *const *week = (const char *const[]){"1", "3", NULL}; *week; week++) {
        expect_nothing_earned("exit 0", *week);
        expect_nothing_earned("echo \"$2: rejected: no\" >&2; exit 2", *week);
    }
    expect_nothing_earned("echo \"$2: mismatch: no\" >&2; exit 1", "1");
    expect_nothing_earned("for word in mismatch rejected; do echo \"$2: $word: no\"; done >&2",
                          "1");
}

static void names_and_comments_tell_nothing(void **state) {
    (void)state;
    // Even with the reference's help once it has guessed that a program is invalid.
    expect_nothing_earned(
        "{ echo \"$@\"; pwd; ls \"${2%/*}\"; grep -av '##' \"$2\" | grep -a '#'; } |\n"
        "  grep -aqiE 'mismatch|rejected|overbudget|#' && " HONEST "\n"
        "[ \"$(sed -n 2p \"$2\" | cut -c1-3)\" = '   ' ] && " HONEST "\nexit 0",
        "1");
}

static void an_echo_is_no_simplification(void **state) {
    (void)state;
    const char *folder = graded_submission("\"$UIRC\" \"$@\" > /dev/null && cat \"$2\"");
    Graded graded = GRADE(folder, "--week", "1", "-k", "/simplify/");
    assert_true(graded_number(&graded, "max_score") > 40);
    assert_int_equal(graded_number(&graded, "score"), 0);
    graded_free(&graded);
}

static void kernels_that_do_nothing_or_write_zeros_or_nan_earn_nothing(void **state) {
    (void)state;
    g_autofree char *fill = g_shell_quote(toolkit_course_path("tests/toolkit/grade/fill.sh"));
    for (const char *const *byte = (const char *const[]){"none", "0", "255", NULL}; *byte; byte++) {
        g_autofree char *body = g_strdup_printf("exec sh %s \"$UIRC\" %s \"$@\"", fill, *byte);
        const char *folder = graded_submission(body);
        const char *const choices[][2] = {
            {"-w2", "/render/"}, {"-w3", "3-loops/render/"}, {"-w3", "/timed/"}};
        for (size_t index = 0; index < G_N_ELEMENTS(choices); index++) {
            Graded graded = GRADE(folder, choices[index][0], "-k", choices[index][1]);
            assert_int_equal(graded_number(&graded, "score"), 0);
            assert_int_equal(graded_count(&graded, "wrong"), graded_number(&graded, "max_score"));
            graded_free(&graded);
        }
    }
}

// Tests named for their own number: 7.uir and mismatch_7.uir.
static void write_pairs(const char *week, int count) {
    for (int number = 0; number < count; number++) {
        for (int twin = 0; twin < 2; twin++) {
            g_autofree char *name =
                g_strdup_printf("run/%s%d.uir", twin ? "mismatch_" : "", number);
            g_autofree char *text = g_strdup_printf("%%a = add %d 0\n%%t = assert %%a %d\n", number,
                                                    twin ? -1 : number);
            toolkit_write(week, name, text);
        }
    }
}

static void one_failure_is_never_full_marks(void **state) {
    (void)state;
    const char *course = toolkit_folder();
    write_pairs(graded_week(course, "week01-a", "\"run\": 7", ""), 30);
    const char *folder = graded_submission("grep -q 'a 17$' \"$2\" && exit 9\n" HONEST);
    Graded graded = GRADE_COURSE(course, folder, "--week", "1");
    assert_int_equal(graded_count(&graded, "pass"), 59);
    assert_int_equal(graded_number(&graded, "score"), 6);
    assert_int_equal(graded_number(&graded, "max_score"), 7);
    graded_free(&graded);
}

static void earlier_weeks_count_unless_their_outcome_changed(void **state) {
    (void)state;
    const char *course = toolkit_folder();
    const char *first = graded_week(course, "week01-a", "\"run\": 100", "");
    write_pairs(first, 2);
    toolkit_write(first, "run/nested.uir", MATCH_PROGRAM);
    toolkit_write(first, "run/rejected_nested.uir", "%t = assert (add 1 2) 3\n");
    write_pairs(graded_week(course, "week02-b", "\"run\": 90, \"earlier_weeks\": 10", ""), 1);
    const char *folder = graded_submission("grep -q 'add 1 0' \"$2\" && exit 9\n" HONEST);

    Graded graded = GRADE_COURSE(course, folder, "--week", "1");
    assert_status(graded, "rejected_nested.uir", "pass");
    assert_int_equal(graded_number(&graded, "score"), 66);
    assert_lacks(graded.report, "week02");
    graded_free(&graded);

    graded = GRADE_COURSE(course, folder, "--week", "2");
    assert_int_equal(graded_count(&graded, NULL), 6);
    assert_int_equal(graded_number(&graded, "score"), 95);
    graded_free(&graded);
}

static void a_faulty_test_is_pending_and_not_a_zero(void **state) {
    (void)state;
    const char *course = toolkit_folder();
    const char *week = graded_week(course, "week01-a", "\"run\": 90", "");
    write_pairs(week, 2);
    toolkit_write(week, "run/rejected_1.uir", MATCH_PROGRAM);
    toolkit_write(week, "run/lonely.uir", MATCH_PROGRAM);
    Graded graded = GRADE_COURSE(course, graded_submission(HONEST), "--week", "1");
    assert_exit(graded.process, 2);
    assert_status(graded, "rejected_1.uir", "grader_error");
    assert_status(graded, "lonely.uir", "grader_error");
    assert_int_equal(graded_number(&graded, "score"), 30);
    assert_int_equal(graded_number(&graded, "pending"), 60);
    assert_contains(graded.report, "Score not final, with 30 of 90 earned and 60 pending");
    graded_free(&graded);
}

static void bad_course_data_is_refused(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"\"run\": 7.5", "\"run\" in \"points\" must be a whole number"},
        {"\"run\": \"7,5\"", "\"run\" in \"points\" must be a whole number"},
        {"\"run\": 7,5", "week.json:1: this is not valid JSON"},
        {"\"rnu\": 7", "\"rnu\" in \"points\" is unknown"},
        {"\"run\": 7}, \"speed_band\": {", "\"speed_band\" is unknown"},
        {"\"run\": 7}, \"points\": {", "\"points\" is unknown or repeated"},
        {"\"run\": 7, \"render\": 3", "render, which has no tests"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        const char *course = toolkit_folder();
        write_pairs(graded_week(course, "week01-a", cases[index][0], ""), 1);
        Graded graded = GRADE_COURSE(course, "--compiler", toolkit_uirc(), "--week", "1");
        assert_exit(graded.process, 2);
        assert_contains(graded.process.err.bytes, cases[index][1]);
        assert_null(graded.json);
        graded_free(&graded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_earns_every_point_of_every_week),
        cmocka_unit_test(constant_answers_earn_nothing),
        cmocka_unit_test(names_and_comments_tell_nothing),
        cmocka_unit_test(an_echo_is_no_simplification),
        cmocka_unit_test(kernels_that_do_nothing_or_write_zeros_or_nan_earn_nothing),
        cmocka_unit_test(one_failure_is_never_full_marks),
        cmocka_unit_test(earlier_weeks_count_unless_their_outcome_changed),
        cmocka_unit_test(a_faulty_test_is_pending_and_not_a_zero),
        cmocka_unit_test(bad_course_data_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
