// What is built and graded in a C workspace. The tests share one, so that its builds are
// incremental, and each starts with week 1 solved.

#include "support/student.h"
#include "workspace/zip.h"

#define FEW "int_hex"
#define UNSOLVE_LEXER "cp \"$COURSE\"/starter/week01-graphs/lexer.c week01-graphs"
#define RUN_ONE "./compile run \"$COURSE\"/tests/week01-graphs/run/" FEW ".uir"

static int start(void **state) {
    *state = (void *)student_starts("");
    return 0;
}

static int solve(void **state) {
    student_runs(*state, 0,
                 "uirlab borrow --undo && rm -rf mine tests/* && "
                 "cp \"$COURSE\"/grader/workspace/templates/c/Makefile . && "
                 "for file in \"$COURSE\"/starter/week01-graphs/*.[ch]; do\n"
                 "    solved=$COURSE/solutions/week01-graphs/${file##*/}\n"
                 "    [ -f \"$solved\" ] && file=$solved\n"
                 "    cmp -s \"$file\" week01-graphs/${file##*/} || cp \"$file\" week01-graphs\n"
                 "done");
    return 0;
}

static void added_sources_are_built(void **state) {
    student_runs(*state, 0, "mkdir -p mine/deep && mv week01-graphs/lexer.c mine/deep/tokens.c");
    toolkit_write(*state, "tests/scratch.c", "this is not C");
    student_runs(*state, 0, "cd mine/deep && uirlab grade -k " FEW);
    student_runs(*state, 0, "make -j2 && " RUN_ONE " && make test ONLY=1.1");

    student_runs(*state, 0, "mv mine/deep/tokens.c 'mine/tokens copy.c'");
    assert_contains(student_runs(*state, 2, "make"), "\"./mine/tokens copy.c\". Rename it");
    student_runs(*state, 0, "rm -r mine");
    assert_contains(student_runs(*state, 1, "uirlab grade -k " FEW), "build_error");
    assert_contains(student_runs(*state, 2, "make"), "lexer_next");
}

static void given_files_are_the_courses(void **state) {
    student_runs(*state, 0,
                 "echo '#error mine' >> week01-graphs/node.c && echo 'nonsense' >> Makefile && "
                 "rm week01-graphs/main.c && sed -i.old 's/$/\r/' week01-graphs/text.c");
    Graded graded = GRADE((char *)*state, "-k", FEW);
    assert_exit(graded.process, 0);
    const char *notice = cJSON_GetStringValue(cJSON_GetObjectItem(graded.json, "notices")->child);
    assert_contains(graded.report, notice);
    assert_contains(notice, "week01-graphs/node.c");
    assert_contains(notice, "week01-graphs/main.c");
    assert_contains(notice, "Makefile");
    assert_lacks(notice, "text.c");
    graded_free(&graded);
}

static void built_files_are_never_graded(void **state) {
    student_runs(*state, 0,
                 "make -j2 && " UNSOLVE_LEXER " && touch -t 200001010000 week01-graphs/lexer.c && "
                 "make && " RUN_ONE);
    assert_contains(student_runs(*state, 1, "uirlab grade -k " FEW), "todo: exercise 1.1");
}

static void a_borrowed_week_works_and_earns_nothing(void **state) {
    student_runs(*state, 0, UNSOLVE_LEXER " && mkdir mine && mv week01-graphs/lexer.c mine");
    const char *before = student_files(*state);
    student_runs(*state, 0, "uirlab borrow 1");
    student_check_unchanged(*state, before);
    assert_contains(student_runs(*state, 0, "make -j2 && " RUN_ONE), "Borrowed");
    assert_contains(student_runs(*state, 0, "uirlab status"), "borrowed, for no points");

    Graded runs[] = {GRADE((char *)*state),
                     GRADE("--compiler", toolkit_path(*state, "compile"), "-k", FEW)};
    for (size_t index = 0; index < G_N_ELEMENTS(runs); index++) {
        assert_exit(runs[index].process, 0);
        assert_int_equal(graded_number(&runs[index], "score"), 0);
        assert_int_equal(cJSON_GetObjectItem(runs[index].json, "borrowed")->child->valueint, 1);
        assert_contains(runs[index].report, "Week 1 is borrowed");
        graded_free(&runs[index]);
    }
    student_runs(*state, 4, "uirlab borrow --undo 1 && make && " RUN_ONE);
}

