// Checks a week's exercises and planted bugs as they are written down.

#include "course_tools/checks.h"

#include "course_tools/bugs.h"
#include "course_tools/builds.h"
#include "course_tools/edits.h"
#include "course_tools/solution.h"
#include "course_tools/standards.h"

#include <stdio.h>

static bool is_in_file(const GArray *functions, const char *number, const char *path) {
    for (guint i = 0; i < functions->len; i++) {
        const ExerciseFunction *function = &g_array_index(functions, ExerciseFunction, i);
        if (g_str_equal(function->exercise, number) && g_str_equal(function->path, path)) {
            return true;
        }
    }
    return false;
}

static void check_entry(Material *material, int week, const char *path, const cJSON *entry,
                        const GArray *functions) {
    const char *number = json_text(entry, "number");
    g_autofree char *place = g_strdup_printf("%s: exercise %s", path, number);
    g_autofree char *file = material_path(material, "solutions", week, json_text(entry, "file"));
    if (!*json_text(entry, "title") || !is_in_file(functions, number, file)) {
        material_problem(material, place, 0, "it needs a \"title\" and the \"file\" that holds it");
    }
    if (cJSON_IsTrue(json_field(entry, "stretch")) != solution_is_stretch_file(functions, file)) {
        material_problem(material, place, 0,
                         "stretch work has \"stretch\": true, and shares no file with other work");
    }
    const cJSON *hints = json_field(entry, "hints"), *hint;
    int general_hints = 0;
    cJSON_ArrayForEach(hint, hints) {
        const char *text = cJSON_IsString(hint) ? hint->valuestring : "";
        bool is_about_c = g_str_has_prefix(text, "In C: ");
        if (!*text || (is_about_c && hint->next)) {
            material_problem(material, place, 0,
                             "a hint is a text, and only the last is \"In C: \"");
        }
        general_hints += !is_about_c;
    }
    standards_require(material, week, place, "hints for any language", general_hints);
}

static void check_list(Material *material, int week, const GPtrArray *numbers) {
    g_autofree char *path = material_path(material, "starter", week, "exercises.json");
    g_autoptr(cJSON) list = material_read_json(material, path);
    g_autoptr(GArray) functions = solution_functions(material, week);
    const cJSON *entries = json_field(list, "exercises"), *entry;
    guint count = 0;
    bool agrees = true;
    cJSON_ArrayForEach(entry, entries) {
        agrees = agrees && count < numbers->len &&
                 g_str_equal(json_text(entry, "number"), numbers->pdata[count++]);
        check_entry(material, week, path, entry, functions);
    }
    if (list && (!agrees || count < numbers->len)) {
        material_problem(material, path, 0, "it must list the solution's %u exercises, in order",
                         numbers->len);
    }
}

static int count_required(const GArray *functions) {
    int count = 0;
    for (guint i = 0; i < functions->len; i++) {
        const ExerciseFunction *function = &g_array_index(functions, ExerciseFunction, i);
        count += !function->is_stretch &&
                 (i == 0 || !g_str_equal(function[-1].exercise, function->exercise));
    }
    return count;
}

void check_exercises(Material *material, int week) {
    g_autofree char *folder = material_path(material, "solutions", week, NULL);
    g_autoptr(GPtrArray) numbers = solution_exercises(material, week);
    for (guint i = 0; i < numbers->len; i++) {
        g_autofree char *expected = g_strdup_printf("%d.%u", week, i + 1);
        if (!g_str_equal(numbers->pdata[i], expected)) {
            material_problem(material, folder, 0, "exercise %s comes where %s should",
                             (char *)numbers->pdata[i], expected);
            return;
        }
        g_autofree char *stem = builds_test_name(expected);
        g_autofree char *name = g_strdup_printf("exercises/%s.c", stem);
        g_autofree char *test = material_path(material, "tests", week, name);
        if (!material_has(test)) {
            material_problem(material, test, 0, "it is missing");
        }
    }
    check_list(material, week, numbers);

    g_autoptr(GPtrArray) files = solution_files(material, week);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) functions = solution_functions(material, week);
    for (guint i = 0; i < files->len; i++) {
        if (!solution_is_stretch_file(functions, files->pdata[i])) {
            solution_add_code_lines(material, files->pdata[i], lines);
        }
    }
    int count = count_required(functions);
    standards_require(material, week, folder, "exercises", count);
    standards_require(material, week, folder, "lines of exercise code", (int)lines->len);
    printf("week %d: %d exercises in %u lines of code\n", week, count, lines->len);
}

void check_bug_list(Material *material, int week) {
    g_autofree char *path = material_path(material, "tests", week, "bugs.json");
    int count = bugs_check_entries(material, week);
    standards_require(material, week, path, "planted bugs", count);
    g_autoptr(GHashTable) changes = builds_no_changes();
    edits_apply_weakest(material, week, changes);
    printf("week %d: %d planted bugs\n", week, count);
}
