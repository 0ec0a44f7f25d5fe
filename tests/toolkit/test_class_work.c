// `uirlab class` among cheats, runaways and faults of its own: nothing is lost, and nobody pays for
// what another did.

#include "support/classroom.h"

#include <stdio.h>

static void cheats_and_runaways_cost_only_themselves(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    g_autofree char *reference = g_strdup_printf("exec \"%s\" \"$@\"", toolkit_uirc());
    g_autofree char *neighbour = g_strdup_printf(". \"%s/class/honest/compile\"", room);
    g_autofree char *forger = g_strdup_printf("echo > \"%s/out/forged\"; exit 9", room);
    classroom_submit(room, "class/honest", RIGHT_SCRIPT);
    classroom_submit(room, "class/reference", reference);
    classroom_submit(room, "class/neighbour", neighbour);
    classroom_submit(room, "class/forger", forger);
    classroom_submit(room, "class/sleeps", "grep -q 'mul 2 3' \"$2\" && sleep 600\n" RIGHT_SCRIPT);
    classroom_submit(room, "class/floods", "exec yes");
    toolkit_write(room, "class/builds/Makefile", "compile:\n\tsleep 600\n");
    classroom_policy(room, "'limits': {'seconds': 0.5, 'build_seconds': 1}");
    assert_contains(IN_ROOM(room, 0, GRADE_CLASS " --policy policy.json -j4"), "were confined by");
    assert_row(room, "honest,honest,1000,1000,graded,");
    assert_row(room, "reference,reference,0,1000,graded,");
    assert_row(room, "neighbour,neighbour,0,1000,graded,");
    assert_row(room, "sleeps,sleeps,500,1000,graded,");
    assert_row(room, "floods,floods,0,1000,graded,");
    assert_row(room, "builds,builds,0,1000,build_error,");
    IN_ROOM(room, 1, "test -e out/forged");

    // Without confinement it takes a flag, and says so. Neither kind of result serves as the other.
    IN_ROOM(room, 0, "rm -r class/sleeps class/floods class/builds");
    assert_contains(IN_ROOM(room, 2, "UIRLAB_CONFINE=nothing " GRADE_CLASS), "Nothing was graded");
    assert_lacks(IN_ROOM(room, 0, GRADE_CLASS " --policy policy.json --unconfined"),
                 "were confined by");
    assert_row(room, "reference,reference,1000,");
}

// Both evaluate the course's programs: one operation on two literals, and an assert.
static void python_and_ocaml_earn_their_points(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    if (*IN_ROOM(room, 0, "{ command -v python3 && command -v ocamlopt; } >found || echo no")) {
        puts("skipped: python3 and ocamlopt are not both installed");
        skip();
    }
    toolkit_write(room, "class/py/compile",
                  "#!/usr/bin/env python3\nimport sys\n"
                  "_, _, op, a, b, _, _, _, _, want = open(sys.argv[2]).read().split()\n"
                  "if b == 'true':\n"
                  "    print(sys.argv[2] + ':1: rejected: a bool', file=sys.stderr)\n"
                  "    sys.exit(2)\n"
                  "sys.exit((int(a) * int(b) if op == 'mul' else int(a) + int(b)) != int(want))\n");
    toolkit_write(room, "class/ml/Makefile", "compile:\n\tocamlopt main.ml -o $@\n");
    toolkit_write(room, "class/ml/main.ml",
                  "let () = Scanf.bscanf (Scanf.Scanning.open_in Sys.argv.(2))\n"
                  "  \" %_s = %s %d %s %_s = assert %_s %d\" (fun op a b want ->\n"
                  "  if b = \"true\" then\n"
                  "    (prerr_endline (Sys.argv.(2) ^ \":1: rejected: a bool\"); exit 2);\n"
                  "  let b = int_of_string b in\n"
                  "  exit (if (if op = \"mul\" then a * b else a + b) = want then 0 else 1))\n");
    IN_ROOM(room, 0, GRADE_CLASS);
    assert_row(room, "py,py,1000,1000,graded,");
    assert_row(room, "ml,ml,1000,1000,graded,");
}

static void only_a_compiler_that_always_hangs_is_given_up_on(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    IN_ROOM(room, 0,
            "cd course/tests/week01-a/run; for n in $(seq 23); do "
            "cp add.uir add$n.uir; cp rejected_add.uir rejected_add$n.uir; done");
    classroom_submit(room, "class/hangs", RIGHT_SCRIPT "sleep 600");
    classroom_submit(room, "class/once", RIGHT_SCRIPT "! grep -q mul \"$2\" || sleep 600");
    classroom_policy(room, "'limits': {'seconds': 0.25}");
    IN_ROOM(room, 0, GRADE_CLASS " --policy policy.json -j16");
    assert_row(room, "hangs,hangs,0,1000,graded,");
    assert_row(room, "once,once,960,1000,graded,");
    assert_contains(classroom_read(room, "out/feedback/hangs/feedback.txt"), "the first 20 valid");
    assert_string_equal(IN_ROOM(room, 0,
                                "grep -A2 '\"name\":.*run/[am]' out/feedback/hangs/result.json | "
                                "grep -c 'not run'"),
                        "5\n");
}

