// Remakes a timed test with `uirc model`, under the same name.

#include "grade/shapes.h"

#include "support/files.h"
#include "support/json_file.h"

enum { SHAPES_FORMAT = 1 };

static int number_in(const GMatchInfo *match, int group) {
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits ? (int)g_ascii_strtoll(digits, NULL, 10) : 0;
}

static gboolean pick_one(const GMatchInfo *match, GString *text, void *random) {
    int low = number_in(match, 1), high = MAX(number_in(match, 2), low);
    int step = number_in(match, 3);
    step = step > 0 ? step : 1;
    g_string_append_printf(text, "%d",
                           low + step * g_rand_int_range(random, 0, (high - low) / step + 1));
    return FALSE;
}

static bool remake(const Grading *grading, Test *test, const char *ranges, GError **error) {
    g_autoptr(GRand) random =
        g_rand_new_with_seed((guint32)test_seed(test, ~grading->options->seed));
    g_autoptr(GRegex) range = g_regex_new("\\b(\\d{1,8})-(\\d{1,8})(?:/(\\d{1,8}))?", 0, 0, NULL);
    g_autofree char *picked = g_regex_replace_eval(range, ranges, -1, 0, 0, pick_one, random, NULL);
    g_autofree char *line = g_strdup_printf("uirc --week %d model %s", test->week, picked);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_free(words[0]);
    words[0] = g_strdup(grading->oracle.reference);
    Process model = process_run(&(ProcessSpec){.arguments = (const char *const *)words,
                                               .limits = grading->grade->week->build_limits});
    g_autofree char *scratch = grading_scratch_file(grading, test);
    g_free(test->path);
    test->path = g_strconcat(scratch, ".uir", NULL);
    test->generated = true;
    g_free(test->description);
    test->description = g_strdup_printf("The seed picked the shapes: `%s`.", line);
    bool made = process_succeeded(&model)
                    ? files_write(test->path, model.out.bytes, model.out.length, error)
                    : error_set(error, "cannot make %s from its shapes.json: `%s` failed\n%s",
                                test->name, line, model.err.bytes);
    process_free(&model);
    return made;
}

static bool pick_for(const Grading *grading, Test *test, GError **error) {
    g_autofree char *folder = g_path_get_dirname(test->path);
    g_autofree char *name = g_path_get_basename(test->path);
    g_autofree char *path = g_build_filename(folder, "shapes.json", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return true;
    }
    g_autoptr(cJSON) shapes = json_file_read(path, SHAPES_FORMAT, error);
    const char *ranges = json_string(shapes, name);
    return shapes && (!ranges || remake(grading, test, ranges, error));
}

bool shapes_pick(Grading *grading, GError **error) {
    const GPtrArray *tests = grading->grade->tests;
    bool picks = grading->options->seed != GRADE_DEFAULT_SEED && !grading->options->benchmark;
    for (guint index = 0; picks && index < tests->len; index++) {
        Test *test = tests->pdata[index];
        if (test->kind == KIND_TIMED && test->week == grading->options->week &&
            !pick_for(grading, test, error)) {
            return false;
        }
    }
    return true;
}
