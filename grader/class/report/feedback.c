// What one student is told. Of a secret test that is its status and its timing, and nothing that
// the compiler printed, since a compiler can print the test.

#include "class/report/reports.h"

#include "report/json.h"
#include "report/terminal.h"
#include "support/files.h"
#include "support/text.h"

#include <glib/gstdio.h>

enum { MOST_NAME_BYTES = 120, HASH_DIGITS = 16 };

#define TEXT_FILE "feedback.txt"
#define JSON_FILE "result.json"

char *feedback_folder_name(const char *id) {
    g_autofree char *escaped = g_uri_escape_string(id, " @+,'", TRUE);
    if (strlen(escaped) > MOST_NAME_BYTES) {
        g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
        return g_strndup(hash, HASH_DIGITS);
    }
    return *escaped && strchr(".- ", *escaped) ? g_strdup_printf("%%%02X%s", *escaped, escaped + 1)
                                               : g_steal_pointer(&escaped);
}

static void replace_result(Test *test, const char *summary) {
    Status status = test->result.status;
    result_free(&test->result);
    test->result = status == STATUS_PASS ? result_pass() : result_new(status, "%s", summary);
}

// A timed test whose shapes the seed picked has a public name.
static void erase_secrets(Test *test, bool built, int *count) {
    g_clear_pointer(&test->description, g_free);
    test->figures = (GpuFigures){0};
    test->size = SIZE_MAX / 2; // so that the report takes its examples from the other tests
    if (built) {
        replace_result(test, "a secret test, of which nothing more is shown");
    }
    if (test->hidden || test->kind != KIND_TIMED) {
        g_free(test->name);
        test->name = g_strdup_printf("%s/%s_%d", kind_name(test->kind),
                                     test->hidden ? "hidden" : "random", ++*count);
    }
}

void feedback_drop_replay_line(Result *result) {
    char *line =
        result->detail ? strstr(result->detail, "to run this kernel on these inputs") : NULL;
    if (line) {
        *line = '\0';
        g_strchomp(result->detail);
    }
}

void feedback_make_public(Transcript *transcript) {
    Grade *grade = transcript->grade;
    int secrets = 0;
    for (guint index = 0; index < grade->tests->len; index++) {
        Test *test = grade->tests->pdata[index];
        feedback_drop_replay_line(&test->result);
        if (test->result.status == STATUS_GRADER_ERROR) {
            replace_result(test, "the grader failed, not your compiler");
        }
        if (test_is_secret(test)) {
            erase_secrets(test, transcript->built, &secrets);
        } else if (transcript->built && status_is_failure(test->result.status)) {
            g_autofree char *week = g_strdup_printf("%d", grade->week->number);
            test->command = text_shell_command(
                (const char *const[]){"uirlab", "grade", "--week", week, "-k", test->name, NULL});
        }
    }
}

static void set_points(cJSON *root, const char *key, int points) {
    cJSON_DeleteItemFromObjectCaseSensitive(root, key);
    cJSON_AddItemToObject(root, key,
                          points == NO_SCORE ? cJSON_CreateNull() : cJSON_CreateNumber(points));
}

static bool write_json(const Class *class, const Student *student, const Transcript *transcript,
                       const char *path, GError **error) {
    g_autoptr(Grade) nothing = grade_new(class->week, 0);
    nothing->confinement = "none";
    g_autoptr(cJSON) root = report_json(transcript ? transcript->grade : nothing);
    cJSON_DeleteItemFromObjectCaseSensitive(root, "seed");
    cJSON_AddStringToObject(root, "id", student->id);
    cJSON_AddStringToObject(root, "name", student->name);
    cJSON_AddStringToObject(root, "status", standing_name(student->standing));
    set_points(root, "max_score", class->max_score);
    set_points(root, "pending", transcript ? student->pending : class->max_score);
    set_points(root, "penalty", student->penalty);
    set_points(root, "final_score", student->score);
    cJSON *notes = cJSON_AddArrayToObject(root, "notes");
    for (guint index = 0; index < student->notes->len; index++) {
        cJSON_AddItemToArray(notes, cJSON_CreateString(student->notes->pdata[index]));
    }
    return json_file_write(path, root, error);
}

static void print_text(const Class *class, const Student *student, const Transcript *transcript,
                       FILE *stream) {
    bool has_name = *student->name && !g_str_equal(student->name, student->id);
    fprintf(stream, "Week %d: %s\nFor %s%s%s\n\n", class->week->number, class->week->title,
            student->id, has_name ? ", " : "", has_name ? student->name : "");
    if (student->score == NO_SCORE) {
        fprintf(stream, "There is no score yet (%s).\n", standing_name(student->standing));
    } else {
        fprintf(stream, "Your score is %d of %d.\n", student->score, class->max_score);
    }
    for (guint index = 0; index < student->notes->len; index++) {
        fprintf(stream, "  - %s\n", (const char *)student->notes->pdata[index]);
    }
    if (transcript) {
        if (g_hash_table_size(class->void_groups) > 0) {
            fputs("Some tests were made void for everybody, and are left out.\n", stream);
        }
        fputs("\nWhat the tests found\n====================\n\n", stream);
        report_terminal(transcript->grade, false, stream);
    }
    if (student->test_feedback) {
        fprintf(stream, "\nThe tests that you wrote\n========================\n\n%s",
                student->test_feedback);
    }
}

static bool write_text(const Class *class, const Student *student, const Transcript *transcript,
                       const char *path, GError **error) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (!stream) {
        return error_set(error, "cannot write %s: out of memory", path);
    }
    print_text(class, student, transcript, stream);
    fclose(stream);
    bool written = g_file_set_contents(path, text, (gssize)length, error);
    free(text);
    return written;
}

bool feedback_write(const Class *class, const Student *student, Transcript *transcript,
                    GError **error) {
    g_autofree char *name = feedback_folder_name(student->id);
    g_autofree char *folder = g_build_filename(class->options->out, "feedback", name, NULL);
    g_autofree char *text_path = g_build_filename(folder, TEXT_FILE, NULL);
    g_autofree char *json_path = g_build_filename(folder, JSON_FILE, NULL);
    if (transcript) {
        feedback_make_public(transcript);
    }
    return files_make_folder(folder, error) &&
           write_json(class, student, transcript, json_path, error) &&
           write_text(class, student, transcript, text_path, error);
}

void feedback_remove(const char *folder) {
    g_autofree char *text_path = g_build_filename(folder, TEXT_FILE, NULL);
    g_autofree char *json_path = g_build_filename(folder, JSON_FILE, NULL);
    g_unlink(text_path);
    g_unlink(json_path);
    g_rmdir(folder);
}
