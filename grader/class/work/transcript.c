// A test whose result equals that of the test before it has none written, which keeps the file
// small when all pass, or when one build error fails them all.

#include "class/work/transcript.h"

#include "grade/postponed.h"
#include "report/counts.h"
#include "support/files.h"
#include "support/json_file.h"

#include <inttypes.h>

enum { TRANSCRIPT_FORMAT = 1 };

static const struct {
    const char *key;
    size_t offset;
} result_texts[] = {{"summary", offsetof(Result, summary)},
                    {"expected", offsetof(Result, expected)},
                    {"came", offsetof(Result, came)},
                    {"detail", offsetof(Result, detail)}},
  timing_numbers[] = {{"seconds", offsetof(KernelTiming, seconds)},
                      {"spread", offsetof(KernelTiming, spread)},
                      {"reference_seconds", offsetof(KernelTiming, reference_seconds)},
                      {"reference_spread", offsetof(KernelTiming, reference_spread)},
                      {"ratio", offsetof(KernelTiming, ratio)},
                      {"least_ratio", offsetof(KernelTiming, least_ratio)},
                      {"most_ratio", offsetof(KernelTiming, most_ratio)},
                      {"full_ratio", offsetof(KernelTiming, full_ratio)}};

#define RESULT_TEXT(result, index) G_STRUCT_MEMBER(char *, result, result_texts[index].offset)
#define TIMING_NUMBER(timing, index) G_STRUCT_MEMBER(double, timing, timing_numbers[index].offset)

static bool is_same_result(const Result *left, const Result *right) {
    bool same = left->status == right->status;
    for (size_t index = 0; index < G_N_ELEMENTS(result_texts); index++) {
        same = same && g_strcmp0(RESULT_TEXT(left, index), RESULT_TEXT(right, index)) == 0;
    }
    return same;
}

static void add_text(cJSON *object, const char *key, const char *text) {
    if (text) {
        cJSON_AddStringToObject(object, key, text);
    }
}

static void add_timing(cJSON *object, const KernelTiming *timing) {
    for (size_t index = 0; index < G_N_ELEMENTS(timing_numbers); index++) {
        cJSON_AddNumberToObject(object, timing_numbers[index].key, TIMING_NUMBER(timing, index));
    }
    cJSON_AddNumberToObject(object, "samples", timing->samples);
    cJSON_AddNumberToObject(object, "disturbed", timing->disturbed);
    cJSON_AddNumberToObject(object, "band", timing->band);
    cJSON_AddNumberToObject(object, "points_percent", timing->points_percent);
    cJSON_AddBoolToObject(object, "same_code", timing->is_same_code);
}

static KernelTiming read_timing(const cJSON *object) {
    KernelTiming timing = {.samples = (int)json_number(object, "samples"),
                           .disturbed = (int)json_number(object, "disturbed"),
                           .band = (int)json_number(object, "band"),
                           .points_percent = (int)json_number(object, "points_percent"),
                           .is_same_code = cJSON_IsTrue(json_field(object, "same_code"))};
    for (size_t index = 0; index < G_N_ELEMENTS(timing_numbers); index++) {
        TIMING_NUMBER(&timing, index) = json_number(object, timing_numbers[index].key);
    }
    return timing;
}

// Reads what counts_add_json wrote.
static GpuFigures read_figures(const cJSON *object) {
    const cJSON *counts = json_field(object, "counts");
    GpuFigures figures = {.is_counted = counts != NULL,
                          .device_seconds = json_number(object, "gpu_seconds")};
    for (int count = 0; counts && count < COUNT_KINDS; count++) {
        figures.counts.of[count] = (uint64_t)json_number(counts, count_name(count));
    }
    return figures;
}

static cJSON *describe_test(const Test *test, const Test *before) {
    cJSON *object = cJSON_CreateObject();
    add_text(object, "name", test->name);
    add_text(object, "group", test->group);
    add_text(object, "kind", kind_name(test->kind));
    cJSON_AddNumberToObject(object, "week", test->week);
    cJSON_AddNumberToObject(object, "outcome", test->outcome);
    add_text(object, "origin", test->hidden ? "hidden" : test->generated ? "seed" : NULL);
    if (test->result.status != STATUS_PASS) {
        add_text(object, "description", test->description);
        cJSON_AddNumberToObject(object, "size", (double)test->size);
    }
    if (!before || !is_same_result(&test->result, &before->result)) {
        add_text(object, "status", status_name(test->result.status));
        for (size_t index = 0; index < G_N_ELEMENTS(result_texts); index++) {
            add_text(object, result_texts[index].key, RESULT_TEXT(&test->result, index));
        }
    }
    if (test->timing.seconds > 0) {
        add_timing(cJSON_AddObjectToObject(object, "timing"), &test->timing);
    }
    counts_add_json(object, &test->figures);
    return object;
}

// A status that is not known is `skipped`, so the test is run again.
static Result read_result(const cJSON *object) {
    Result result = {0};
    for (Status status = 0; status < STATUS_COUNT; status++) {
        if (g_str_equal(json_text(object, "status"), status_name(status))) {
            result.status = status;
        }
    }
    for (size_t index = 0; index < G_N_ELEMENTS(result_texts); index++) {
        RESULT_TEXT(&result, index) = g_strdup(json_string(object, result_texts[index].key));
    }
    return result;
}

