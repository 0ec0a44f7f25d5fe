// `uirlab grade --junit` and `uirlab export similarity`.

#include "support/student.h"

static void note_element(GMarkupParseContext *parser, const char *name, const char **keys,
                         const char **values, void *outline, GError **error) {
    (void)parser, (void)error;
    g_string_append_printf(outline, "\n%s", name);
    for (; *keys; keys++, values++) {
        g_string_append_printf(outline, " %s=%s", *keys, *values);
    }
}

static void note_text(GMarkupParseContext *parser, const char *text, gsize length, void *outline,
                      GError **error) {
    (void)parser, (void)error;
    g_string_append_len(outline, text, (gssize)length);
}

// What a parser makes of the XML: a line for each element, and the text between.
static char *outline_of(const char *xml) {
    for (const char *byte = xml; *byte; byte++) {
        assert_true(!g_ascii_iscntrl(*byte) || *byte == '\n');
    }
    assert_lacks(xml, "]]>");
    GString *outline = g_string_new(NULL);
    const GMarkupParser parser = {.start_element = note_element, .text = note_text};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, outline, NULL);
    assert_true(g_markup_parse_context_parse(context, xml, -1, NULL));
    assert_true(g_markup_parse_context_end_parse(context, NULL));
    return g_string_free(outline, FALSE);
}

static void junit_has_every_test_and_keeps_output_as_text(void **state) {
    (void)state;
    const char *tests = graded_three_tests();
    toolkit_write(tests, "<é&\">/it's.uir", MATCH_PROGRAM);
    const char *folder =
        graded_submission("grep -q true \"$2\" || " HONEST "\n"
                          "printf '</failure>]]>&\\377\\000\\033\\357\\277\\277' >&2; exit 9");
    Process grader =
        RUN(toolkit_uirlab(), "grade", folder, "-w1", "--tests", tests, "--junit", "-");
    assert_exit(grader, 1);
    g_autofree char *outline = outline_of(grader.out.bytes);
    assert_contains(outline, "testsuites name=week01-graphs tests=4 failures=1 errors=0 skipped=0");
    assert_contains(outline, "testcase classname=<é&\"> name=it's.uir");
    assert_contains(outline, "failure type=crash");
    assert_contains(outline, "</failure>]]>&\\xff\\x00\\x1b\\xef\\xbf\\xbf");
    assert_contains(outline, "./compile run ");
    process_free(&grader);
}

static void junit_never_shows_a_pending_test_as_passed(void **state) {
    (void)state;
    const char *folder = graded_submission("sleep 600");
    student_runs(folder, 1, "uirlab grade -w1 -j1 -k/run/ --time-limit 0.01 --junit out.xml");
    g_autofree char *xml = toolkit_read(toolkit_path(folder, "out.xml"));
    g_autofree char *outline = outline_of(xml);
    assert_contains(outline, "failures=10 errors=0");
    assert_contains(outline, "skipped type=skipped");
    assert_lacks(xml, "/>");
    assert_contains(student_runs(folder, 2, "uirlab grade -w1 --junit none/out.xml"),
                    "cannot write");
    assert_contains(student_runs(folder, 2, "uirlab grade -w1 --junit - --json -"), "both");
}

static void similarity_keeps_only_what_students_wrote(void **state) {
    (void)state;
    const char *folder = toolkit_folder();
    student_runs(folder, 0,
                 "mkdir in && uirlab new in/ann && uirlab new 'in/$(b) o' --lang python && "
                 "uirlab new in/idle && echo '// mine' >> in/ann/week01-graphs/lexer.c && "
                 "echo '// given' >> in/ann/week01-graphs/main.c && echo 'int x;' > in/ann/x.h && "
                 "printf '# mine\\r\\n' >> 'in/$(b) o/compiler.py' && "
                 "mkdir in/reference in/link && echo 'int y;' > in/reference/y.c && "
                 "ln -s ../ann/x.h in/link/x.c");
    const char *said = student_runs(folder, 0, "uirlab export similarity in --week 1");
    assert_contains(said, "Wrote 3 submissions");
    assert_contains(said, "Left out idle: it has no C");
    assert_contains(said, "Left out link: ");
    assert_string_equal(student_runs(folder, 0,
                                     "cd similarity; find jplag dolos -type f | "
                                     "grep -v jplag/REFERENCE/ | LC_ALL=C sort"),
                        "dolos/REFERENCE.c\ndolos/__b__o.py\ndolos/ann.c\ndolos/reference_2.c\n"
                        "jplag/__b__o/compiler.py\njplag/ann/week01-graphs/lexer.c\n"
                        "jplag/ann/x.h\njplag/reference_2/y.c\n");
    student_runs(
        folder, 0,
        "cd similarity; cmp starter/week01-graphs/lexer.c ../in/idle/week01-graphs/lexer.c "
        "&& cmp jplag/REFERENCE/week01-graphs/lexer.c $COURSE/solutions/week01-graphs/lexer.c "
        "&& grep -q '// mine' dolos/ann.c && grep -q 'int x' dolos/ann.c "
        "&& grep -q TODO starter.c && grep -qx '# mine' dolos/__b__o.py");
    assert_contains(student_runs(folder, 2, "uirlab export similarity in"), "File exists");
    assert_contains(student_runs(folder, 0, "cd in; uirlab export similarity . -w 1"), "Wrote 3 ");
    student_runs(folder, 0, "! uirlab export similarity absent -o other && [ ! -e other ]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(junit_has_every_test_and_keeps_output_as_text),
        cmocka_unit_test(junit_never_shows_a_pending_test_as_passed),
        cmocka_unit_test(similarity_keeps_only_what_students_wrote),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
