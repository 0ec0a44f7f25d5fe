// Finds the course and its weeks.

#include "course/course.h"

#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>

static char *read_libraries(const Course *course, const char *name) {
    g_autofree char *path = g_build_filename(course->root, "starter", name, "libraries", NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL)
               ? g_strstrip(g_strdelimit(text, "\t\r\n", ' '))
               : g_strdup("");
}

// A folder is a graded week if it is named like one and has a week.json.
static bool add_week(Course *course, const char *name, GError **error) {
    g_autofree char *folder = g_build_filename(course->root, "tests", name, NULL);
    g_autofree char *path = g_build_filename(folder, "week.json", NULL);
    if (!g_regex_match_simple("^week[0-9]{2}-", name, 0, 0) ||
        !g_file_test(path, G_FILE_TEST_EXISTS)) {
        return true;
    }
    int number = (int)strtol(name + strlen("week"), NULL, 10);
    const Week *namesake = course_week(course, number, NULL);
    if (namesake) {
        return error_set(error, "%s and %s are both week %d", namesake->folder, folder, number);
    }
    Week *week = g_new(Week, 1);
    *week = (Week){.number = number, .name = g_strdup(name), .folder = g_steal_pointer(&folder)};
    week->libraries = read_libraries(course, name);
    g_ptr_array_add(course->weeks, week);
    return week_read(week, path, error);
}

char *course_find_root(void) {
    const char *named = g_getenv("UIRLAB_COURSE");
    if (named && *named) {
        return files_absolute(named);
    }
    g_autofree char *note = files_beside_program("course"); // written by make
    g_autofree char *relative = NULL;
    bool noted = g_file_get_contents(note, &relative, NULL, NULL);
    return files_beside_program(noted ? g_strchomp(relative) : "..");
}

static bool add_weeks(Course *course, GError **error) {
    g_autofree char *tests = g_build_filename(course->root, "tests", NULL);
    g_autoptr(GPtrArray) names = files_list(tests, NULL);
    for (guint index = 0; names && index < names->len; index++) {
        if (!add_week(course, names->pdata[index], error)) {
            return false;
        }
    }
    return course->weeks->len > 0 ||
           error_set(error, "found no weeks in %s; set UIRLAB_COURSE to the course's folder",
                     tests);
}

Course *course_open(GError **error) {
    g_autofree char *root = course_find_root();
    return course_open_at(root, error);
}

Course *course_open_at(const char *root, GError **error) {
    Course *course = g_new(Course, 1);
    *course = (Course){.root = files_absolute(root),
                       .reference = files_beside_program("uirc"),
                       .weeks = g_ptr_array_new_with_free_func(week_free)};
    if (!add_weeks(course, error)) {
        course_free(course);
        return NULL;
    }
    return course;
}

const Week *course_week(const Course *course, int number, GError **error) {
    g_autoptr(GString) numbers = g_string_new(NULL);
    for (guint index = 0; index < course->weeks->len; index++) {
        const Week *week = course->weeks->pdata[index];
        if (week->number == number) {
            return week;
        }
        g_string_append_printf(numbers, "%s%d", index ? ", " : "", week->number);
    }
    error_set(error, "week %d has no tests; the graded weeks are %s", number, numbers->str);
    return NULL;
}

const Week *course_last_week(const Course *course) {
    return course->weeks->pdata[course->weeks->len - 1];
}

char *course_stretch_steps(const Course *course, int week) {
    GString *steps = g_string_new(NULL);
    for (guint index = 0; index < course->weeks->len; index++) {
        const Week *layer = course->weeks->pdata[index];
        if (layer->number <= week && layer->stretch_steps && *layer->stretch_steps) {
            g_string_append_printf(steps, "%s%s", steps->len ? "," : "", layer->stretch_steps);
        }
    }
    return g_string_free(steps, false);
}

bool course_keeps_counts(const Course *course, int from, int week) {
    for (guint index = 0; index < course->weeks->len; index++) {
        const Week *layer = course->weeks->pdata[index];
        if (layer->lifts_counts && from < layer->number && layer->number <= week) {
            return false;
        }
    }
    return true;
}

char **course_library_flags(const Course *course, int week, const char *option, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint index = 0; index < course->weeks->len; index++) {
        const Week *layer = course->weeks->pdata[index];
        if (layer->number <= week && *layer->libraries) {
            g_string_append_printf(names, " %s", layer->libraries);
        }
    }
    if (names->len == 0) {
        return g_new0(char *, 1);
    }
    Process process = process_run(&(ProcessSpec){
        .arguments = (const char *const[]){"pkg-config", option, names->str, NULL},
        .limits = {.seconds = 60, .memory = 1024 * MEBIBYTE, .output = MEBIBYTE},
    });
    char **words = NULL;
    if (!process_succeeded(&process)) {
        error_set(error, "pkg-config does not find%s; `make setup` installs it", names->str);
    } else if (!g_shell_parse_argv(process.out.bytes, NULL, &words, NULL)) {
        words = g_new0(char *, 1); // there are no flags
    }
    process_free(&process);
    return words;
}

void course_free(Course *course) {
    g_free(course->root);
    g_free(course->reference);
    g_ptr_array_unref(course->weeks);
    g_free(course);
}
