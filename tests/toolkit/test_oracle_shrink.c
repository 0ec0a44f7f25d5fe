// The shrinker, against compilers that are the oracle with one misreading of the text.

#include "oracle_answers.h"

// Exits with 0 if the sed command $3 changes what the program $4 does in week $2. Counts its calls.
static const char *const differs_script =
    "#!/bin/sh\n"
    "echo >> \"$0.calls\"\n"
    "run() { \"$1\" --week \"$2\" --interpret run \"$3\"; echo \"exit $?\"; }\n"
    "sed -E \"$3\" \"$4\" > \"$0.uir\"\n"
    "[ \"$(run \"$1\" \"$2\" \"$4\")\" != \"$(run \"$1\" \"$2\" \"$0.uir\")\" ]\n";

static int count_lines(const char *text) {
    int lines = 0;
    for (; *text; text++) {
        lines += *text == '\n';
    }
    return lines;
}

static int file_lines(const char *path) {
    g_autofree char *text = toolkit_read(path);
    return count_lines(text);
}

static int exit_code(Process process) {
    int code = process.code;
    process_free(&process);
    return code;
}

static void check_outcome(const char *week, const char *text, const char *outcome) {
    cJSON *answers = answers_of(ORACLE(week, "expect", program_file(text)));
    assert_string_equal(string_in(answers->child, "outcome"), outcome);
    cJSON_Delete(answers);
}

// Shrinks the first long random program of that outcome which the misreading affects.
static void check_shrinks(const char *week, const char *outcome, const char *misreading) {
    g_autoptr(GPtrArray) paths = generated(week, "run", "21", 200);
    const char *folder = toolkit_folder();
    const char *differs = toolkit_write_script(folder, "differs", differs_script);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (strcmp(named_outcome(path), outcome) != 0 || file_lines(path) < 20 ||
            exit_code(RUN(differs, toolkit_uirc(), week, misreading, path)) != 0) {
            continue;
        }
        const char *calls = toolkit_write(folder, "differs.calls", "");
        Process shrunk = ORACLE(week, "shrink", path, differs, toolkit_uirc(), week, misreading);
        assert_exit(shrunk, 0);
        assert_in_range(count_lines(shrunk.out.bytes), 1, 10);
        assert_in_range(file_lines(calls), 2, 150);
        check_outcome(week, shrunk.out.bytes, outcome);
        path = program_file(shrunk.out.bytes);
        assert_int_equal(exit_code(RUN(differs, toolkit_uirc(), week, misreading, path)), 0);
        process_free(&shrunk);
        return;
    }
    fail_msg("no program of week %s shows %s", week, misreading);
}

static void test_wrong_arithmetic(void **state) {
    (void)state;
    check_shrinks("1", "MATCH", "s/xor /add /g");
    check_shrinks("2", "MATCH", "s/-0\\.0([^0-9]|$)/0.0\\1/g");
    check_shrinks("3", "MATCH", "s/recip /mul 1.0 /g");
}

static void test_wrong_loops(void **state) {
    (void)state;
    check_shrinks("3", "MATCH", "s/range 3 /range 2 /");
    check_shrinks("3", "MATCH", "s/(end .*) (%i[0-9]) (%i[0-9])/\\1 \\3 \\2/");
}

static void test_wrong_tensors(void **state) {
    (void)state;
    check_shrinks("4", "MATCH", "s/op=max/op=add/g");
    check_shrinks("5", "MATCH", "s/\\[1 2 0\\]/[2 0 1]/g");
    check_shrinks("5", "MATCH", "s/log2 /sqrt /g");
    check_shrinks("6", "MATCH", "s/detach /stage /g");
}

static void test_other_outcomes_are_kept(void **state) {
    (void)state;
    check_shrinks("3", "MISMATCH", "s/shl /xor /g");
    check_shrinks("2", "REJECTED", "s/ true\\)/ 1)/g");
}

static void test_text_that_does_not_parse(void **state) {
    (void)state;
    const char *path = program_file("%a = add 1 2\n%b = mul %a %a\n%c = xor %b 0x1g\n"
                                    "%d = add %c 5\n%check = assert %d 0\n");
    Process shrunk = ORACLE("1", "shrink", path, "grep", "-q", "xor");
    assert_exit(shrunk, 0);
    assert_string_equal(shrunk.out.bytes, "%c = xor 0x1g");
    process_free(&shrunk);
}

static void test_a_simplify_test_keeps_its_call_and_cost(void **state) {
    (void)state;
    g_autoptr(GPtrArray) paths = generated("1", "simplify", "22", 1);
    Process shrunk = ORACLE("1", "shrink", paths->pdata[0], "grep", "-q", "param");
    assert_exit(shrunk, 0);
    assert_true(g_str_has_prefix(shrunk.out.bytes, "# cost: "));
    assert_contains(shrunk.out.bytes, "= call ");
    assert_in_range(count_lines(shrunk.out.bytes), 3, 4);
    process_free(&shrunk);

    const char *saved = program_file("\xef\xbb\xbf#cost:1\r\n%a = mul 2 3\r\n%f = add %a 4\r\n"
                                     "%root = call %f\r\n");
    shrunk = ORACLE("1", "shrink", saved, "grep", "-q", "add");
    assert_exit(shrunk, 0);
    assert_true(g_str_has_prefix(shrunk.out.bytes, "#cost:1\n"));
    assert_lacks(shrunk.out.bytes, "mul");
    process_free(&shrunk);
}

static void test_the_command_keeps_its_options_and_nothing_is_left(void **state) {
    (void)state;
    const char *scratch = toolkit_folder();
    g_autofree char *variable = g_strconcat("TMPDIR=", scratch, NULL);
    const char *path = program_file("%check = assert (add (mul 2 3) 4) 10\n");
    Process shrunk = RUN("env", variable, toolkit_uirc(), "oracle", "shrink", path, "sh", "-c",
                         "echo noise; [ \"$1 $2 $3\" = '--week 1 --help' ] && grep mul \"$4\"",
                         "sh", "--week", "1", "--help");
    assert_exit(shrunk, 0);
    assert_string_equal(shrunk.out.bytes, "%check = assert (mul 1 1) 1\n");
    process_free(&shrunk);

    Process stopped = RUN("env", variable, "sh", "-c", "\"$@\"; echo $?", "sh", toolkit_uirc(),
                          "oracle", "shrink", path, "sh", "-c", "kill $PPID; exec sleep 60");
    assert_string_equal(stopped.out.bytes, "143\n");
    process_free(&stopped);
    g_autoptr(GPtrArray) left = files_list(scratch, NULL);
    assert_int_equal(left->len, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_wrong_arithmetic),
        cmocka_unit_test(test_wrong_loops),
        cmocka_unit_test(test_wrong_tensors),
        cmocka_unit_test(test_other_outcomes_are_kept),
        cmocka_unit_test(test_text_that_does_not_parse),
        cmocka_unit_test(test_a_simplify_test_keeps_its_call_and_cost),
        cmocka_unit_test(test_the_command_keeps_its_options_and_nothing_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
