// What a handout holds, and `uirlab update`. To be quick, these handouts copy the programs of this
// build and have no reference/. handout.sh, in `make check-all`, builds and uses real ones.

#include "handout/gather.h"
#include "handout/handout.h"
#include "support/student.h"
#include "workspace/zip.h"

static Snapshot *gathered_from(const char *root, int week, int released) {
    g_autoptr(Course) course = course_open_at(root, NULL);
    Snapshot *files = snapshot_new();
    assert_true(gather_course(files, course, week, released, NULL));
    return files;
}

static Snapshot *gathered(int week, int released) {
    Snapshot *files = gathered_from(toolkit_course_path("."), week, released);
    g_autofree char *makefile = g_strdup_printf(
        "all: build/uirlab build/uirc\nbuild/uirlab:\n\tmkdir -p build; cp '%s' $@\n"
        "build/uirc: | build/uirlab\n\tln -s '%s' $@\n",
        toolkit_uirlab(), toolkit_uirc());
    snapshot_put_text(files, "Makefile", makefile);
    return files;
}

// Takes over `files`.
static void publish(Snapshot *files, int week, const char *folder, const char *name) {
    handout_seal(files, week);
    const char *path = toolkit_path(folder, name);
    assert_true((g_str_has_suffix(name, ".zip") ? zip_write : snapshot_write)(files, path, NULL));
    g_tree_unref(files);
}

// A folder with week 1's handout in course/, and a workspace from it in mine/.
static const char *start_term(void) {
    const char *folder = toolkit_folder();
    publish(gathered(1, 0), 1, folder, "course");
    student_runs(folder, 0, "make -s -C course && course/build/uirlab new mine");
    return folder;
}

#define UPDATE "course/build/uirlab update "

static const char *text_of(Snapshot *files, const char *path) {
    GBytes *contents = g_tree_lookup(files, path);
    assert_non_null(contents);
    return g_bytes_get_data(contents, NULL);
}

static void nothing_secret_or_later_goes_in(void **state) {
    (void)state;
    const char *root = toolkit_folder();
    student_runs(root, 0,
                 "for top in docs grader lessons solutions starter tests; do "
                 "cp -R \"$COURSE\"/$top .; done && cp solutions/week02*/* starter/week02* && "
                 "cd tests/week02* && mkdir hidden run/hidden && "
                 "touch hidden/a.uir run/hidden/b.uir policy.json run/c.uir~ run/new.uir");
    g_autoptr(Snapshot) files = gathered_from(root, 2, 1);
    FOR_EACH_FILE(file, files) {
        if (g_regex_match_simple("^(?!grader/).*(week0[3-9]|week1|hidden|policy|~)|bugs.json|"
                                 "weakest.json|^solutions/(?!week01)|^tests/(?!week)|maintaining",
                                 file_path(file), 0, 0)) {
            fail_msg("the handout has %s", file_path(file));
        }
    }
    g_autofree char *stub = toolkit_read(toolkit_course_path("starter/week02-runtime/floats.c"));
    assert_string_equal(text_of(files, "starter/week02-runtime/floats.c"), stub);
    assert_lacks(text_of(files, "solutions/week01-graphs/lexer.c"), "TODO");
    assert_string_equal(text_of(files, "tests/week02-runtime/run/new.uir"), "");
    assert_contains(text_of(files, "lessons/README.md"), "(week02-runtime/lab.md)");
    assert_contains(text_of(files, "lessons/README.md"), "| 3. Loops |");
}

static void an_update_brings_the_week_and_loses_nothing(void **state) {
    (void)state;
    const char *folder = start_term(), *mine = toolkit_path(folder, "mine");
    publish(gathered(2, 1), 2, folder, "week 2.zip");
    assert_contains(student_runs(mine, 2, "../course/build/uirlab next"), "uirlab update");
    assert_contains(student_runs(mine, 2, "../course/build/uirlab borrow 1"), "not been released");
    student_runs(folder, 0,
                 "rm mine/compile_flags.txt && cp \"$COURSE\"/solutions/week01*/* mine/week01* && "
                 "echo notes | tee -a course/lessons/README.md course/README.md course/notes");
    const char *before = student_files(mine);
    assert_contains(student_runs(folder, 0, UPDATE "'week 2.zip' mine"), "week02-runtime/floats.c");
    student_check_unchanged(mine, before);
    student_runs(
        folder, 0,
        "cd course && test -f lessons/week02*/lab.md && ! grep -qx notes lessons/README.md "
        "&& for kept in lessons/README.md.mine README.md notes; do "
        "grep -qx notes $kept || exit 1; done");

    before = student_files(folder);
    student_runs(mine, 0, "../" UPDATE "'../week 2.zip' && ../course/build/uirlab borrow 1");
    assert_string_equal(student_files(folder), before);
}

