// Reading, writing and running things in the course's checkout.

#include "course_tools/material.h"

#include "kernels/cache.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_OBJECT_MIB = 256 };

static void find_weeks(Material *material, const char *part) {
    g_autoptr(GPtrArray) folders = material_list(part, "week?\?-*");
    for (guint i = 0; i < folders->len; i++) {
        const char *name = strrchr(folders->pdata[i], '/') + 1;
        if (!g_ascii_isdigit(name[4]) || !g_ascii_isdigit(name[5])) {
            continue;
        }
        char **known = &material->weeks[strtol(name + strlen("week"), NULL, 10)];
        if (!*known) {
            *known = g_strdup(name);
        } else if (!g_str_equal(*known, name)) {
            material_problem(material, folders->pdata[i], 0, "elsewhere this week is %s", *known);
        }
    }
}

bool material_open(Material *material, const Course *course, int jobs) {
    g_autoptr(GError) error = NULL;
    *material = (Material){
        .course = course,
        .root = course->root,
        .scratch = files_temporary_folder(&error),
        .programs = files_beside_program("."),
        .objects = files_cache_folder("course-objects"),
        .jobs = jobs,
    };
    if (error) {
        return material_problem(material, g_get_tmp_dir(), 0, "%s", error->message);
    }
    if (chdir(course->root) != 0) {
        return material_problem(material, course->root, 0, "%s", g_strerror(errno));
    }
    // From week 7 the C depends on the processor, and what the course records must not.
    g_setenv("UIR_CPU", "avx512", false);
    g_setenv("UIR_THREADS", "2", false);
    find_weeks(material, "solutions");
    while (material->last_week < MOST_WEEKS && material->weeks[material->last_week + 1]) {
        material->last_week++;
    }
    find_weeks(material, "starter");
    find_weeks(material, "tests");
    find_weeks(material, "lessons");
    return material->last_week > 0 ||
           material_problem(material, "solutions", 0, "there is no solution to week 1");
}

void material_close(Material *material) {
    if (material->scratch) {
        files_remove(material->scratch);
        cache_prune(material->objects, MOST_OBJECT_MIB * MEBIBYTE);
    }
    for (int week = 0; week <= MOST_WEEKS; week++) {
        g_free(material->weeks[week]);
    }
    g_free(material->scratch);
    g_free(material->programs);
    g_free(material->objects);
}

static void report(Material *material, const char *message) {
    g_autofree char *safe = text_safe(message, strlen(message));
    // After Ctrl-C every command fails, through no fault of the course.
    if (!interrupt_signal()) {
        fprintf(stderr, "%s\n", g_strchomp(safe));
    }
    material->problems++;
}