static void own_tests_run_for_no_points(void **state) {
    toolkit_write(*state, "tests/sum.uir", MATCH_PROGRAM);
    toolkit_write(*state, "tests/rejected_misnamed.uir", MATCH_PROGRAM);
    student_runs(*state, 0,
                 "mkdir tests/simplify && set -- \"$COURSE\"/tests/week01-graphs/simplify/*.uir && "
                 "cp \"$1\" tests/simplify");
    const char *report = student_runs(*state, 0, "uirlab grade");
    assert_contains(report, "Score 1000 of 1000");
    assert_contains(report, "2 of 3 pass");
    assert_contains(report, "rejected_misnamed.uir");
    assert_contains(report, "Week 1 is done");
    assert_contains(student_runs(*state, 0, "uirlab status"), "1000 of 1000 points");
}

static void watch_follows_each_save(void **state) {
    const char *log = student_runs(
        *state, 0,
        "await() {\n"
        "    for try in $(seq 2400); do grep -q \"$1\" watch.log && return; sleep 0.05; done\n"
        "    cat watch.log; exit 1\n"
        "}\n"
        "cp \"$COURSE\"/starter/week01-graphs/intern.c week01-graphs\n"
        "uirlab watch > watch.log & await 'ONLY=1.3'\n"
        "echo '#error oops' >> week01-graphs/lexer.c; await 'error: oops'\n" UNSOLVE_LEXER
        "; await 'ONLY=1.1'\n"
        "cp \"$COURSE\"/solutions/week01-graphs/lexer.c week01-graphs; await '1.1 passes'\n"
        "kill $!; wait; cat watch.log; rm watch.log");
    const char *last_failure = strstr(strstr(log, "error: oops"), "Exercise 1.3");
    assert_non_null(last_failure);
    assert_contains(last_failure, "An earlier exercise fails too");
}

static void pack_holds_only_sources(void **state) {
    if (!zip_is_available()) {
        assert_contains(student_runs(*state, 2, "uirlab pack"), "install libarchive-dev");
        skip();
    }
    student_runs(*state, 0,
                 "make -j2 && cp compile tests/old && mkdir -p .git && echo > .git/HEAD");
    toolkit_write(*state, "tests/notes \xc3\xa9.txt", "");
    assert_contains(student_runs(*state, 2, "uirlab pack -o Makefile"), "ends in .zip");
    assert_contains(student_runs(*state, 0, "uirlab pack"), "Score 1000 of 1000");

    const char *unpacked = toolkit_folder();
    assert_true(zip_extract(toolkit_path(*state, "week01.zip"), unpacked, NULL));
    const char *names = student_runs(unpacked, 0, "find . -type f");
    assert_contains(names, "./week01-graphs/lexer.c\n");
    assert_contains(names, "./tests/notes \xc3\xa9.txt\n");
    const char *const unwanted[] = {"./build", "./compile\n", "./tests/old", "./.git/", "progress"};
    for (size_t index = 0; index < G_N_ELEMENTS(unwanted); index++) {
        assert_lacks(names, unwanted[index]);
    }
}

static void sanitizers_switch_on_and_off_after_a_move(void **state) {
    toolkit_write(*state, "mine/bug.c",
                  "#include <stdlib.h>\n"
                  "__attribute__((constructor)) static void bug(void) {\n"
                  "    char *volatile bytes = malloc(1);\n"
                  "    bytes[1] = 0;\n"
                  "}\n");
    student_runs(*state, 0, "make -j2 && mv \"$PWD\" \"$PWD (moved)\"");
    g_autofree char *moved = g_strconcat(*state, " (moved)", NULL);
    assert_contains(student_runs(moved, 1, "make -j2 SANITIZE=1 && " RUN_ONE), "heap-buffer");
    assert_lacks(student_runs(moved, 0, "make && " RUN_ONE), "compiling");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(added_sources_are_built, solve),
        cmocka_unit_test_setup(given_files_are_the_courses, solve),
        cmocka_unit_test_setup(built_files_are_never_graded, solve),
        cmocka_unit_test_setup(a_borrowed_week_works_and_earns_nothing, solve),
        cmocka_unit_test_setup(own_tests_run_for_no_points, solve),
        cmocka_unit_test_setup(watch_follows_each_save, solve),
        cmocka_unit_test_setup(pack_holds_only_sources, solve),
        cmocka_unit_test_setup(sanitizers_switch_on_and_off_after_a_move, solve),
    };
    return cmocka_run_group_tests(tests, start, NULL);
}
