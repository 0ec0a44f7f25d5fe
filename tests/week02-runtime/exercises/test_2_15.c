// Exercise 2.15: building and running in a folder that is always removed.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime.h"
#include "support.h"

Exercise test_2_15;

#define SCRIPT(text) ((const char *const[]){"sh", "-c", text, NULL})
#define COMMANDS(...) ((const char *const *const[]){__VA_ARGS__, NULL})

// TMPDIR starts empty, and only an empty folder can be removed.
static void check_folder_is_gone(const char *when) {
    const char *parent = getenv("TMPDIR");
    CHECK(parent && rmdir(parent) == 0 && mkdir(parent, 0700) == 0,
          "something was left under TMPDIR %s", when);
}

static const char *execute(const char *const *const *commands, Text *output) {
    Text source = text_new(output->arena);
    text_print(&source, "the source");
    return runtime_execute(source, commands, output);
}

static void runs_commands_in_turn_in_one_folder(void **state) {
    signal(SIGINT, SIG_DFL);
    Text output = text_new(*state);
    text_print(&output, "before:");
    const char *error =
        execute(COMMANDS(SCRIPT("echo a warning; cp kernel.c copy"), SCRIPT("cat copy")), &output);
    CHECK(!error, "two commands that succeed gave the message: %s", error);
    CHECK(strcmp(output.data, "before:the source") == 0,
          "only the last command's output is added: expected 'before:the source', got %s",
          slice_quote(*state, slice_of(output.data)));
    check_folder_is_gone("after a success");
    CHECK(signal(SIGINT, SIG_DFL) == SIG_DFL, "Ctrl-C is still deferred after runtime_execute");
}

static void stops_at_a_command_that_fails(void **state) {
    Text output = text_new(*state);
    const char *error = execute(
        COMMANDS(SCRIPT("echo bad\"\"news; exit 1"), SCRIPT("echo > ../second_command_ran")),
        &output);
    CHECK(error, "a command that exits with 1 must give a message");
    CHECK(strstr(error, "badnews"),
          "the message must show what the command printed, which was 'badnews', but is: %s", error);
    check_folder_is_gone("after a failure: it is the folder, or the next command was run");

    CHECK(execute(COMMANDS(SCRIPT("true"), SCRIPT("kill -KILL $$")), &output),
          "a last command that is killed must give a message");
    check_folder_is_gone("after a crash");
    CHECK(execute(COMMANDS(((const char *const[]){"uir-no-such-program", NULL})), &output),
          "a program that does not exist must give a message");
    check_folder_is_gone("after a command could not be started");
}

static void reports_a_folder_that_cannot_be_made(void **state) {
    signal(SIGINT, SIG_DFL);
    Text output = text_new(*state);
    const char *parent = text_format(*state, "%s", getenv("TMPDIR"));
    setenv("TMPDIR", text_format(*state, "%s/missing", parent), 1);
    const char *error = execute(COMMANDS(SCRIPT("true")), &output);
    setenv("TMPDIR", parent, 1);
    CHECK(error, "a TMPDIR that does not exist must give a message");
    CHECK(signal(SIGINT, SIG_DFL) == SIG_DFL, "Ctrl-C is still deferred after that failure");
}

static void reports_a_full_disk(void **state) {
    Text output = text_new(*state);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    // The limit holds for this test's log too, which is much shorter than the source.
    enum { ROOM = 1 << 16 };
    Text source = text_new(*state);
    text_print(&source, "%*s", 2 * ROOM, "");
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOM, before.rlim_max});
    const char *error = runtime_execute(source, COMMANDS(SCRIPT("true")), &output);
    setrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_DFL);
    CHECK(error, "a source file that cannot be written must give a message");
    check_folder_is_gone("after the source could not be written");
}

static void cleans_up_before_an_interrupt_ends_it(void **state) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        Text output = text_new(*state);
        execute(COMMANDS(SCRIPT("kill -INT $PPID; sleep 8")), &output);
        _exit(0);
    }
    int status = 0;
    CHECK(child > 0 && waitpid(child, &status, 0) == child, "cannot run a child");
    check_folder_is_gone("after Ctrl-C");
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT,
          "Ctrl-C must still end the process once the folder is gone");
}

static void runs_a_program_from_text_to_bits(void **state) {
    const char *source = "%a = buffer 2 slot=0 dtype=f32 data=[0.1 0.2]\n"
                         "%sum = add (load (index %a 0)) (load (index %a 1))";
    Compilation *compilation =
        compilation_new(*state, language_new(*state, 2), PURPOSE_TRANSLATE, slice_of(source));
    CHECK(!compilation_check(compilation), "%s\nis valid, but was refused", source);
    check_number(runtime_evaluate(compilation).root[0], 0x3e99999a, "%s\nthe bits of %%sum",
                 source);
    check_folder_is_gone("after clang had run");
}

int test_2_15(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_commands_in_turn_in_one_folder),
        cmocka_unit_test(stops_at_a_command_that_fails),
        cmocka_unit_test(reports_a_folder_that_cannot_be_made),
        cmocka_unit_test(reports_a_full_disk),
        cmocka_unit_test(cleans_up_before_an_interrupt_ends_it),
        cmocka_unit_test(runs_a_program_from_text_to_bits),
    };
    return RUN_TESTS(tests);
}
