// Reads exercises.json and unlocks.json, and runs the exercises' test program.

#include "workspace/exercises.h"

#include "report/style.h"
#include "support/files.h"
#include "support/json_file.h"
#include "support/text.h"

enum { DATA_FORMAT = 1, TEST_SECONDS = 60, TEST_MEBIBYTES = 2048 };

static void exercise_free(void *pointer) {
    Exercise *exercise = pointer;
    g_free(exercise->number);
    g_free(exercise->title);
    g_free(exercise->file);
    g_free(exercise->witness);
    g_strfreev(exercise->hints);
    result_free(&exercise->result);
    g_free(exercise);
}

static char **read_hints(const cJSON *entry, const Language *language) {
    g_autoptr(GStrvBuilder) hints = g_strv_builder_new();
    const cJSON *item;
    cJSON_ArrayForEach(item, json_field(entry, "hints")) {
        const char *text = cJSON_GetStringValue(item);
        if (text && (language->layered || !g_str_has_prefix(text, "In C: "))) {
            g_autofree char *safe = text_safe(text, strlen(text));
            g_strv_builder_add(hints, safe);
        }
    }
    return g_strv_builder_end(hints);
}

static bool read_week(GPtrArray *exercises, const Workspace *workspace, int week, GError **error) {
    const char *name = workspace_week(workspace, week)->name;
    g_autofree char *path =
        g_build_filename(workspace->course->root, "starter", name, "exercises.json", NULL);
    g_autoptr(cJSON) root = json_file_read(path, DATA_FORMAT, error);
    const cJSON *entry;
    cJSON_ArrayForEach(entry, json_field(root, "exercises")) {
        const char *number = json_string(entry, "number"), *title = json_string(entry, "title");
        const char *file = json_string(entry, "file");
        if (!number || !title || !file) {
            return error_set(error, "%s: each exercise needs a number, a title and a file", path);
        }
        g_autofree char *place = g_build_filename(name, file, NULL);
        Exercise *exercise = g_new(Exercise, 1);
        *exercise = (Exercise){
            .week = week,
            .number = text_safe_line(number),
            .title = text_safe_line(title),
            .file = workspace->language->layered ? text_safe_line(place) : NULL,
            .hints = read_hints(entry, workspace->language),
            .is_stretch = cJSON_IsTrue(json_field(entry, "stretch")),
        };
        g_ptr_array_add(exercises, exercise);
    }
    return root != NULL;
}

GPtrArray *exercises_read(const Workspace *workspace, int last_week, GError **error) {
    g_autoptr(GPtrArray) exercises = g_ptr_array_new_with_free_func(exercise_free);
    for (int week = 1; week <= last_week; week++) {
        if (!course_week(workspace->course, week, error) ||
            !read_week(exercises, workspace, week, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&exercises);
}

Exercise *exercises_find(const GPtrArray *exercises, const char *number) {
    for (guint index = 0; index < exercises->len; index++) {
        Exercise *exercise = exercises->pdata[index];
        if (g_strcmp0(exercise->number, number) == 0) {
            return exercise;
        }
    }
    return NULL;
}

Exercise *exercises_first_failing(const GPtrArray *exercises) {
    for (guint index = 0; index < exercises->len; index++) {
        Exercise *exercise = exercises->pdata[index];
        if (!exercise->is_stretch && status_is_failure(exercise->result.status)) {
            return exercise;
        }
    }
    return NULL;
}

// The program prints a verdict, then details on indented lines, then a count.
static Result judge_test(const Process *process) {
    const char *out = process->out.bytes;
    if (process_succeeded(process) && g_str_has_prefix(out, "pass ")) {
        return result_pass();
    }
    bool is_todo = g_str_has_prefix(out, "todo "), is_skipped = g_str_has_prefix(out, "skip ");
    if (process->end != PROCESS_EXITED ||
        !(is_todo || is_skipped || g_str_has_prefix(out, "fail "))) {
        return result_from_process(process, "its test");
    }
    Result result = is_todo      ? result_new(STATUS_TODO, "it is not written yet")
                    : is_skipped ? result_new(STATUS_SKIPPED, "its test cannot run here")
                                 : result_new(STATUS_WRONG, "its test fails");
    g_autoptr(GString) details = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(out, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "  ")) {
            g_string_append_printf(details, "%s%s", details->len ? "\n" : "", *line + 2);
        }
    }
    result_detail(&result, "%s", details->str);
    return result;
}

