// Compilers that loop, crash, flood or linger: each gets its own status, the other tests are still
// graded, and nothing outlives the run.

#include "support/graded.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

// Grades a compiler that does `misdeed` on rejected_add.uir and is right on two other tests.
static Graded grade_misdeed(const char *misdeed, const char *limit, const char *value) {
    g_autofree char *body =
        g_strdup_printf("if grep -q true \"$2\"; then\n%s\nfi\nexec \"$UIRC\" \"$@\"", misdeed);
    Graded graded = GRADE(graded_submission(body), "--week", "1", "--tests", graded_three_tests(),
                          limit, value);
    assert_status(graded, "add.uir", "pass");
    assert_status(graded, "mismatch_add.uir", "pass");
    return graded;
}

static void expect_limited(const char *misdeed, const char *limit, const char *value,
                           const char *status) {
    Graded graded = grade_misdeed(misdeed, limit, value);
    assert_status(graded, "rejected_add.uir", status);
    assert_exit(graded.process, g_str_equal(status, "pass") ? 0 : 1);
    assert_in_range(graded.process.out.length, 1, 10000);
    graded_free(&graded);
}

static void expect(const char *misdeed, const char *status) {
    expect_limited(misdeed, NULL, NULL, status);
}

static void loops_and_sleeps_time_out(void **state) {
    (void)state;
    expect_limited("while :; do :; done", "--time-limit", "0.4", "timeout");
    expect_limited("trap '' TERM INT; sleep 600", "--time-limit", "0.4", "timeout");
    expect_limited("kill -STOP $$", "--time-limit", "0.4", "timeout");
}

static void stdin_is_at_its_end(void **state) {
    (void)state;
    expect("read -r line && exit 9", "pass");
}

static void memory_is_counted_over_all_processes(void **state) {
    (void)state;
    expect_limited("tail /dev/zero", "--memory-limit", "100", "memory");
    expect_limited("for i in 1 2 3 4; do\n"
                   "  (head -c 40000000 /dev/zero; sleep 600) | tail &\n"
                   "done; wait",
                   "--memory-limit", "100", "memory");
}

static void the_graders_own_memory_is_not_counted(void **state) {
    (void)state;
    const char *tests = toolkit_folder();
    g_autofree char *large = g_strnfill(50 * MEBIBYTE, ' ');
    toolkit_write(tests, "overbudget_large.uir", large);
    const char *folder = graded_submission("echo \"$2: overbudget: large\" >&2; exit 3");
    Graded graded = GRADE(folder, "-w1", "--tests", tests, "--memory-limit", "64");
    assert_status(graded, "overbudget_large.uir", "pass");
    graded_free(&graded);
}

static void endless_output_is_cut_off(void **state) {
    (void)state;
    expect("yes", "output_limit");
    expect("cat /dev/zero >&2", "output_limit");
    expect("\"$UIRC\" \"$@\"; head -c 5000000 /dev/zero; exit 2", "output_limit");
}

static void a_crash_is_no_rejection(void **state) {
    (void)state;
    expect("kill -SEGV $$", "crash");
    expect("echo 'Fatal error: exception Not_found' >&2; exit 2", "crash");
    expect("\"$UIRC\" \"$@\"; kill -ABRT $$", "crash");
    expect("\"$UIRC\" \"$@\"; exit 70", "crash");
    expect("echo \"other.uir:1: rejected: no\" >&2; exit 2", "crash");
    expect("echo \"$2:1: mismatch: no\" >&2; exit 2", "wrong");
    expect("echo \"$2: rejected: no\" >&2; exit 2", "pass");
    expect("echo 'todo: exercise 1.3 (check)' >&2; exit 4", "todo");
}

static void odd_bytes_stay_text(void **state) {
    (void)state;
    Graded graded = grade_misdeed(
        "printf 'a\\377b\\000c\\033]0;x\\007 \\033[31m]]>\\r\\302\\233d\\nScore 9' >&2; exit 9",
        NULL, NULL);
    const char *shown = "a\\xffb\\x00c\\x1b]0;x\\x07 ]]>\\x0d\\xc2\\x9bd";
    assert_message(graded, "rejected_add.uir", shown);
    assert_contains(graded.report, shown);
    assert_lacks(graded.report, "\x1b");
    assert_lacks(graded.report, "\nScore 9");
    graded_free(&graded);
}

// The id that a script wrote to a file, once it has.
static pid_t await_id(const char *path) {
    for (int tries = 0; tries < 6000; tries++) {
        g_autofree char *text = NULL;
        if (g_file_get_contents(path, &text, NULL, NULL) && strchr(text, '\n')) {
            return (pid_t)strtol(text, NULL, 10);
        }
        g_usleep(10000);
    }
    fail_msg("nothing wrote %s", path);
    return 0;
}

#define START_DAEMON                                                                               \
    "(setsid sh -c 'echo $$ > daemon; exec sleep 600' &)\n"                                        \
    "until [ -s daemon ]; do sleep 0.01; done\n"

static void children_die_with_their_test(void **state) {
    (void)state;
    const char *folder =
        graded_submission("sleep 600 & echo $! > child\n" START_DAEMON "exec \"$UIRC\" \"$@\"");
    Graded graded = GRADE(folder, "--week", "1", "--tests", graded_three_tests(), "-kmismatch");
    assert_exit(graded.process, 0);
    assert_int_equal(kill(await_id(toolkit_path(folder, "child")), 0), -1);
    assert_int_equal(kill(await_id(toolkit_path(folder, "daemon")), 0), -1);
    graded_free(&graded);
}

