// Exercise 2.14: running a program with a time limit.
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process.h"
#include "support.h"

Exercise test_2_14;

// In milliseconds. The scripts that must be stopped would run for 8 seconds.
enum { PLENTY = 60000, BRIEF = 100 };

static int count_open_files(void) {
    int count = 0;
    for (int file = 0; file < 256; file++) {
        count += fcntl(file, F_GETFD) != -1;
    }
    return count;
}

static Text check_run(Arena *arena, const char *const *arguments, int64_t limit,
                      ProcessResult expected) {
    const char *ends[] = {"PROCESS_EXITED", "PROCESS_SIGNALLED", "PROCESS_TIMED_OUT"};
    Text output = text_new(arena), command = text_new(arena);
    for (int i = 0; arguments[i]; i++) {
        text_print(&command, "%s\"%s\"", i > 0 ? " " : "", arguments[i]);
    }
    text_print(&output, "before:");
    int files = count_open_files();
    ProcessResult got = process_run(arguments, "/", limit, &output);
    CHECK(got.end == expected.end && (got.end == PROCESS_TIMED_OUT || got.code == expected.code),
          "running %s for at most %d ms: expected %s with code %d, got %s with code %d",
          command.data, (int)limit, ends[expected.end], expected.code, ends[got.end], got.code);
    check_number(count_open_files() - files, 0, "the files left open by running %s", command.data);
    CHECK(waitpid(-1, NULL, WNOHANG) == -1, "running %s left a child that was never waited for",
          command.data);
    return output;
}

static Text check_script(Arena *arena, const char *script, int64_t limit, ProcessEnd end,
                         int code) {
    return check_run(arena, (const char *[]){"sh", "-c", script, NULL}, limit,
                     (ProcessResult){end, code});
}

static void check_output(Text got, const char *expected) {
    CHECK(slice_equals((Slice){got.data, got.length}, expected),
          "`output` held 'before:'. Afterwards: expected %s, got %s",
          slice_quote(got.arena, slice_of(expected)),
          slice_quote(got.arena, (Slice){got.data, got.length}));
}

static void reports_how_it_ended(void **state) {
    check_script(*state, "exit 0", PLENTY, PROCESS_EXITED, 0);
    check_script(*state, "exit 3", PLENTY, PROCESS_EXITED, 3);
    check_script(*state, "kill -KILL $$", PLENTY, PROCESS_SIGNALLED, SIGKILL);
    check_run(*state, (const char *[]){"uir-no-such-program", NULL}, PLENTY,
              (ProcessResult){PROCESS_EXITED, PROCESS_NOT_STARTED});
}

static void adds_both_streams_to_the_output(void **state) {
    check_output(check_script(*state, "pwd; echo error >&2; cat", PLENTY, PROCESS_EXITED, 0),
                 "before:/\nerror\n");
    check_output(check_script(*state, "printf a; sleep 0.1; printf b", PLENTY, PROCESS_EXITED, 0),
                 "before:ab");
    const char *words[] = {"printf", "%s|", "a  b", "$HOME;'", NULL};
    check_output(check_run(*state, words, PLENTY, (ProcessResult){PROCESS_EXITED, 0}),
                 "before:a  b|$HOME;'|");
}

static void takes_more_than_a_pipe_holds(void **state) {
    Text output = check_script(*state, "head -c 3000000 /dev/zero", 5000, PROCESS_EXITED, 0);
    check_number((int64_t)(output.length - strlen("before:")), 3000000,
                 "the bytes of output, all NULs");
}

static void stops_a_program_at_its_limit(void **state) {
    check_script(*state, "trap '' TERM INT; sleep 8", BRIEF, PROCESS_TIMED_OUT, 0);
    check_script(*state, "exec >&- 2>&-; sleep 8", BRIEF, PROCESS_TIMED_OUT, 0);
    check_script(*state, "(sleep 8; kill $$) & while :; do echo busy; done", BRIEF,
                 PROCESS_TIMED_OUT, 0);
}

// Every process inherits this pipe, so it closes only when the last of them has gone.
static void stops_what_the_program_started(void **state) {
    int ends[2];
    CHECK(pipe(ends) == 0, "cannot make a pipe");
    check_script(*state, "trap '' TERM; sleep 8 & sleep 8", BRIEF, PROCESS_TIMED_OUT, 0);
    close(ends[1]);
    CHECK(
        poll(&(struct pollfd){.fd = ends[0], .events = POLLIN}, 1, 3000) == 1,
        "the child was stopped at its limit, but the processes that it started are still running");
    close(ends[0]);
}

// The interrupt stays pending, so this must be the last test.
static void stops_a_program_when_interrupted(void **state) {
    signal(SIGTERM, SIG_DFL);
    interrupt_defer();
    check_script(*state, "kill -TERM $PPID; sleep 8", PLENTY, PROCESS_TIMED_OUT, 0);
}

int test_2_14(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_how_it_ended),
        cmocka_unit_test(adds_both_streams_to_the_output),
        cmocka_unit_test(takes_more_than_a_pipe_holds),
        cmocka_unit_test(stops_a_program_at_its_limit),
        cmocka_unit_test(stops_what_the_program_started),
        cmocka_unit_test(stops_a_program_when_interrupted),
    };
    return RUN_TESTS(tests);
}