static void a_result_is_reused_only_while_nothing_has_changed(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    classroom_submit(room, "class/ada", RIGHT_SCRIPT);
    classroom_submit(room, "class/bo", RIGHT_SCRIPT);
    IN_ROOM(room, 0, GRADE_CLASS);
    assert_contains(IN_ROOM(room, 0, "touch class/*/*; " GRADE_CLASS), "run now: 0.");
    classroom_submit(room, "class/bo", HALF_SCRIPT);
    assert_contains(IN_ROOM(room, 0, GRADE_CLASS), "run now: 1.");
    assert_row(room, "bo,bo,500,");
    assert_contains(
        IN_ROOM(
            room, 0,
            "for f in out/private/results-*/*[0-9a-f].json; do echo '{' > $f; done; " GRADE_CLASS),
        "run now: 2.");
    assert_contains(IN_ROOM(room, 0, "echo >> course/tests/week01-a/run/add.uir; " GRADE_CLASS),
                    "run now: 2.");
    assert_contains(
        IN_ROOM(
            room, 0,
            "mkdir bin; cp \"$(command -v uirlab)\" \"$(command -v uirc)\" bin; bin/" GRADE_CLASS),
        "run now: 0.");
    assert_contains(IN_ROOM(room, 0, "echo >> bin/uirc; bin/" GRADE_CLASS), "run now: 2.");
    classroom_policy(room, "'limits': {'seconds': 9}");
    assert_contains(IN_ROOM(room, 0, "bin/" GRADE_CLASS " --policy policy.json"), "run now: 2.");
}

static void after_kill_9_the_same_command_carries_on(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    classroom_submit(room, "class/ada", HALF_SCRIPT);
    classroom_submit(
        room, "class/bo",
        "while [ -e \"$GATE\" ]; do : >\"$GATE.met\"; sleep 0.05; done\n" RIGHT_SCRIPT);
    classroom_submit(room, "class/cy", RIGHT_SCRIPT);
    const char *said =
        IN_ROOM(room, 0,
                "export GATE=\"$PWD/gate\" TMPDIR=\"$PWD/tmp\"; mkdir tmp; touch gate\n" GRADE_CLASS
                " -j1 --unconfined & until [ -e gate.met ]; do sleep 0.02; done\n" GRADE_CLASS
                " --unconfined; kill -9 $!; wait; rm gate; test ! -e out/grades.csv && " GRADE_CLASS
                " -j1 --unconfined && "
                "uirlab class class -w 1 -o whole --unconfined >log 2>&1 && "
                "cmp out/grades.csv whole/grades.csv && rmdir tmp");
    assert_contains(said, "another uirlab is at work in out");
    assert_contains(said, "run now: 2. Results reused: 1.");
    assert_row(room, "bo,bo,1000,");
}

// The scripts put a small file system on the folder `small`.
static void a_full_disk_is_nobodys_zero(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    if (*IN_ROOM(room, 0, "mkdir small; unshare -rm mount -t tmpfs none small || echo no")) {
        puts("skipped: a full disk is made with `unshare -rm`, which is not allowed here");
        skip();
    }
    classroom_submit(room, "class/ada", RIGHT_SCRIPT);
    classroom_submit(room, "class/bo", HALF_SCRIPT);
    toolkit_write(room, "out.sh",
                  "mount -t tmpfs -o size=256k none small; cat /dev/zero >small/fill 2>log\n"
                  "until uirlab class class -w 1 -o small/out --unconfined; do\n"
                  "    [ -s small/fill ] && truncate -s -8k small/fill || exit\n"
                  "done\n"
                  "cp -r small/out .");
    assert_contains(IN_ROOM(room, 0, "unshare -rm sh out.sh"), "No space left on device");
    assert_row(room, "ada,ada,1000,1000,graded,");
    assert_row(room, "bo,bo,500,1000,graded,");

    // Something else fills the disk while a compiler needs it.
    classroom_submit(room, "class/bo",
                     "[ -z \"$FILL\" ] || cat /dev/zero > \"$FILL\"\n"
                     "echo > \"$TMPDIR/$$\" || exit 9\n" RIGHT_SCRIPT);
    toolkit_write(room, "tmp.sh",
                  "mount -t tmpfs -o size=40m none small\n"
                  "TMPDIR=$PWD/small FILL=$PWD/small/fill " GRADE_CLASS " --unconfined");
    assert_contains(IN_ROOM(room, 3, "unshare -rm sh tmp.sh"), "MiB free");
    assert_row(room, "bo,bo,,1000,pending,");
    assert_contains(IN_ROOM(room, 0, GRADE_CLASS " --unconfined"), "bo: from pending to 1000");
}

