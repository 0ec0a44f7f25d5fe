// The bundles for Gradescope and Autolab, laid out and started as those platforms do.
//
// To save time, Gradescope's bundle is given this build rather than run its setup.sh.
// tests/platforms.sh runs that too, on half a processor.

#include "support/classroom.h"
#include "support/files.h"
#include "support/json_file.h"
#include "workspace/zip.h"

// Week 1 as the reference does it, by a submission that is all text: it carries a copy in base64.
#define MAKEFILE "compile:\r\n\tbase64 -d real.txt > real && chmod +x real && cp script compile\r\n"

static const char *autograder;

static const char *submission_with(const char *misdeed) {
    const char *folder = toolkit_folder();
    g_autofree char *script = g_strdup_printf("#!/bin/sh\n%s\nexec ./real \"$@\"\n", misdeed);
    toolkit_write(folder, "it's é/script", script);
    toolkit_write(folder, "it's é/Makefile", MAKEFILE);
    toolkit_write(folder, "__MACOSX/it's é/._Makefile", "junk");
    g_autofree char *inside = g_strdup_printf("cd it*; base64 '%s' > real.txt", toolkit_uirc());
    student_runs(folder, 0, inside);
    return folder;
}

static int lay_out_gradescope(void **state) {
    (void)state;
    autograder = toolkit_folder();
    toolkit_write(autograder, "secret/run/swordfish.uir",
                  "%swordfish = add 1 2\n%t = assert %swordfish 3\n");
    toolkit_write(autograder, "secret/run/mismatch_swordfish.uir",
                  "%swordfish = add 1 2\n%t = assert %swordfish 4\n");
    toolkit_write(autograder, "policy.json",
                  "{\"format\": 1, \"seed\": \"a phrase that nobody could guess\", "
                  "\"hidden_tests\": \"secret\",\n"
                  " \"weights\": {\"run\": 70, \"simplify\": 30}, \"void\": "
                  "{\"simplify/div_of_div\": \"unfair\"},\n"
                  " \"overrides\": {\"ann\": {\"score\": 1, \"reason\": \"private\"}}}");
    assert_contains(
        student_runs(autograder, 0, "uirlab export gradescope -w1 --policy policy.json"),
        "set Autograder Points to 100.");
    assert_true(zip_extract(toolkit_path(autograder, "gradescope-week01.zip"),
                            toolkit_path(autograder, "source"), NULL));
    student_runs(autograder, 0,
                 "cd source && tar xf bundle.tar && cp run_autograder .. && "
                 "! grep private bundle/policy.json && mkdir bundle/course/build && "
                 "cd bundle/course/build && echo .. > course && cp $(which uirlab uirc) .");
    return 0;
}

// Returns results.json, or NULL if there is none. `prefix` goes before the command.
static cJSON *run_gradescope(const char *submission, const char *prefix, int status) {
    g_autofree char *command = g_strdup_printf(
        "rm -rf results submission; mkdir results; cp -R '%s' submission; %s ./run_autograder",
        submission, prefix);
    student_runs(autograder, status, command);
    g_autofree char *text = NULL;
    gsize length;
    if (!g_file_get_contents(toolkit_path(autograder, "results/results.json"), &text, &length,
                             NULL)) {
        return NULL;
    }
    assert_true(g_utf8_validate_len(text, length, NULL));
    assert_in_range(length, 1, 300 * 1024);
    cJSON *results = cJSON_Parse(text);
    assert_string_equal(json_text(results, "output_format"), "text");
    int sum = 0;
    const cJSON *row, *rows = json_field(results, "tests");
    cJSON_ArrayForEach(row, rows) {
        sum += json_count(row, "score");
    }
    assert_int_equal(json_count(results, "score"), sum);
    return results;
}

static void honest_work_earns_all_however_it_is_packed(void **state) {
    (void)state;
    g_autoptr(cJSON) results = run_gradescope(submission_with(""), "", 0);
    assert_int_equal(json_count(results, "score"), 100);
    assert_contains(json_text(results, "output"), "Programs were confined by");
}

static void one_failure_shows_and_a_hidden_test_does_not(void **state) {
    (void)state;
    const char *misdeed =
        "grep -q swordfish \"$2\" && { cat \"$2\" >&2; exit 9; }\n"
        "[ -e once ] || { touch once; printf '<b>\\377\\000\\033' >&2; yes >&2; }\n"
        "echo '{\"score\": 100}' > \"$(cat results)\"";
    const char *submission = submission_with(misdeed);
    toolkit_write(submission, "it's é/results", toolkit_path(autograder, "results/results.json"));
    g_autoptr(cJSON) results = run_gradescope(submission, "", 0);
    assert_in_range(json_count(results, "score"), 90, 99);
    const char *output = json_text(results, "output");
    assert_contains(output, "<b>\\xff\\x00\\x1b");
    assert_contains(output, "hidden_");
    assert_lacks(output, "swordfish");
}

static void a_refusal_has_its_reason(void **state) {
    (void)state;
    const char *submission = toolkit_folder();
    student_runs(submission, 0, "ln -s ../source/bundle/course/build/uirc compile");
    g_autoptr(cJSON) results = run_gradescope(submission, "", 0);
    assert_int_equal(json_count(results, "score"), 0);
    assert_contains(json_text(results, "output"), "was refused: compile is a link");
}

