// The commands that change a workspace lose nothing, and refuse what cannot work.

#include "support/student.h"

static void new_refuses_bad_requests(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    toolkit_write(folder, "used/essay.txt", "mine");
    assert_contains(student_runs(folder, 2, "uirlab new"), "name a folder");
    assert_contains(student_runs(folder, 2, "uirlab new used"), "it has essay.txt");
    assert_contains(student_runs(folder, 2, "uirlab new used/essay.txt"),
                    "essay.txt: Not a directory");
    assert_contains(student_runs(folder, 2, "uirlab new a --lang cobol"), "c, python, ocaml");
    assert_contains(student_runs(folder, 2, "uirlab new a --week 0"), "--week takes");
    assert_contains(student_runs(folder, 2, "uirlab new a --week 2 --lang ocaml"), "is in C");
    assert_contains(student_runs(folder, 2, "uirlab next"), "not in a workspace");
    assert_string_equal(student_runs(folder, 0, "find . -type f"), "./used/essay.txt\n");

    const char *workspace = student_starts("");
    assert_contains(student_runs(workspace, 2, "uirlab new ."), "already a workspace");
    assert_contains(student_runs(workspace, 2, "uirlab new inner"), "already a workspace");
    assert_contains(student_runs(workspace, 2, "uirlab grade --week 2"), "`uirlab next`");
    assert_contains(student_runs(workspace, 2, "uirlab borrow 2"), "from 1 to 1");
}

static void new_keeps_a_clones_readme(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    toolkit_write(folder, "README.md", "mine\n");
    assert_contains(student_runs(folder, 0, "uirlab new ."), "README.md.course");
    assert_string_equal(student_runs(folder, 0, "cat README.md"), "mine\n");
}

static void next_keeps_edits_and_namesakes(void **state) {
    (void)state;
    const char *workspace = student_starts("");
    student_runs(workspace, 0, "echo '// mine' | tee -a week01-graphs/arena.c >> Makefile");
    toolkit_write(workspace, "week02-runtime/lower.c", "// my own lowering\n");
    toolkit_write(workspace, "week02-runtime/lower.c.course", "// also mine\n");
    student_runs(workspace, 0, "ln -s ../nowhere week02-runtime/lower.h");
    const char *before = student_files(workspace);

    assert_contains(student_runs(workspace, 0, "uirlab next"), "lower.c.course.course");
    student_check_unchanged(workspace, before);
    student_runs(workspace, 0,
                 "cd week02-runtime && test -L lower.h && test ! -e lower.h && "
                 "cmp lower.c.course.course \"$COURSE\"/starter/week02-runtime/lower.c");
}

static void next_finishes_after_a_failure(void **state) {
    (void)state;
    const char *workspace = student_starts("");
    toolkit_write(workspace, "week02-runtime", "notes, in a file with the folder's name\n");
    assert_contains(student_runs(workspace, 2, "uirlab next"), "a file has its name");
    student_runs(workspace, 1, "grep -q week02 .uirlab/settings.mk");
    const char *said = student_runs(workspace, 0, "mv week02-runtime notes && uirlab next");
    assert_contains(said, "Week 2: ");
    assert_lacks(said, "already have");
}

// Each try is killed as soon as it is seen to add a file.
static void next_finishes_after_being_killed(void **state) {
    (void)state;
    const char *whole = student_starts(""), *killed = student_starts("");
    student_runs(whole, 0, "uirlab next");
    student_runs(
        killed, 0,
        "at_week_1() { grep -q '\"week\":.1' .uirlab/workspace.json; }\n"
        "count() { set -- week02*/* exercises/week02*/*; count=$#; }\n"
        "for try in $(seq 20); do\n"
        "    at_week_1 || exit 0\n"
        "    count; before=$count; uirlab next & spins=0\n"
        "    while count; [ $count = $before ] && [ $((spins += 1)) -lt 2000 ]; do :; done\n"
        "    kill -KILL $!; wait $!\n"
        "done\n"
        "! at_week_1 || uirlab next");
    student_check_unchanged(killed, student_files(whole));
    student_check_unchanged(whole, student_files(killed));
}