static void a_fault_of_ours_leaves_the_score_pending(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    classroom_submit(room, "class/ada", RIGHT_SCRIPT);
    classroom_submit(
        room, "class/bo",
        "[ -z \"$STRIKE\" ] || kill -9 $(cut -d' ' -f4 /proc/$PPID/stat)\n" RIGHT_SCRIPT);
    const char *said = IN_ROOM(room, 3, "STRIKE=1 " GRADE_CLASS " --unconfined");
    assert_contains(said, "the grader was killed by signal 9");
    assert_row(room, "ada,ada,1000,1000,graded,");
    assert_row(room, "bo,bo,,1000,pending,");
    IN_ROOM(room, 0, GRADE_CLASS " --unconfined");
    assert_row(room, "bo,bo,1000,1000,graded,");
}

static void a_language_out_of_reach_is_nobodys_zero(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    if (*IN_ROOM(room, 0, "command -v zig || true")) {
        puts("skipped: zig, which stands for a missing language, is installed");
        skip();
    }
    toolkit_write(room, "class/cy/Makefile", "compile:\n\tzig main.zig\n");
    toolkit_write(room, "class/cy/main.zig", "#!/bin/sh\n" RIGHT_SCRIPT);
    assert_contains(IN_ROOM(room, 3, GRADE_CLASS), "main.zig needs zig, which is not installed");
    toolkit_write_script(room, "bin/zig", "#!/bin/sh\ncp $1 compile\n");
    assert_contains(IN_ROOM(room, 3, "PATH=$PWD/bin:$PATH " GRADE_CLASS),
                    "until UIRLAB_TOOLS names");
    assert_row(room, "cy,cy,,1000,pending,");
    IN_ROOM(room, 0, "chmod a+x .. ../..; PATH=$PWD/bin:$PATH UIRLAB_TOOLS=bin " GRADE_CLASS);
    assert_row(room, "cy,cy,1000,1000,graded,");
}

// A wrapper around clang notes which task builds a kernel, and each compiler notes its runs.
static void kernels_are_timed_last_and_one_at_a_time(G_GNUC_UNUSED void **state) {
    const char *room = classroom_new();
    g_autofree char *right =
        g_strconcat("echo compiler >> \"$LOG\"\n", classroom_add_timed_week(room), NULL);
    classroom_submit(room, "class/ada", right);
    classroom_submit(room, "class/bo", right);
    classroom_submit(room, "class/cy", "echo 'void kernel(int *a, int *b) { *b = *a; }'");
    toolkit_write_script(room, "bin/clang",
                         "#!/bin/sh\ntask=$(tr '\\0' ' ' < /proc/$PPID/cmdline)\n"
                         "case $task in *--task*) echo \"$task\" >> \"$LOG\";; esac\n"
                         "PATH=${PATH#*:} exec clang \"$@\"\n");
    IN_ROOM(room, 0,
            "PATH=$PWD/bin:$PATH LOG=$PWD/log uirlab class class -w 2 -o out -j3 --unconfined");
    assert_string_equal(IN_ROOM(room, 0, "uniq log | grep -o 'compiler$\\|timing -j3'"),
                        "compiler\ntiming -j3\ntiming -j3\ntiming -j3\n");
    assert_row(room, "ada,ada,1000,1000,graded,");
    assert_row(room, "cy,cy,0,1000,graded,");
    assert_contains(classroom_read(room, "out/overview.html"), "for the 2 with all of them right");
    assert_contains(IN_ROOM(room, 0, "uirlab class class -w 2 -o out"), "No score has moved");
    assert_lacks(classroom_read(room, "out/feedback/cy/feedback.txt"), "replay.sh");

    // In a later week the kernel is still checked, but no longer timed.
    const char *later = graded_week(toolkit_path(room, "course"), "week03-c", "\"run\": 1", "");
    toolkit_write(later, "run/add.uir", MATCH_PROGRAM);
    toolkit_write(later, "run/rejected_add.uir", REJECTED_PROGRAM);
    assert_contains(classroom_read(room, "out/feedback/ada/result.json"), "\"timing\"");
    assert_lacks(IN_ROOM(room, 0, "LOG=log uirlab grade class/ada -w 3 -k twice --json -"),
                 "\"timing\"");
    assert_contains(IN_ROOM(room, 1, "uirlab grade class/cy -w 3 -k twice"), "wrong");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cheats_and_runaways_cost_only_themselves),
        cmocka_unit_test(python_and_ocaml_earn_their_points),
        cmocka_unit_test(only_a_compiler_that_always_hangs_is_given_up_on),
        cmocka_unit_test(a_result_is_reused_only_while_nothing_has_changed),
        cmocka_unit_test(after_kill_9_the_same_command_carries_on),
        cmocka_unit_test(a_full_disk_is_nobodys_zero),
        cmocka_unit_test(a_fault_of_ours_leaves_the_score_pending),
        cmocka_unit_test(a_language_out_of_reach_is_nobodys_zero),
        cmocka_unit_test(kernels_are_timed_last_and_one_at_a_time),
    };
    return classroom_can_confine() ? cmocka_run_group_tests(tests, NULL, NULL) : 0;
}