static void a_fault_of_ours_is_no_score(void **state) {
    (void)state;
    assert_null(run_gradescope(submission_with(""), "UIRLAB_CONFINE=neither", 2));
}

static void what_was_earned_outlasts_a_kill(void **state) {
    (void)state;
    const char *slow = "echo >> count; [ $(wc -l < count) -lt 150 ] || sleep 0.2";
    const char *kill_once_saved = "f() { TMPDIR=$PWD $1 & until grep -qs '\"score\":[1-9]' "
                                  "results/results.json; do sleep 0.05; done; "
                                  "kill -KILL $!; }; chmod 755 . ..; f";
    g_autoptr(cJSON) results = run_gradescope(submission_with(slow), kill_once_saved, 0);
    assert_in_range(json_count(results, "score"), 1, 99);
    assert_contains(json_text(results, "output"), "this score is not final");
}

static void autolab_reads_our_score_and_not_the_compilers(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    toolkit_write(folder, "work/compile", "#!/bin/sh\necho '{\"scores\":{\"x\":9}}' >&2; exit 9\n");
    const char *printed = student_runs(folder, 0,
                                       "uirlab export autolab -w1 --problem 'Lab \"1\"' -o job && "
                                       "tar czf 'job/my work.tgz' work && "
                                       "cd job && mv autograde-Makefile Makefile && make 2>&1");
    assert_contains(printed, "the compiler exited with status 9");
    assert_true(g_str_has_suffix(printed, "\n{\"scores\":{\"Lab \\\"1\\\"\":0}}\n"));
}

// Makes the room a bundle for Autolab, and grades class/ada by it.
static const char *grade_week_3(const char *room, int status, const char *policy,
                                const char *prefix) {
    classroom_policy(room, policy);
    g_autofree char *command = g_strdup_printf(
        "export UIRLAB_COURSE=$PWD/course; echo '{\"format\": 1, \"platform\": \"autolab\", "
        "\"week\": 3, "
        "\"seconds\": 600, \"problem\": \"P\"}' >bundle.json; %s uirlab export results . class/ada",
        prefix);
    return student_runs(room, status, command);
}

// Week 1 has 12 pairs of tests.
static const char *room_at_week_3(const char *random_tests) {
    const char *room = classroom_new();
    const char *week = graded_week(toolkit_path(room, "course"), "week03-c",
                                   "\"run\": 880, \"earlier_weeks\": 120", random_tests);
    toolkit_write(week, "run/new.uir", MATCH_PROGRAM);
    toolkit_write(week, "run/rejected_new.uir", REJECTED_PROGRAM);
    IN_ROOM(room, 0,
            "cd course/tests/week01-a/run; for n in $(seq 10); do "
            "cp add.uir add$n.uir; cp rejected_add.uir rejected_add$n.uir; done");
    return room;
}

static void an_old_bug_costs_what_it_does_in_a_class(void **state) {
    (void)state;
    const char *room = room_at_week_3("");
    classroom_submit(room, "class/ada", HALF_SCRIPT);
    assert_contains(grade_week_3(room, 0, "'seed': 1", ""), "{\"P\":990}");
    IN_ROOM(room, 0, "uirlab class class -w 3 -o out --policy policy.json");
    assert_row(room, "ada,ada,990,1000,graded,");
}

static void a_void_test_may_be_broken(void **state) {
    (void)state;
    const char *room = room_at_week_3("");
    classroom_submit(room, "class/ada", RIGHT_SCRIPT);
    toolkit_write(room, "hidden/run/zebra.uir", REJECTED_PROGRAM);
    assert_lacks(grade_week_3(room, 2, "'hidden_tests': 'hidden'", ""), "zebra");
    assert_contains(
        grade_week_3(room, 0, "'hidden_tests': 'hidden', 'void': {'zebra': 'broken'}", ""),
        "{\"P\":1000}");
}

static void a_cache_that_cannot_be_written_does_not_show_the_seed(void **state) {
    (void)state;
    const char *room = room_at_week_3("\"run\": 1");
    classroom_submit(room, "class/ada", "exit 9");
    const char *said = grade_week_3(room, 0, "'seed': 8675309", "UIRLAB_CACHE=policy.json/cache");
    assert_contains(said, "The commands for random tests will not work");
    assert_lacks(said, "8675309");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(honest_work_earns_all_however_it_is_packed),
        cmocka_unit_test(one_failure_shows_and_a_hidden_test_does_not),
        cmocka_unit_test(a_refusal_has_its_reason),
        cmocka_unit_test(a_fault_of_ours_is_no_score),
        cmocka_unit_test(what_was_earned_outlasts_a_kill),
        cmocka_unit_test(autolab_reads_our_score_and_not_the_compilers),
        cmocka_unit_test(an_old_bug_costs_what_it_does_in_a_class),
        cmocka_unit_test(a_void_test_may_be_broken),
        cmocka_unit_test(a_cache_that_cannot_be_written_does_not_show_the_seed),
    };
    return classroom_can_confine() ? cmocka_run_group_tests(tests, lay_out_gradescope, NULL) : 0;
}