static Test *read_test(const cJSON *object, const Test *before) {
    Test *test = g_new(Test, 1);
    *test = (Test){
        .name = g_strdup(json_text(object, "name")),
        .group = g_strdup(json_text(object, "group")),
        .description = g_strdup(json_string(object, "description")),
        .size = (size_t)json_number(object, "size"),
        .kind = MIN(kind_named(json_text(object, "kind")), KIND_COUNT - 1),
        .week = json_count(object, "week"),
        .outcome = (Outcome)json_number(object, "outcome"),
        .hidden = g_str_equal(json_text(object, "origin"), "hidden"),
        .generated = g_str_equal(json_text(object, "origin"), "seed"),
        .finished = true,
        .result = before && !json_field(object, "status") ? result_copy(&before->result)
                                                          : read_result(object),
        .timing = read_timing(json_field(object, "timing")),
        .figures = read_figures(object),
    };
    return test;
}

bool transcript_save(const Transcript *transcript, const Settings *settings, const char *digest,
                     GError **error) {
    const Grade *grade = transcript->grade;
    g_autoptr(cJSON) root = json_file_new(TRANSCRIPT_FORMAT);
    cJSON_AddBoolToObject(root, "built", transcript->built);
    add_text(root, "mechanism", grade->confinement);
    add_text(root, "confinement", transcript->confinement);
    cJSON_AddNumberToObject(root, "seconds", grade->seconds);
    cJSON *borrowed = cJSON_AddArrayToObject(root, "borrowed");
    for (const int *week = grade->borrowed; *week; week++) {
        cJSON_AddItemToArray(borrowed, cJSON_CreateNumber(*week));
    }
    cJSON *notices = cJSON_AddArrayToObject(root, "notices");
    for (guint index = 0; index < grade->notices->len; index++) {
        cJSON_AddItemToArray(notices, cJSON_CreateString(grade->notices->pdata[index]));
    }
    cJSON *tests = cJSON_AddArrayToObject(root, "tests");
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *before = index > 0 ? grade->tests->pdata[index - 1] : NULL;
        cJSON_AddItemToArray(tests, describe_test(grade->tests->pdata[index], before));
    }
    g_autofree char *path = settings_file(settings, digest, ".json");
    return json_file_write(path, root, error);
}

Transcript *transcript_load(const Settings *settings, const char *digest, const Week *week) {
    g_autofree char *path = settings_file(settings, digest, ".json");
    g_autoptr(cJSON) root = json_file_read(path, TRANSCRIPT_FORMAT, NULL);
    const cJSON *tests = json_field(root, "tests"), *notices = json_field(root, "notices"), *item;
    if (!tests || !tests->child) {
        return NULL;
    }
    Grade *grade = grade_new(week, settings->seed);
    grade->confinement = g_intern_string(json_text(root, "mechanism"));
    grade->seconds = json_number(root, "seconds");
    const cJSON *borrowed = json_field(root, "borrowed");
    for (int index = 0; index < MIN(cJSON_GetArraySize(borrowed), MOST_WEEKS); index++) {
        grade->borrowed[index] = cJSON_GetArrayItem(borrowed, index)->valueint;
    }
    cJSON_ArrayForEach(item, notices) {
        g_ptr_array_add(grade->notices, g_strdup(item->valuestring));
    }
    bool built = cJSON_IsTrue(json_field(root, "built"));
    Test *before = NULL;
    cJSON_ArrayForEach(item, tests) {
        g_ptr_array_add(grade->tests, before = read_test(item, before));
        before->was_rendered = built; // so a build error is the kernel's
    }
    Transcript *transcript = g_new(Transcript, 1);
    *transcript = (Transcript){grade, built, g_strdup(json_text(root, "confinement"))};
    return transcript;
}

char *transcript_test_name(const char *name, uint64_t seed) {
    g_autofree char *part = g_strdup_printf("random_%" PRIu64 "_", seed);
    GString *renamed = g_string_new(name);
    g_string_replace(renamed, part, "random_", 0);
    return g_string_free(renamed, FALSE);
}

static void hide_seed_in(char **text, uint64_t seed) {
    char *old = *text;
    *text = transcript_test_name(old, seed);
    g_free(old);
}

void transcript_hide_seed(Grade *grade) {
    for (guint index = 0; index < grade->tests->len; index++) {
        Test *test = grade->tests->pdata[index];
        hide_seed_in(&test->name, grade->seed);
        hide_seed_in(&test->group, grade->seed);
    }
    for (guint index = 0; index < grade->notices->len; index++) {
        hide_seed_in((char **)&grade->notices->pdata[index], grade->seed);
    }
}

const Test *transcript_find_test(const Grade *grade, const char *name, GError **error) {
    g_autofree char *ending = g_strconcat("/", name, files_is_uir(name) ? "" : ".uir", NULL);
    const Test *found = NULL;
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (!g_str_has_suffix(test->name, ending) && !g_str_equal(test->name, ending + 1)) {
            continue;
        }
        if (found) {
            error_set(error, "'%s' may be %s or %s", name, found->name, test->name);
            return NULL;
        }
        found = test;
    }
    if (!found) {
        error_set(error, "no test is named '%s'", name);
    }
    return found;
}

bool transcript_awaits_timing(const Test *test) {
    return test->kind == KIND_TIMED && (test->result.status == STATUS_INCONCLUSIVE ||
                                        g_strcmp0(test->result.summary, POSTPONED_SUMMARY) == 0);
}

void transcript_free(Transcript *transcript) {
    grade_free(transcript->grade);
    g_free(transcript->confinement);
    g_free(transcript);
}
