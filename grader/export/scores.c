// Gradescope gets a row for each kind of test. A row for each test would need fractions of points,
// and a row that is hidden would hide the student's total too.

#include "export/scores.h"

#include "support/files.h"

enum { MOST_TEXT_BYTES = 200 * 1024 };

// A report ends with the score, so it is the start that goes.
static char *bounded(const char *text) {
    size_t length = strlen(text);
    const char *start =
        length > MOST_TEXT_BYTES ? strchr(text + length - MOST_TEXT_BYTES, '\n') : NULL;
    return start ? g_strconcat("(The start of the report is left out.)", start, NULL)
                 : g_strdup(text);
}

static void add_row(cJSON *rows, const Tally *tally) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddItemToArray(rows, row);
    g_autofree char *output = g_strdup_printf("%zu of %zu tests pass", tally->passed, tally->tests);
    cJSON_AddStringToObject(row, "name", tally->name);
    cJSON_AddNumberToObject(row, "score", tally->score);
    cJSON_AddNumberToObject(row, "max_score", tally->max_score);
    cJSON_AddStringToObject(row, "status", tally->passed == tally->tests ? "passed" : "failed");
    cJSON_AddStringToObject(row, "output", output);
}

static cJSON *for_gradescope(const Grade *grade, const char *text) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "score", grade ? grade->total.score : 0);
    cJSON_AddNumberToObject(root, "execution_time", grade ? (int)grade->seconds : 0);
    cJSON_AddStringToObject(root, "output", text);
    cJSON_AddStringToObject(root, "output_format", "text"); // the default is HTML
    cJSON_AddStringToObject(root, "test_output_format", "text");
    cJSON_AddStringToObject(root, "test_name_format", "text");
    cJSON_AddStringToObject(root, "visibility", "visible");
    cJSON_AddStringToObject(root, "stdout_visibility", "hidden");
    cJSON *rows = cJSON_AddArrayToObject(root, "tests");
    for (guint index = 0; grade && index < grade->sections->len; index++) {
        add_row(rows, &g_array_index(grade->sections, Tally, index));
    }
    return root;
}

static cJSON *for_autolab(const Grade *grade, const char *problem) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(root, "scores"), problem,
                            grade ? grade->total.score : 0);
    return root;
}

bool scores_write(const Bundle *bundle, const Grade *grade, const char *text, const char *path,
                  GError **error) {
    bool is_autolab = bundle->platform == PLATFORM_AUTOLAB;
    g_autofree char *shown = bounded(text);
    g_autoptr(cJSON) root =
        is_autolab ? for_autolab(grade, bundle->problem) : for_gradescope(grade, shown);
    char *json = cJSON_PrintUnformatted(root);
    g_autofree char *whole =
        is_autolab ? g_strdup_printf("%s\n%s\n", shown, json) : g_strdup_printf("%s\n", json);
    cJSON_free(json);
    return files_write_report(path, whole, error);
}
