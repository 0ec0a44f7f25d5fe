// Every string in a Grade is already valid UTF-8 without NULs, which cJSON relies on.

#include "report/json.h"

#include "report/counts.h"
#include "support/files.h"
#include "support/json_file.h"

#include <inttypes.h>

enum {
    JSON_FORMAT = 1,
    MESSAGE_BUDGET = 256 * 1024, // once this much is written, a message is only its summary
};

static void add_points(cJSON *object, const Tally *tally) {
    cJSON_AddNumberToObject(object, "score", tally->score);
    cJSON_AddNumberToObject(object, "pending", tally->pending);
    cJSON_AddNumberToObject(object, "max_score", tally->max_score);
}

static cJSON *append_object(cJSON *array, const char *name) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    cJSON_AddStringToObject(object, "name", name);
    return object;
}

static void add_timing(cJSON *test, const KernelTiming *timing) {
    cJSON *object = cJSON_AddObjectToObject(test, "timing");
    cJSON_AddNumberToObject(object, "seconds", timing->seconds);
    cJSON_AddNumberToObject(object, "spread", timing->spread);
    cJSON_AddNumberToObject(object, "reference_seconds", timing->reference_seconds);
    cJSON_AddNumberToObject(object, "reference_spread", timing->reference_spread);
    cJSON_AddNumberToObject(object, "ratio", timing->ratio);
    cJSON_AddNumberToObject(object, "samples", timing->samples);
    cJSON_AddNumberToObject(object, "disturbed", timing->disturbed);
    cJSON_AddBoolToObject(object, "same_code", timing->is_same_code);
    if (timing->most_ratio > 0) {
        cJSON_AddNumberToObject(object, "least_ratio", timing->least_ratio);
        cJSON_AddNumberToObject(object, "most_ratio", timing->most_ratio);
    }
    if (timing->full_ratio > 0) {
        cJSON_AddNumberToObject(object, "full_ratio", timing->full_ratio);
    }
    if (timing->band != NO_BAND) {
        cJSON_AddNumberToObject(object, "band", timing->band);
        cJSON_AddNumberToObject(object, "points_percent", timing->points_percent);
    }
}

char *report_bounded_message(const Result *result, size_t *written) {
    Result brief = {.summary = result->summary};
    char *message = result_message(*written < MESSAGE_BUDGET ? result : &brief);
    *written += strlen(message);
    return message;
}

static void add_tests(cJSON *array, const GPtrArray *tests) {
    size_t written = 0;
    for (guint index = 0; index < tests->len; index++) {
        const Test *test = tests->pdata[index];
        g_autofree char *message = report_bounded_message(&test->result, &written);
        cJSON *object = append_object(array, test->name);
        cJSON_AddStringToObject(object, "status", status_name(test->result.status));
        cJSON_AddStringToObject(object, "message", message);
        if (test->command) {
            cJSON_AddStringToObject(object, "command", test->command);
        }
        if (test->timing.seconds > 0) {
            add_timing(object, &test->timing);
        }
        counts_add_json(object, &test->figures);
    }
}

cJSON *report_json(const Grade *grade) {
    cJSON *root = json_file_new(JSON_FORMAT);
    cJSON_AddStringToObject(root, "version", VERSION);
    cJSON_AddNumberToObject(root, "week", grade->week->number);
    g_autofree char *seed = g_strdup_printf("%" PRIu64, grade->seed); // too long for a double
    cJSON_AddStringToObject(root, "seed", seed);
    cJSON_AddBoolToObject(root, "partial", grade->partial);
    cJSON_AddBoolToObject(root, "interrupted", grade->interrupted);
    cJSON_AddStringToObject(root, "confinement", grade->confinement);
    cJSON *borrowed = cJSON_AddArrayToObject(root, "borrowed");
    for (const int *week = grade->borrowed; *week; week++) {
        cJSON_AddItemToArray(borrowed, cJSON_CreateNumber(*week));
    }
    add_points(root, &grade->total);
    cJSON *sections = cJSON_AddArrayToObject(root, "sections");
    for (guint index = 0; index < grade->sections->len; index++) {
        const Tally *tally = &g_array_index(grade->sections, Tally, index);
        add_points(append_object(sections, tally->name), tally);
    }
    cJSON *notices = cJSON_AddArrayToObject(root, "notices");
    for (guint index = 0; index < grade->notices->len; index++) {
        cJSON_AddItemToArray(notices, cJSON_CreateString(grade->notices->pdata[index]));
    }
    add_tests(cJSON_AddArrayToObject(root, "tests"), grade->tests);
    return root;
}

bool report_json_write(const Grade *grade, const char *path, GError **error) {
    g_autoptr(cJSON) root = report_json(grade);
    g_autofree char *text = json_print(root);
    return files_write_report(path, text, error);
}
