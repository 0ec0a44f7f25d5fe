// Reads the exercises out of a week's solution files, and keeps their stubs in step.

#include "course_tools/solution.h"

#include "course_tools/builds.h"
#include "course_tools/checks.h"
#include "course_tools/stubs.h"

GPtrArray *solution_files(const Material *material, int week) {
    g_autofree char *folder = material_path(material, "solutions", week, NULL);
    return material_list(folder, "*.c");
}

static void clear_function(void *element) {
    ExerciseFunction *function = element;
    g_free(function->exercise);
    g_free(function->name);
    g_free(function->path);
}

// By length first, so that 2.10 follows 2.9.
static int compare_functions(const void *left, const void *right) {
    const char *a = ((const ExerciseFunction *)left)->exercise;
    const char *b = ((const ExerciseFunction *)right)->exercise;
    return strlen(a) != strlen(b) ? (int)strlen(a) - (int)strlen(b) : strcmp(a, b);
}

GArray *solution_functions(Material *material, int week) {
    GArray *functions = g_array_new(false, false, sizeof(ExerciseFunction));
    g_array_set_clear_func(functions, clear_function);
    g_autoptr(GPtrArray) paths = solution_files(material, week);
    for (guint file = 0; file < paths->len; file++) {
        g_autofree char *text = material_read(material, paths->pdata[file]);
        g_autoptr(GArray) items = c_items_split(text ? text : "");
        for (guint i = 0; i < items->len; i++) {
            const CItem *item = &g_array_index(items, CItem, i);
            char *exercise = stubs_exercise_of(item);
            if (exercise) {
                ExerciseFunction function = {exercise, g_strdup(item->names->pdata[0]),
                                             g_strdup(paths->pdata[file]), stubs_is_stretch(item)};
                g_array_append_val(functions, function);
            }
        }
    }
    g_array_sort(functions, compare_functions);
    return functions;
}

GPtrArray *solution_exercises(Material *material, int week) {
    g_autoptr(GArray) functions = solution_functions(material, week);
    GPtrArray *numbers = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < functions->len; i++) {
        const char *number = g_array_index(functions, ExerciseFunction, i).exercise;
        if (!g_ptr_array_find_with_equal_func(numbers, number, g_str_equal, NULL)) {
            g_ptr_array_add(numbers, g_strdup(number));
        }
    }
    return numbers;
}

bool solution_is_stretch_file(const GArray *functions, const char *path) {
    for (guint i = 0; i < functions->len; i++) {
        const ExerciseFunction *function = &g_array_index(functions, ExerciseFunction, i);
        if (function->is_stretch && g_str_equal(function->path, path)) {
            return true;
        }
    }
    return false;
}

void solution_drop_stretch(Material *material, int last_week, GHashTable *changes) {
    for (int week = 1; week <= last_week; week++) {
        g_autoptr(GArray) functions = solution_functions(material, week);
        for (guint i = 0; i < functions->len; i++) {
            const ExerciseFunction *function = &g_array_index(functions, ExerciseFunction, i);
            g_autofree char *text =
                function->is_stretch ? material_read(material, function->path) : NULL;
            if (text) {
                g_hash_table_insert(changes, g_strdup(function->path), stubs_generate(text));
            }
        }
    }
}

GHashTable *solution_with_probes(Material *material, int week) {
    GHashTable *changes = builds_no_changes();
    g_autoptr(GPtrArray) paths = solution_files(material, week);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *text = material_read(material, paths->pdata[i]);
        if (text) {
            g_hash_table_insert(changes, g_strdup(paths->pdata[i]), stubs_add_probes(text));
        }
    }
    return changes;
}

char *solution_code_line(const char *line) {
    g_auto(GStrv) words = g_strsplit_set(line, " \t", -1);
    g_autofree char *packed = g_strjoinv("", words);
    bool is_code =
        *packed && !g_str_has_prefix(packed, "//") && !g_str_has_prefix(packed, "#include");
    return is_code ? g_steal_pointer(&packed) : NULL;
}

void solution_add_code_lines(Material *material, const char *path, GPtrArray *lines) {
    g_autofree char *text = material_read(material, path);
    g_auto(GStrv) all = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = all; *line; line++) {
        char *code = solution_code_line(*line);
        if (code) {
            g_ptr_array_add(lines, code);
        }
    }
}

// A file in starter/ with a TODO but no solution would be a stub that nobody can fill.
static void refuse_stray_stubs(Material *material, int week) {
    g_autofree char *folder = material_path(material, "starter", week, NULL);
    g_autoptr(GPtrArray) paths = material_list(folder, "*.c");
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        g_autofree char *solution = material_path(material, "solutions", week, name);
        g_autofree char *text = material_read(material, paths->pdata[i]);
        if (text && strstr(text, "\n    TODO(\"") && !material_has(solution)) {
            material_problem(material, paths->pdata[i], 0, "this stub has no %s", solution);
        }
    }
}

void stubs_update(Material *material, int week, bool only_check) {
    g_autoptr(GPtrArray) paths = solution_files(material, week);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        g_autofree char *path = material_path(material, "starter", week, name);
        g_autofree char *solution = material_read(material, paths->pdata[i]);
        g_autofree char *stub = solution ? stubs_generate(solution) : NULL;
        if (stub && !strstr(stub, "TODO(\"") && !strstr(stub, "\n" STUBS_STRETCH)) {
            material_problem(material, paths->pdata[i], 0,
                             "no function here has a comment such as \"// Exercise %d.1: ...\"",
                             week);
        } else if (stub) {
            material_update(material, path, stub, only_check, "stubs");
        }
    }
    refuse_stray_stubs(material, week);
}