static void a_fix_replaces_only_what_nobody_edited(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    Snapshot *first = gathered(1, 0), *fixed = gathered(1, 0);
    snapshot_put_text(first, "starter/week01-graphs/old.c", "int old;\n");
    snapshot_put_text(first, "tests/week01-graphs/run/unfair.uir", "");
    publish(first, 1, folder, "course");
    static const char *const names[] = {"node.c", "text.c", "lexer.c", "parser.c", "types.c"};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        g_autofree char *path = g_strconcat("starter/week01-graphs/", names[index], NULL);
        g_autofree char *text = g_strconcat(text_of(fixed, path), "// fix\n", NULL);
        snapshot_put_text(fixed, path, text);
    }
    publish(fixed, 1, folder, "unzipped/uirlab");
    student_runs(folder, 0,
                 "make -s -C course && course/build/uirlab new mine && cd mine/week01* && "
                 "echo '// mine' | tee -a text.c parser.c && mv types.c kinds.c");
    student_runs(folder, 0, UPDATE "unzipped mine && ! ls course/tests/*/run/unfair.uir");
    assert_string_equal(student_runs(folder, 0, "cd mine/week01* && grep -lx '// fix' *"),
                        "lexer.c\nnode.c\nparser.c.course\ntext.c.course\ntypes.c.course\n");
    assert_string_equal(student_runs(folder, 0, "cd mine/week01* && grep -lx '// mine' *"),
                        "parser.c\ntext.c\n");
    student_runs(folder, 0, "cd mine/week01* && test ! -e old.c && test ! -e types.c");
}

static void a_killed_update_is_finished_by_the_next(void **state) {
    (void)state;
    const char *killed = start_term(), *whole = start_term();
    publish(gathered(2, 0), 2, whole, "new");
    g_autofree char *link = g_strdup_printf("ln -s '%s/new' new", whole);
    student_runs(killed, 0, link);
    student_runs(whole, 0, UPDATE "new mine");
    student_runs(killed, 0,
                 "for sign in course/lessons/week02 course/tests/week02 mine/week02; do " UPDATE
                 "new mine & while kill -0 $! && ! ls -d $sign*; do :; done >/dev/null 2>&1; "
                 "kill -KILL $!; wait $!; done; " UPDATE "new mine");
    static const char *const parts[] = {"mine", "course/tests", "course/lessons"};
    for (size_t index = 0; index < G_N_ELEMENTS(parts); index++) {
        const char *one = toolkit_path(killed, parts[index]);
        const char *other = toolkit_path(whole, parts[index]);
        student_check_unchanged(one, student_files(other));
        student_check_unchanged(other, student_files(one));
    }
}

static void a_bad_handout_changes_nothing(void **state) {
    (void)state;
    const char *folder = start_term();
    publish(gathered(2, 0), 2, folder, "new.zip");
    publish(gathered(1, 0), 1, folder, "old");
    student_runs(folder, 0,
                 UPDATE "new.zip mine --stay && test ! -e mine/week02-runtime && "
                        "head -c 300000 new.zip > cut.zip && echo text > text.zip && "
                        "mkdir edited outside && cp old/handout.json edited && "
                        "sed 's|\"Makefile\"|\"../x\"|' old/handout.json > outside/handout.json");
    const char *before = student_files(folder);
    static const char *const cases[][2] = {
        {UPDATE "old mine", "older"},
        {UPDATE "cut.zip mine", "cut.zip"},
        {UPDATE "text.zip mine", "text.zip"},
        {UPDATE "edited mine", "is missing"},
        {UPDATE "outside mine", "'../x'"},
        {UPDATE "mine mine", "not a handout"},
        {UPDATE "absent mine", "no file"},
        {UPDATE "new.zip old", "not in a workspace"},
        {UPDATE, "name the handout"},
        {"uirlab export handout", "which week"},
        {"uirlab export handout -w 2 --release 2", "give away"},
        {"uirlab export handout -w 1 -o old", "in use"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        assert_contains(student_runs(folder, 2, cases[index][0]), cases[index][1]);
    }
    assert_string_equal(student_files(folder), before);
    student_runs(folder, 0, "uirlab update new.zip mine && test -d mine/week02-runtime");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_secret_or_later_goes_in),
        cmocka_unit_test(an_update_brings_the_week_and_loses_nothing),
        cmocka_unit_test(a_fix_replaces_only_what_nobody_edited),
        cmocka_unit_test(a_killed_update_is_finished_by_the_next),
        cmocka_unit_test(a_bad_handout_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
