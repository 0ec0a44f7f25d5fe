// The saved files have the names of the tests' scratch files, which do not depend on the run.

#include "grade/postponed.h"

#include "support/files.h"

static bool copy_code(const Grading *grading, const Test *test, bool saving, GError **error) {
    g_autofree char *scratch = grading_scratch_file(grading, test);
    g_autofree char *name = g_path_get_basename(scratch);
    g_autofree char *saved = g_build_filename(grading->options->postponed_folder, name, NULL);
    g_autofree char *code = NULL;
    gsize length;
    return g_file_get_contents(saving ? scratch : saved, &code, &length, error) &&
           g_file_set_contents_full(
               saving ? saved : scratch, code, (gssize)length,
               saving ? G_FILE_SET_CONTENTS_CONSISTENT : G_FILE_SET_CONTENTS_NONE, 0600, error);
}

void postponed_save(Grading *grading, const GPtrArray *tests) {
    for (guint index = 0; index < tests->len; index++) {
        Test *test = tests->pdata[index];
        g_autoptr(GError) error = NULL;
        if (test->kind == KIND_TIMED && !test->finished) {
            grading_finish(grading, test,
                           copy_code(grading, test, true, &error)
                               ? result_new(STATUS_SKIPPED, POSTPONED_SUMMARY)
                               : grading_fault(error));
        }
    }
}

void postponed_restore(Grading *grading, Test *test) {
    g_autoptr(GError) error = NULL;
    if (!copy_code(grading, test, false, &error)) {
        grading_finish(grading, test, grading_fault(error));
    }
}