bool material_problem(Material *material, const char *path, int line, const char *format, ...) {
    g_autoptr(GString) message = g_string_new(path);
    if (line > 0) {
        g_string_append_printf(message, ":%d", line);
    }
    g_string_append(message, ": ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(message, format, arguments);
    va_end(arguments);
    g_string_replace(message, "\n", "\n    ", 0);
    report(material, message->str);
    return false;
}

char *material_path(const Material *material, const char *part, int week, const char *name) {
    return g_build_filename(part, material->weeks[week], name, NULL);
}

int material_week_of(const Material *material, const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (int week = 0; week <= MOST_WEEKS; week++) {
        if (material->weeks[week] &&
            g_strv_contains((const char *const *)parts, material->weeks[week])) {
            return week;
        }
    }
    return -1;
}

bool material_has(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

GPtrArray *material_list(const char *folder, const char *pattern) {
    g_autoptr(GPtrArray) names = files_list(*folder ? folder : ".", NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; names && i < names->len; i++) {
        if (g_pattern_match_simple(pattern, names->pdata[i])) {
            g_ptr_array_add(paths, g_build_filename(folder, names->pdata[i], NULL));
        }
    }
    return paths;
}

GPtrArray *material_programs(Material *material, int week) {
    GPtrArray *tests = g_ptr_array_new_with_free_func(test_free);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        g_autofree char *folder = material_path(material, "tests", week, kind_folder(kind));
        g_autofree char *prefix = material_path(material, "tests", week, kind_name(kind));
        g_autoptr(GPtrArray) paths = material_list(folder, "*.uir");
        for (guint i = 0; i < paths->len; i++) {
            g_autoptr(GError) error = NULL;
            g_autofree char *name = g_strconcat(prefix, strrchr(paths->pdata[i], '/'), NULL);
            Test *test = test_read(paths->pdata[i], name, kind, week, &error);
            if (test && test_is_of_its_kind(test)) {
                g_ptr_array_add(tests, test);
            } else if (test) {
                test_free(test);
            } else {
                material_problem(material, paths->pdata[i], 0, "%s", error->message);
            }
        }
    }
    return tests;
}

char *material_read(Material *material, const char *path) {
    g_autofree char *bytes = NULL;
    g_autoptr(GError) error = NULL;
    gsize length;
    if (!g_file_get_contents(path, &bytes, &length, &error)) {
        material_problem(material, path, 0, "%s",
                         error->code == G_FILE_ERROR_NOENT ? "it is missing" : error->message);
        return NULL;
    }
    if (!g_utf8_validate_len(bytes, length, NULL)) {
        material_problem(material, path, 0, "it is not UTF-8 text");
        return NULL;
    }
    Span rest = {bytes, length};
    text_skip_byte_order_mark(&rest);
    GString *text = g_string_new(rest.start);
    g_string_replace(text, "\r\n", "\n", 0);
    return g_string_free(text, false);
}

cJSON *material_read_json(Material *material, const char *path) {
    g_autofree char *text = material_read(material, path);
    g_autoptr(GError) error = NULL;
    cJSON *object = text ? json_file_parse(path, text, 1, &error) : NULL;
    if (error) {
        report(material, error->message);
    }
    return object;
}

bool material_update(Material *material, const char *path, const char *text, bool only_check,
                     const char *command) {
    g_autofree char *old = material_has(path) ? material_read(material, path) : NULL;
    if (old && g_str_equal(old, text)) {
        return true;
    }
    if (only_check) {
        return material_problem(material, path, 0, "it is %s; run `uirlab course %s`",
                                old ? "out of date" : "missing", command);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(folder, 0777);
    if (interrupt_signal() || !g_file_set_contents(path, text, -1, &error)) {
        return material_problem(material, path, 0, "%s", error ? error->message : "interrupted");
    }
    printf("wrote %s\n", path);
    return true;
}

char *material_scratch(Material *material) {
    char *folder = g_build_filename(material->scratch, "XXXXXX", NULL);
    if (!g_mkdtemp(folder)) {
        material_problem(material, material->scratch, 0, "cannot make a folder here");
    }
    return folder;
}

Process material_run(const Material *material, const char *folder, const char *variable,
                     const char *const *arguments) {
    g_autofree char *path = g_strjoin(":", material->programs, g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "UIR_WEEK");
    environment = g_environ_unsetenv(environment, "MAKEFLAGS");
    environment = g_environ_unsetenv(environment, "MAKELEVEL");
    environment = g_environ_setenv(environment, "PATH", path, true);
    environment = g_environ_setenv(environment, "LC_ALL", "C", true);
    if (variable) {
        g_auto(GStrv) parts = g_strsplit(variable, "=", 2);
        environment = g_environ_setenv(environment, parts[0], parts[1], true);
    }
    return process_run(&(ProcessSpec){
        .arguments = arguments,
        .limits = {.seconds = 1800, .memory = 8192 * MEBIBYTE, .output = 64 * MEBIBYTE},
        .environment = (const char *const *)environment,
        .folder = folder,
    });
}

bool material_process_problem(Material *material, const char *path, int line, const char *what,
                              const Process *process) {
    g_autofree char *ending = process_describe(process);
    const Output *output = process->err.length > 0 ? &process->err : &process->out;
    g_autofree char *said = text_excerpt(output->bytes, output->length);
    return material_problem(material, path, line, "%s %s\n%s", what, ending, said);
}
