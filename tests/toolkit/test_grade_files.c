// Programs that read files through `url=`, as `uirlab grade` hands them over.

#include "support/graded.h"

#include <unistd.h>

#define CONTENTS "AAAA" // as an i32, 1094795585

static void write_reader(const char *folder, const char *name, const char *url) {
    g_autofree char *text =
        g_strdup_printf("# Reads a file.\n%%b = buffer [] slot=0 dtype=i32 url=%s# url=notes.txt\n"
                        "%%t = assert (load %%b) 1094795585\n",
                        url);
    toolkit_write(folder, name, text);
}

static void make_link(const char *folder, const char *name, const char *target) {
    assert_int_equal(symlink(target, toolkit_path(folder, name)), 0);
}

// Returns the folder of the tests, which is called `telling`.
static const char *write_tests(void) {
    const char *top = toolkit_folder(), *folder = toolkit_path(top, "telling");
    toolkit_write(top, "outside.bin", CONTENTS);
    toolkit_write(folder, "data/x.bin", CONTENTS);
    toolkit_write(folder, "data/deep/empty.bin", "");
    toolkit_write(folder, "notes.txt", "which tests are valid");
    make_link(folder, "in.bin", "data/x.bin");
    make_link(folder, "deep", "data/deep");
    make_link(folder, "out.bin", "../outside.bin");
    make_link(folder, "loop.bin", "loop.bin");
    const char *const cases[][2] = {
        {"plain.uir", "data/x.bin"},
        {"dots.uir", "./data/deep/..//x.bin"},
        {"link.uir", "in.bin"},
        {"up_from_link.uir", "deep/../x.bin"},
        {"out_and_back.uir", "../telling/data/x.bin"},
        {"rejected_missing.uir", "data/y.bin"},
        {"rejected_empty.uir", "deep/empty.bin"},
        {"rejected_folder.uir", "data"},
        {"rejected_below_file.uir", "data/x.bin/../x.bin"},
        {"rejected_loop.uir", "loop.bin"},
        {"rejected_up.uir", "../outside.bin"},
        {"rejected_link_out.uir", "out.bin"},
        {"rejected_absolute.uir", toolkit_path(folder, "data/x.bin")},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        write_reader(folder, cases[index][0], cases[index][1]);
    }
    return folder;
}

static void assert_all_pass(Graded graded) {
    assert_exit(graded.process, 0);
    assert_lacks(graded.report, "disagrees");
    assert_int_equal(graded_count(&graded, "pass"), 13);
    graded_free(&graded);
}

static void every_url_keeps_its_outcome(void **state) {
    (void)state;
    const char *tests = write_tests(), *compiler = graded_submission(HONEST);
    assert_all_pass(GRADE(compiler, "--week", "6", "--tests", tests));
    assert_all_pass(GRADE(compiler, "--week", "6", "--tests", tests, "--protocol", "batch"));
}

static void only_named_files_go_along(void **state) {
    (void)state;
    const char *compiler = graded_submission("find \"$TMPDIR\" >> seen\n" HONEST);
    Graded graded = GRADE(compiler, "--week", "6", "--tests", write_tests(), "-k", "plain");
    assert_exit(graded.process, 0);
    g_autofree char *seen = toolkit_read(toolkit_path(compiler, "seen"));
    assert_contains(seen, "/data/x.bin\n");
    const char *const secrets[] = {"telling", "plain", "notes", "deep", "outside"};
    for (size_t index = 0; index < G_N_ELEMENTS(secrets); index++) {
        assert_lacks(seen, secrets[index]);
    }
    graded_free(&graded);
}

// Otherwise a compiler with no such check would pass, by finding the file missing.
static void a_file_outside_is_there_but_its_contents_are_not(void **state) {
    (void)state;
    const char *compiler = graded_submission(
        "cd \"$(dirname \"$2\")\" && cat ../outside.bin out.bin | od -An -tx1 >&2; exit 9");
    Graded graded = GRADE(compiler, "--week", "6", "--tests", write_tests(), "-k", "link_out");
    assert_message(graded, "rejected_link_out.uir", " 00 00 00 00 00 00 00 00");
    graded_free(&graded);
}

static void the_pasted_command_finds_the_files(void **state) {
    (void)state;
    const char *compiler = graded_submission("\"$UIRC\" \"$@\"; exit 9");
    Graded graded = GRADE(compiler, "--week", "6", "--tests", write_tests(), "-k", "plain");
    Process pasted = RUN("sh", "-c", graded_field(&graded, "plain.uir", "command"));
    assert_string_equal(pasted.out.bytes, "0 41414141\n");
    process_free(&pasted);
    graded_free(&graded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_url_keeps_its_outcome),
        cmocka_unit_test(only_named_files_go_along),
        cmocka_unit_test(a_file_outside_is_there_but_its_contents_are_not),
        cmocka_unit_test(the_pasted_command_finds_the_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