// Sends a signal to a grader whose compiler hangs, and returns the grader's folder.
static const char *signal_grader(int signal) {
    const char *folder = graded_submission(START_DAEMON "sleep 600");
    const char *script =
        "mkdir tmp; TMPDIR=$PWD/tmp exec \"$0\" grade -w1 -j1 --json json --tests \"$1\" > report";
    const char *arguments[] = {"/bin/sh", "-c", script, toolkit_uirlab(), graded_three_tests(),
                               NULL};
    GPid grader;
    assert_true(g_spawn_async(folder, (char **)arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                              NULL, &grader, NULL));
    pid_t daemon = await_id(toolkit_path(folder, "daemon"));
    kill(grader, signal);
    int status = 0;
    waitpid(grader, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signal);
    for (int tries = 0; signal == SIGKILL && tries < 6000 && kill(daemon, 0) == 0; tries++) {
        g_usleep(10000);
    }
    assert_int_equal(kill(daemon, 0), -1);
    return folder;
}

static void an_interrupted_run_is_no_pass(void **state) {
    (void)state;
    const char *folder = signal_grader(SIGINT);
    g_autofree char *report = toolkit_read(toolkit_path(folder, "report"));
    g_autofree char *json = toolkit_read(toolkit_path(folder, "json"));
    assert_contains(report, "Interrupted, so there is no score: 0 passed, 3 skipped");
    assert_contains(json, "\"interrupted\":\ttrue");
    assert_contains(json, "\"pending\":\t3");
    Process emptied = RUN("rmdir", toolkit_path(folder, "tmp"));
    assert_exit(emptied, 0);
    process_free(&emptied);
}

static void a_killed_grader_takes_its_tests_along(void **state) {
    (void)state;
    assert_false(g_file_test(toolkit_path(signal_grader(SIGKILL), "json"), G_FILE_TEST_EXISTS));
}

static void a_compiler_that_always_hangs_is_given_up_on(void **state) {
    (void)state;
    const char *folder = graded_submission("sleep 600");
    Graded graded = GRADE(folder, "-w1", "-j1", "-k/run/", "--time-limit", "0.01");
    assert_exit(graded.process, 1);
    assert_int_equal(graded_count(&graded, "timeout"), 10);
    assert_int_equal(graded_count(&graded, "skipped"), graded_count(&graded, NULL) - 10);
    graded_free(&graded);
}

static void a_crowded_machine_fails_nobody(void **state) {
    (void)state;
    // Each run computes for a quarter of its limit, but shares its core with seven others.
    const char *folder = graded_submission("exec ./spin"), *tests = toolkit_folder();
    toolkit_write(
        folder, "spin.c",
        "#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 10) {} }\n");
    toolkit_write(folder, "Makefile", "spin: spin.c\n\tclang spin.c -o spin\n");
    for (int index = 0; index < 8; index++) {
        g_autofree char *name = g_strdup_printf("%d.uir", index);
        toolkit_write(tests, name, MATCH_PROGRAM);
    }
    const char *on_one_core = "core=$(taskset -cp $$ | sed 's/.*[ ,-]//'); taskset -c $core \"$@\"";
    Process grader = RUN("sh", "-c", on_one_core, "sh", toolkit_uirlab(), "grade", folder, "-w1",
                         "-j8", "--tests", tests, "--time-limit", "0.4");
    assert_exit(grader, 0);
    process_free(&grader);
}

static void address_space_is_not_memory(void **state) {
    (void)state;
    // As AddressSanitizer, Java and Go do, it reserves far more than it touches.
    const char *folder = toolkit_folder();
    toolkit_write(folder, "compile.c",
                  "#include <sys/mman.h>\n#include <unistd.h>\nint main(void) {\n"
                  "  void *all = mmap(0, 1L << 36, 0, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);\n"
                  "  usleep(100000);\n  return all == MAP_FAILED ? 9 : 0;\n}\n");
    toolkit_write(folder, "Makefile", "compile: compile.c\n\tclang compile.c -o compile\n");
    Graded graded = GRADE(folder, "-w1", "--tests", graded_three_tests(), "--memory-limit", "64");
    assert_status(graded, "add.uir", "pass");
    graded_free(&graded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_and_sleeps_time_out),
        cmocka_unit_test(stdin_is_at_its_end),
        cmocka_unit_test(memory_is_counted_over_all_processes),
        cmocka_unit_test(the_graders_own_memory_is_not_counted),
        cmocka_unit_test(endless_output_is_cut_off),
        cmocka_unit_test(a_crash_is_no_rejection),
        cmocka_unit_test(odd_bytes_stay_text),
        cmocka_unit_test(children_die_with_their_test),
        cmocka_unit_test(an_interrupted_run_is_no_pass),
        cmocka_unit_test(a_killed_grader_takes_its_tests_along),
        cmocka_unit_test(a_compiler_that_always_hangs_is_given_up_on),
        cmocka_unit_test(a_crowded_machine_fails_nobody),
        cmocka_unit_test(address_space_is_not_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
