// What a compiler is handed, and how its answers are read, in both protocols.

#include "support/graded.h"

static void the_copy_keeps_its_size_and_loses_its_comments(void **state) {
    (void)state;
    const char *course = toolkit_folder();
    const char *week = graded_week(course, "week01-a", "\"run\": 1", "");
    toolkit_write(week, "run/a.uir", MATCH_PROGRAM);
    toolkit_write(week, "run/rejected_a.uir",
                  "\xef\xbb\xbf# bad\r\n# line: 5\r\n%b = 1 ## stays\r\n"
                  " # here\r\n%a = add %b true # and here\r\n%t = assert %a 3#");
    const char *folder = graded_submission("grep -q true \"$2\" && cp \"$2\" copy\n" HONEST);
    Graded graded = GRADE_COURSE(course, folder, "--week", "1");
    assert_exit(graded.process, 0);
    g_autofree char *copy = toolkit_read(toolkit_path(folder, "copy"));
    g_autofree char *expected = g_strdup_printf(
        "\xef\xbb\xbf%*s\n%%b = 1 ## stays\r\n%%a = add %%b true\r\n%%t = assert %%a 3", 38, "");
    assert_string_equal(copy, expected);
    graded_free(&graded);

    // The copy's line 2 is the test's line 3, and only the first verdict counts.
    folder = graded_submission("for n in 2 3; do echo \"$2:$n:4: rejected: no\"; done >&2; exit 2");
    graded = GRADE_COURSE(course, folder, "--week", "1");
    assert_message(graded, "rejected_a.uir", "expected: REJECTED at line 5");
    assert_message(graded, "rejected_a.uir", "came: REJECTED at line 3");
    assert_message(graded, "rejected_a.uir", "\nrejected_a.uir:3:4: rejected: no");
    graded_free(&graded);
}

static void the_order_is_not_that_of_the_names(void **state) {
    (void)state;
    const char *folder = graded_submission("\"$UIRC\" \"$@\"; s=$?; printf $s >> order; exit $s");
    Graded graded = GRADE(folder, "--week", "1", "-j1", "-k", "/run/bounds");
    assert_exit(graded.process, 0);
    g_autofree char *order = toolkit_read(toolkit_path(folder, "order"));
    assert_true(g_regex_match_simple("00.*22", order, 0, 0));
    assert_true(g_regex_match_simple("22.*00", order, 0, 0));
    graded_free(&graded);
}

// Grades the reference's stdout, once it has been through `filter`.
static void expect_of_stdout(const char *filter, const char *status, const char *message) {
    const char *tests = toolkit_folder();
    toolkit_write(tests, "a.uir",
                  "%x = buffer [2 2] slot=0 dtype=f32 data=[0.0 nan 0.3 0.3]\n"
                  "%n = buffer 1 slot=3 dtype=i32 data=[2143289344]\n"
                  "%i = cast (load (index %x 0 0)) dtype=i32\n"
                  "%t = assert (cmplt (load (index %n 0)) %i) false\n");
    g_autofree char *body = g_strconcat("\"$UIRC\" --interpret \"$@\" | ", filter, NULL);
    Graded graded = GRADE(graded_submission(body), "--week", "2", "--tests", tests);
    assert_status(graded, "a.uir", status);
    assert_message(graded, "a.uir", message);
    graded_free(&graded);
}

static void buffers_are_compared_by_bits(void **state) {
    (void)state;
    expect_of_stdout("sed 's/$/\\r\\n/' | tr a-f A-F", "pass", "");
    expect_of_stdout("sed 's/^0 7fc00000/0 ffc00001/'", "pass", "");
    expect_of_stdout("sed 's/^3 7fc00000/3 7fc00001/'", "wrong", "7fc00001 (2143289345)");
    expect_of_stdout("sed 's/0 00000000/0 80000000/'", "wrong", "a zero of the other sign");
    expect_of_stdout("sed s/3e99999a/3e999998/", "wrong",
                     "expected: 3e99999a (0.300000012) in buffer 0 at [1][0]\n"
                     "came: 3e999998 (0.299999952), 2 ulps away\n2 of its 4 elements differ");
    expect_of_stdout("sed 's/^3/1/'", "wrong", "came: `1 7fc00000`");
    expect_of_stdout("sed 's/0 00000000/0 0/'", "wrong", "wrong form");
    expect_of_stdout("sed '$d'", "wrong", "the end of stdout");
    expect_of_stdout("sed '$p'", "wrong", "more than the buffers");
}

static void a_long_output_is_compared_to_its_end(void **state) {
    (void)state;
    const char *tests = toolkit_folder();
    toolkit_write(tests, "a.uir",
                  "%x = buffer 500000 slot=0 dtype=i32\n%t = assert (load (index %x 0)) 0\n");
    const char *folder = graded_submission("\"$UIRC\" --interpret \"$@\" | sed '$s/0$/1/'");
    Graded graded = GRADE(folder, "--week", "2", "--tests", tests);
    assert_message(graded, "a.uir", "in buffer 0 at [499999]");
    graded_free(&graded);
}

