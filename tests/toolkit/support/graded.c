// Helpers for the tests of `uirlab grade`.

#include "support/graded.h"

#include "support/text.h"

#include <stdio.h>

Graded graded_run(const char *course, const char *const *arguments) {
    const char *scratch = toolkit_folder(), *json_path = toolkit_path(scratch, "grade.json");
    g_autofree char *cache = g_strconcat("UIRLAB_CACHE=", toolkit_path(scratch, "../cache"), NULL);
    g_autofree char *root = g_strconcat("UIRLAB_COURSE=", course, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "env", cache, root, toolkit_uirlab(), "grade", "--json",
                            json_path, NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);

    Graded graded = {.process = toolkit_run_in(NULL, (const char *const *)words)};
    graded.report = graded.process.out.bytes;
    g_autofree char *text = NULL;
    gsize length;
    if (g_file_get_contents(json_path, &text, &length, NULL)) {
        assert_true(g_utf8_validate_len(text, length, NULL));
        graded.json = cJSON_Parse(text);
        assert_non_null(graded.json);
    }
    return graded;
}

int graded_number(const Graded *graded, const char *key) {
    double number = cJSON_GetNumberValue(cJSON_GetObjectItem(graded->json, key));
    assert_true(number >= 0 && number == (int)number);
    return (int)number;
}

static const char *string_at(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    assert_non_null(text);
    return text;
}

const char *graded_field(const Graded *graded, const char *name, const char *key) {
    g_autofree char *ending = g_strconcat("/", name, NULL);
    const cJSON *test, *tests = cJSON_GetObjectItem(graded->json, "tests");
    cJSON_ArrayForEach(test, tests) {
        const char *own = string_at(test, "name");
        if (g_str_equal(own, name) || g_str_has_suffix(own, ending)) {
            return string_at(test, key);
        }
    }
    fprintf(stderr, "%s%s", graded->report, graded->process.err.bytes);
    fail_msg("no test is named %s", name);
    return "";
}

int graded_count(const Graded *graded, const char *status) {
    int count = 0;
    const cJSON *test, *tests = cJSON_GetObjectItem(graded->json, "tests");
    cJSON_ArrayForEach(test, tests) {
        count += !status || g_str_equal(string_at(test, "status"), status);
    }
    return count;
}

void graded_free(Graded *graded) {
    process_free(&graded->process);
    cJSON_Delete(graded->json);
}

const char *graded_submission(const char *body) {
    const char *folder = toolkit_folder();
    g_autofree char *uirc = text_shell_word(toolkit_uirc());
    g_autofree char *script = g_strdup_printf("#!/bin/sh\nUIRC=%s\n%s\n", uirc, body);
    toolkit_write_script(folder, "compile", script);
    return folder;
}

const char *graded_three_tests(void) {
    const char *folder = toolkit_folder();
    toolkit_write(folder, "add.uir", MATCH_PROGRAM);
    toolkit_write(folder, "mismatch_add.uir", MISMATCH_PROGRAM);
    toolkit_write(folder, "rejected_add.uir", REJECTED_PROGRAM);
    return folder;
}

const char *graded_week(const char *course, const char *week, const char *points,
                        const char *random_tests) {
    return graded_week_with(course, week, points, random_tests, "\"stretch_steps\": \"\"");
}

const char *graded_week_with(const char *course, const char *week, const char *points,
                             const char *random_tests, const char *member) {
    const char *folder = toolkit_path(toolkit_path(course, "tests"), week);
    g_autofree char *settings = g_strdup_printf(
        "{\"format\": 1, \"title\": \"Trial\", \"points\": {%s}, \"random_tests\": {%s},\n"
        " \"limits\": {\"seconds\": 10, \"memory_mib\": 1024, \"output_mib\": 4,"
        " \"build_seconds\": 60}, %s}",
        points, random_tests, member);
    toolkit_write(folder, "week.json", settings);
    return folder;
}