static void a_newer_course_replaces_only_unedited_files(void **state) {
    (void)state;
    const char *workspace = student_starts("");
    student_runs(
        workspace, 0,
        "mkdir ../newer && cp -R \"$COURSE\"/starter ../newer && "
        "ln -s \"$COURSE\"/tests \"$COURSE\"/grader ../newer && "
        "(cd ../newer/starter/week01-graphs && echo '// fix' | tee -a node.c text.c lexer.c) && "
        "echo '// mine' >> week01-graphs/text.c && rm week01-graphs/main.c week01-graphs/types.c");
    const char *said = student_runs(workspace, 0, "UIRLAB_COURSE=../newer uirlab next --refresh");
    assert_contains(said, "Updated week01-graphs/node.c");
    assert_string_equal(student_runs(workspace, 0, "cd week01* && grep -l '^// fix$' *"),
                        "lexer.c\nnode.c\ntext.c.course\n");
    student_runs(workspace, 0,
                 "test ! -e week02-runtime && cd week01-graphs && grep -q '// mine' text.c && "
                 "test -f main.c && test ! -e types.c");
}

static void a_state_that_cannot_be_read_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"format\": 2}", "has format 2"},
        {"<<<<<<< HEAD", "workspace.json:1: this is not valid JSON"},
        {"{\"format\": 1}", "it needs a \"language\""},
        {"{\"format\": 1, \"language\": \"c\", \"week\": 500, \"borrowed\": []}", "has no tests"},
        {"{\"format\": 1, \"language\": \"c\", \"week\": 1, \"borrowed\": [500]}", "from 1 to 1"},
    };
    const char *workspace = student_starts("");
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        toolkit_write(workspace, ".uirlab/workspace.json", cases[index][0]);
        assert_contains(student_runs(workspace, 2, "uirlab next"), cases[index][1]);
        assert_contains(student_runs(workspace, 2, "uirlab grade"), cases[index][1]);
    }
}

static void undo_keeps_a_changed_copy(void **state) {
    (void)state;
    const char *workspace = student_starts("--week 2");
    student_runs(workspace, 0, "echo '// mine' >> .uirlab/borrowed/week01-graphs/lexer.c");
    assert_contains(student_runs(workspace, 0, "uirlab borrow --undo"), "so it is kept");
    assert_string_equal(student_runs(workspace, 0, "ls .uirlab/borrowed/*"), "lexer.c\n");
}

static void borrowed_weeks_share_one_note(void **state) {
    (void)state;
    const char *said = student_runs(student_starts("--week 7"), 1,
                                    "uirlab borrow --undo 4 && uirlab borrow --undo 6 && "
                                    "uirlab borrow 7 && cp /bin/false compile && "
                                    "uirlab grade --compiler compile -k int_hex");
    assert_contains(said, "Note: Weeks 1 to 3, 5, 7 are borrowed from the reference");
}

static void hints_come_in_steps(void **state) {
    (void)state;
    const char *workspace = student_starts("");
    assert_lacks(student_runs(workspace, 0, "uirlab hint 1.3"), "  2. ");
    assert_contains(student_runs(workspace, 0, "uirlab hint 1.4"), "hint 1 of");
    assert_contains(student_runs(workspace, 0, "uirlab hint 1.3"), "  2. ");
    assert_contains(
        student_runs(workspace, 0, "for n in $(seq 9); do uirlab hint 1.3; done | tail -1"),
        "There are no more");
    assert_contains(student_runs(workspace, 2, "uirlab hint 2.1"), "no exercise 2.1");
}

static void doctor_says_what_to_install(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    toolkit_write_script(folder, "bin/clang", "#!/bin/sh\nexit 1\n");
    toolkit_write_script(folder, "bin/dot", "#!/bin/sh\nexit 1\n");
    const char *said = student_runs(folder, 1, "PATH=$PWD/bin:$PATH uirlab doctor");
    assert_contains(said, "missing  clang");
    assert_contains(said, "missing  the sanitizers run");
    assert_contains(said, "install graphviz");
    assert_contains(student_runs(folder, 0, "uirlab doctor"), "ok       the reference compiler");
}

static void a_step_up_from_a_link_leads_where_the_system_goes(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    student_runs(folder, 0,
                 "mkdir -p real/inner && ln -s real/inner link && cd link && "
                 "uirlab new ../mine && test -f ../mine/Makefile && uirlab hint 1.1 ../mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_refuses_bad_requests),
        cmocka_unit_test(new_keeps_a_clones_readme),
        cmocka_unit_test(next_keeps_edits_and_namesakes),
        cmocka_unit_test(next_finishes_after_a_failure),
        cmocka_unit_test(next_finishes_after_being_killed),
        cmocka_unit_test(a_newer_course_replaces_only_unedited_files),
        cmocka_unit_test(a_state_that_cannot_be_read_is_refused),
        cmocka_unit_test(undo_keeps_a_changed_copy),
        cmocka_unit_test(borrowed_weeks_share_one_note),
        cmocka_unit_test(hints_come_in_steps),
        cmocka_unit_test(doctor_says_what_to_install),
        cmocka_unit_test(a_step_up_from_a_link_leads_where_the_system_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
