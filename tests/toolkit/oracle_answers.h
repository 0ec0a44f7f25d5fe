// Asking `uirc oracle` in its own protocol, for the oracle's tests.

#ifndef TESTS_ORACLE_ANSWERS_H
#define TESTS_ORACLE_ANSWERS_H

#include "support/files.h"
#include "support/toolkit.h"

#include <cjson/cJSON.h>
#include <string.h>

#define ORACLE(week, ...) RUN(toolkit_uirc(), "--week", week, "oracle", __VA_ARGS__)

static inline const char *program_file(const char *text) {
    return toolkit_write(toolkit_folder(), "program.uir", text);
}

// The JSON lines of a query that must have succeeded, as an array. Frees the process.
static inline cJSON *answers_of(Process process) {
    assert_exit(process, 0);
    cJSON *answers = cJSON_CreateArray();
    for (const char *line = process.out.bytes; *line; line++) {
        cJSON *answer = cJSON_ParseWithOpts(line, &line, false);
        assert_non_null(answer);
        assert_int_equal(*line, '\n');
        cJSON_AddItemToArray(answers, answer);
    }
    process_free(&process);
    return answers;
}

static inline const char *string_in(const cJSON *answer, const char *key) {
    const char *string = cJSON_GetStringValue(cJSON_GetObjectItem(answer, key));
    assert_non_null(string);
    return string;
}

// The paths of `count` new random tests and their twins, sorted.
static inline GPtrArray *generated(const char *week, const char *kind, const char *seed,
                                   int count) {
    const char *folder = toolkit_folder();
    g_autofree char *number = g_strdup_printf("%d", count);
    Process process = ORACLE(week, "generate", kind, seed, number, folder);
    assert_exit(process, 0);
    process_free(&process);
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++) {
        g_ptr_array_add(paths, g_build_filename(folder, names->pdata[i], NULL));
    }
    return paths;
}

// The answers of `expect` or `signature`, one for each path.
static inline cJSON *ask_about_all(const char *week, const char *query, const GPtrArray *paths) {
    const char *start[] = {toolkit_uirc(), "--week", week, "oracle", query};
    g_autofree const char **words = g_new0(const char *, G_N_ELEMENTS(start) + paths->len + 1);
    memcpy(words, start, sizeof start);
    memcpy(words + G_N_ELEMENTS(start), paths->pdata, paths->len * sizeof *words);
    cJSON *answers = answers_of(toolkit_run_in(NULL, words));
    assert_int_equal(cJSON_GetArraySize(answers), paths->len);
    return answers;
}

// The outcome that a test's file name promises.
static inline const char *named_outcome(const char *path) {
    const char *name = strrchr(path, '/') + 1;
    return g_str_has_prefix(name, "mismatch_")   ? "MISMATCH"
           : g_str_has_prefix(name, "rejected_") ? "REJECTED"
                                                 : "MATCH";
}

#endif