static void outside_tests_are_found_as_people_save_them(void **state) {
    (void)state;
    const char *tests = toolkit_folder();
    toolkit_write(tests, "one/a.UIR", "\xef\xbb\xbf%a = add 1 2\r\n\r\n%t = assert %a 3");
    toolkit_write(tests, "rejected_two/a.uir", MATCH_PROGRAM);
    toolkit_write(tests, "deep/er/mismatch_a.uir", MISMATCH_PROGRAM);
    toolkit_write(tests, "rejected_empty.uir", "");
    g_autofree char *padded = g_strdup_printf("#%4096s\n%s", "", MATCH_PROGRAM);
    toolkit_write(tests, "overbudget_by_a_comment.uir", padded);
    toolkit_write(tests, "__MACOSX/._a.uir", "junk");
    toolkit_write(tests, "notes.txt", "junk");
    Graded graded = GRADE("--compiler", toolkit_uirc(), "--week", "1", "--tests", tests);
    assert_exit(graded.process, 0);
    assert_int_equal(graded_number(&graded, "score"), 5);
    assert_int_equal(graded_number(&graded, "max_score"), 5);
    graded_free(&graded);

    toolkit_write(tests, "misnamed.uir", REJECTED_PROGRAM);
    graded = GRADE("--compiler", toolkit_uirc(), "--week", "1", "--tests", tests);
    assert_message(graded, "misnamed.uir", "by the file's name; the reference says REJECTED");
    assert_contains(graded.report, "it finds misnamed.uir REJECTED");
    graded_free(&graded);
}

// Grades a batch compiler that runs `body` for each "$file".
static Graded grade_batch(const char *body) {
    g_autofree char *script = g_strdup_printf("for file; do\n%s\ndone", body);
    return GRADE(graded_submission(script), "--week", "1", "--protocol", "batch", "--tests",
                 graded_three_tests(), "--time-limit", "0.5");
}

static void one_bad_file_does_not_cost_its_batch(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"kill -SEGV $$", "crash"},
        {"echo \"REJECTED $file\"; kill -SEGV $$", "crash"},
        {"exit 2", "crash"},
        {"sleep 600", "timeout"},
        {"yes", "output_limit"},
        {"continue", "wrong"},
        {"echo \"MATCH $file\"", "wrong"}, // and then REJECTED as well
        {"printf 'note\\r\\nREJECTED %s\\r\\n' \"$file\"; continue", "pass"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autofree char *body = g_strdup_printf(
            "if grep -q true \"$file\"; then %s; fi; \"$UIRC\" \"$file\"", cases[index][0]);
        Graded graded = grade_batch(body);
        assert_status(graded, "rejected_add.uir", cases[index][1]);
        assert_status(graded, "add.uir", "pass");
        assert_status(graded, "mismatch_add.uir", "pass");
        graded_free(&graded);
    }
}

static void state_that_leaks_between_files_is_found(void **state) {
    (void)state;
    Graded graded =
        grade_batch("[ \"$seen\" ] && echo \"OVERBUDGET $file\" || \"$UIRC\" \"$file\"; seen=1");
    assert_int_equal(graded_count(&graded, "wrong"), 2);
    assert_contains(graded.report, "right for the file alone, but not after other files");
    graded_free(&graded);
}

static void the_batch_protocol_earns_only_the_points_for_run(void **state) {
    (void)state;
    const char *folder = graded_submission("[ -f \"$1\" ] && " HONEST);
    Graded graded = GRADE(folder, "--week", "1", "--protocol", "batch");
    assert_exit(graded.process, 0);
    assert_int_equal(graded_number(&graded, "max_score"), 700);
    assert_contains(graded.report, "this is not the whole week");
    graded_free(&graded);

    folder = graded_submission("for file; do echo \"MATCH $file\"; done");
    graded = GRADE(folder, "--week", "1", "--protocol", "batch");
    assert_int_equal(graded_number(&graded, "score"), 0);
    graded_free(&graded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_copy_keeps_its_size_and_loses_its_comments),
        cmocka_unit_test(the_order_is_not_that_of_the_names),
        cmocka_unit_test(buffers_are_compared_by_bits),
        cmocka_unit_test(a_long_output_is_compared_to_its_end),
        cmocka_unit_test(outside_tests_are_found_as_people_save_them),
        cmocka_unit_test(one_bad_file_does_not_cost_its_batch),
        cmocka_unit_test(state_that_leaks_between_files_is_found),
        cmocka_unit_test(the_batch_protocol_earns_only_the_points_for_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