void exercise_test(Exercise *exercise, const Mirror *mirror) {
    if (mirror->workspace->borrowed[exercise->week]) {
        return;
    }
    Process process = process_run(&(ProcessSpec){
        .arguments = (const char *const[]){mirror->test_program, exercise->number, NULL},
        .limits = {TEST_SECONDS, TEST_MEBIBYTES * MEBIBYTE, MEBIBYTE},
        .folder = mirror->folder,
    });
    result_free(&exercise->result);
    exercise->result = judge_test(&process);
    process_free(&process);
}

// A failure outranks a pass, and the first failure stands.
static void learn(Exercise *exercise, const Test *test) {
    Status status = test->result.status;
    if (!exercise || status_is_pending(status) || status_is_failure(exercise->result.status)) {
        return;
    }
    result_free(&exercise->result);
    exercise->result = result_copy(&test->result);
    if (status != STATUS_PASS) {
        g_autofree char *message = result_message(&test->result);
        result_detail(&exercise->result, "%s\n%s", test->name, message);
        exercise->witness = g_strdup(test->name);
    }
}

// Fills a table from a test's name to the exercise that unlocks it.
static bool read_unlocks(GHashTable *unlocked_by, const GPtrArray *exercises, const Week *week,
                         GError **error) {
    g_autofree char *path = g_build_filename(week->folder, "unlocks.json", NULL);
    g_autoptr(cJSON) root = json_file_read(path, DATA_FORMAT, error);
    const cJSON *list, *item;
    cJSON_ArrayForEach(list, json_field(root, "unlocks")) {
        cJSON_ArrayForEach(item, list) {
            if (cJSON_IsString(item)) {
                char *name = g_strdup_printf("%s/%s.uir", week->name, item->valuestring);
                g_hash_table_insert(unlocked_by, name, exercises_find(exercises, list->string));
            }
        }
    }
    return root != NULL;
}

bool exercises_infer(const GPtrArray *exercises, const Workspace *workspace, const Grade *grade,
                     GError **error) {
    g_autoptr(GHashTable) unlocked_by =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int week = 1; week <= grade->week->number; week++) {
        if (!read_unlocks(unlocked_by, exercises, workspace_week(workspace, week), error)) {
            return false;
        }
    }
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        learn(g_hash_table_lookup(unlocked_by, test->name), test);
        char number[16];
        if (test->result.status == STATUS_TODO &&
            sscanf(test->result.summary, "exercise %15[0-9.]", number) == 1) {
            learn(exercises_find(exercises, number), test);
        }
    }
    return true;
}

void exercise_print_heading(const Exercise *exercise) {
    Style style = style_for(stdout);
    printf("%s%s %s: %s%s", style.strong, exercise->is_stretch ? "Stretch" : "Exercise",
           exercise->number, exercise->title, style.plain);
    if (exercise->file) {
        printf(" (%s)", exercise->file);
    }
    putchar('\n');
}

void exercise_print_failure(const Exercise *exercise) {
    const Result *result = &exercise->result;
    exercise_print_heading(exercise);
    g_auto(GStrv) lines = g_strsplit(result->detail ? result->detail : result->summary, "\n", -1);
    for (char **line = lines; *line; line++) {
        printf("  %s\n", *line);
    }
    Style style = style_for(stdout);
    printf("%s`uirlab hint` gives a hint", style.faint);
    if (exercise->file) {
        printf(", and `make test ONLY=%s` runs this test again", exercise->number);
    }
    printf(".%s\n", style.plain);
}
