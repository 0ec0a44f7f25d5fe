// The Python and OCaml skeletons obey the contract, and get the same grading and hints as C.

#include "support/student.h"
#include "workspace/zip.h"

#include <stdio.h>

typedef struct {
    const char *options, *tool;
    const char *tokenize; // a sed command that stands in for exercise 1.1
    const char *reject;   // and one after which the parser rejects line 2
    const char *crash;    // and one after which it then crashes
    const char *file;
} Skeleton;

static void edit(const char *workspace, const Skeleton *skeleton, const char *script) {
    g_autofree char *command =
        g_strdup_printf("sed -i.old '%s' %s && make", script, skeleton->file);
    student_runs(workspace, 0, command);
}

static void check_unwritten(const char *workspace) {
    static const char *const commands[] = {
        "./compile run a.uir", "./compile simplify a.uir", "./compile render a.uir",
        "./compile render --target c a.uir", "./compile a.uir a.uir"};
    for (size_t index = 0; index < G_N_ELEMENTS(commands); index++) {
        assert_true(
            g_str_has_prefix(student_runs(workspace, 4, commands[index]), "todo: exercise 1.1 "));
    }
    assert_contains(student_runs(workspace, 5, "./compile"), "usage");
    assert_contains(student_runs(workspace, 5, "./compile run absent.uir"), "absent.uir");
    assert_contains(student_runs(workspace, 3, "./compile run big.uir"), "big.uir: overbudget: ");
    student_runs(workspace, 4, "UIR_WEEK=2 ./compile run big.uir");
    assert_contains(student_runs(workspace, 1, "uirlab grade -k int_hex"), "todo: exercise 1.1");
}

static void check_skeleton(const Skeleton *skeleton) {
    g_autofree char *tool = g_find_program_in_path(skeleton->tool);
    if (!tool) {
        printf("skipped: %s is not installed\n", skeleton->tool);
        skip();
    }
    const char *workspace = student_starts(skeleton->options);
    g_autofree char *big = g_strnfill(4097, ' ');
    toolkit_write(workspace, "a.uir", MATCH_PROGRAM);
    toolkit_write(workspace, "big.uir", big);
    student_runs(workspace, 0, "make");
    check_unwritten(workspace);
    assert_contains(student_runs(workspace, 2, "uirlab borrow 1"), "cannot borrow");
    assert_lacks(student_runs(workspace, 0, "for n in $(seq 9); do uirlab hint 1.1; done"),
                 "In C: ");

    edit(workspace, skeleton, skeleton->tokenize);
    assert_contains(student_runs(workspace, 1, "uirlab grade -k int_hex"), "todo: exercise 1.4");
    edit(workspace, skeleton, skeleton->reject);
    assert_string_equal(student_runs(workspace, 2, "./compile run a.uir"),
                        "a.uir:2: rejected: no\n");
    assert_contains(student_runs(workspace, 0, "./compile a.uir big.uir"),
                    "REJECTED a.uir\nOVERBUDGET big.uir\n");
    edit(workspace, skeleton, skeleton->crash);
    student_runs(workspace, 5, "./compile run a.uir");

    const char *before = student_files(workspace);
    student_runs(workspace, 0, "uirlab next");
    student_check_unchanged(workspace, before);
    student_runs(workspace, 5, "make && ./compile run big.uir");
}

static const Skeleton python = {
    .options = "--lang python",
    .tool = "python3",
    .file = "compiler.py",
    .tokenize = "s/raise TodoError(\"1.1\".*/return []/",
    .reject = "s/raise TodoError(\"1.4\".*/from verdict import Outcome, VerdictError; "
              "raise VerdictError(Outcome.REJECTED, 2, \"no\")/",
    .crash = "s/return \\[\\]/raise KeyError/",
};

static const Skeleton ocaml = {
    .options = "--lang ocaml",
    .tool = "ocamlopt",
    .file = "compiler.ml",
    .tokenize = "s/Verdict.todo \"1.1\".*/[]/",
    .reject = "s/Verdict.todo \"1.4\".*/Verdict.stop Rejected 2 \"no\"/",
    .crash = "s/list = \\[\\]/list = raise Not_found/",
};

static void python_obeys_the_contract(void **state) {
    (void)state;
    check_skeleton(&python);
}

static void ocaml_obeys_the_contract(void **state) {
    (void)state;
    check_skeleton(&ocaml);
}

// The second compiler is the reference with a `simplify` that rewrites nothing.
static void hints_follow_the_unlocked_tests(void **state) {
    (void)state;
    const char *workspace = student_starts("--lang ocaml");
    toolkit_write(workspace, "Makefile", "compile:\n\tcp script compile\n");
    toolkit_write(workspace, "script", "#!/bin/sh\necho 'todo: exercise 1.2 (mine)' >&2; exit 4\n");
    assert_contains(student_runs(workspace, 0, "uirlab hint"), "Exercise 1.2: ");
    toolkit_write(workspace, "script",
                  "#!/bin/sh\n[ $1 = simplify ] || exec uirc \"$@\"\n"
                  "uirc \"$@\" >/dev/null && cat \"$2\"\n");
    const char *hint = student_runs(workspace, 0, "uirlab hint");
    assert_true(g_regex_match_simple("^Exercise 1\\.1[1-3]: ", hint, 0, 0));
}

// Makes ../small, a course whose week 1 has two tests.
static void make_small_course(const char *workspace) {
    const char *course = toolkit_path(workspace, "../small");
    const char *week = graded_week(course, "week01-graphs", "\"run\": 1", "");
    toolkit_write(week, "run/a.uir", MATCH_PROGRAM);
    toolkit_write(week, "run/rejected_a.uir", REJECTED_PROGRAM);
    student_runs(course, 0, "ln -s \"$COURSE\"/grader \"$COURSE\"/starter .");
}

static void a_compile_written_by_hand_is_graded_and_packed(void **state) {
    (void)state;
    const char *workspace = student_starts("--lang python");
    toolkit_write_script(workspace, "compile", "#!/bin/sh\necho 'todo: by hand' >&2; exit 4\n");
    toolkit_write(workspace, "Makefile", "compile:\n\tfalse\n");
    assert_contains(student_runs(workspace, 1, "uirlab grade -k int_hex"), "build_error");
    toolkit_write(workspace, "Makefile", "all:\n\tchmod +x compile\n");
    assert_contains(student_runs(workspace, 1, "uirlab grade -k int_hex"), "todo: by hand");
    student_runs(workspace, 0, "rm Makefile");
    assert_contains(student_runs(workspace, 1, "uirlab grade -k int_hex"), "todo: by hand");
    if (zip_is_available()) {
        make_small_course(workspace);
        assert_contains(student_runs(workspace, 1, "UIRLAB_COURSE=../small uirlab pack"),
                        "todo: by hand");
    }
}

static void an_own_test_without_a_cost_is_told_so(void **state) {
    (void)state;
    const char *workspace = student_starts("--lang python");
    make_small_course(workspace);
    student_runs(workspace, 0,
                 "rm Makefile && mkdir tests/simplify && "
                 "set -- \"$COURSE\"/tests/week01-graphs/simplify/*.uir && "
                 "grep -v cost: \"$1\" > tests/simplify/mine.uir");
    toolkit_write_script(workspace, "compile", "#!/bin/sh\nexec uirc \"$@\"\n");
    assert_contains(student_runs(workspace, 0, "UIRLAB_COURSE=../small uirlab grade"),
                    "has no `# cost: N` comment");
}

static void an_accented_name_survives_the_zip(void **state) {
    (void)state;
    g_autofree char *interpreter = g_find_program_in_path("python3");
    if (!interpreter || !zip_is_available()) {
        puts("skipped: this needs python3 and libarchive");
        skip();
    }
    const char *workspace = student_starts("--lang python");
    make_small_course(workspace);
    toolkit_write(workspace, "café.txt", "todo: read\n");
    toolkit_write_script(workspace, "compile", "#!/bin/sh\ncat café.txt >&2; exit 4\n");
    const char *pack = "rm -f Makefile; LC_ALL=C UIRLAB_COURSE=../small uirlab pack";
    assert_contains(student_runs(workspace, 1, pack), "todo: read");
    assert_contains(student_runs(workspace, 0, "python3 -X utf8 -m zipfile -l week01.zip"),
                    "café.txt");
    toolkit_write(workspace, "caf\xe9.txt", "");
    assert_contains(student_runs(workspace, 2, pack), "caf\\xe9.txt is not UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(python_obeys_the_contract),
        cmocka_unit_test(ocaml_obeys_the_contract),
        cmocka_unit_test(hints_follow_the_unlocked_tests),
        cmocka_unit_test(a_compile_written_by_hand_is_graded_and_packed),
        cmocka_unit_test(an_own_test_without_a_cost_is_told_so),
        cmocka_unit_test(an_accented_name_survives_the_zip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
