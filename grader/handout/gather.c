// A file goes into a handout only if contents.json asks for it, so that whatever else an instructor
// keeps in the course stays out.

#include "handout/gather.h"

#include "course_tools/stubs.h"
#include "support/files.h"
#include "support/json_file.h"

#define CONTENTS "grader/handout/contents.json"
#define TEMPLATES "grader/handout/templates"

enum { CONTENTS_FORMAT = 1 };

typedef struct {
    const char *root;
    GPtrArray *wanted, *never; // of patterns, in which * stands for anything
    Snapshot *files, *manual;
} Selection;

static bool matches(const GPtrArray *patterns, const char *path) {
    for (guint index = 0; index < patterns->len; index++) {
        if (g_pattern_match_simple(patterns->pdata[index], path)) {
            return true;
        }
    }
    return false;
}

static bool add_patterns(GPtrArray *patterns, const cJSON *contents, const char *key,
                         const Week *week, GError **error) {
    const cJSON *list = json_field(contents, key), *item;
    bool is_valid = cJSON_IsArray(list);
    cJSON_ArrayForEach(item, list) {
        is_valid &= cJSON_IsString(item);
        GString *pattern = g_string_new(cJSON_GetStringValue(item));
        g_string_replace(pattern, "WEEK", week ? week->name : "", 0);
        g_ptr_array_add(patterns, g_string_free(pattern, FALSE));
    }
    return is_valid || error_set(error, CONTENTS ": \"%s\" must be a list of strings", key);
}

static bool read_patterns(Selection *selection, const Course *course, int last, int released,
                          GError **error) {
    g_autofree char *path = g_build_filename(course->root, CONTENTS, NULL);
    g_autoptr(cJSON) contents = json_file_read(path, CONTENTS_FORMAT, error);
    bool read = contents && add_patterns(selection->wanted, contents, "always", NULL, error) &&
                add_patterns(selection->never, contents, "never", NULL, error);
    for (int number = 1; read && number <= last; number++) {
        const Week *week = course_week(course, number, error);
        read = week && add_patterns(selection->wanted, contents, "each_week", week, error) &&
               (number > released ||
                add_patterns(selection->wanted, contents, "each_released_week", week, error));
    }
    return read;
}

// A link is never followed: it could lead anywhere.
static bool select_below(Selection *selection, const char *relative, GError **error) {
    g_autofree char *path = g_build_filename(selection->root, relative, NULL);
    if (matches(selection->never, relative)) {
        return true;
    }
    bool is_wanted = matches(selection->wanted, relative);
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        return !is_wanted || error_set(error, "%s is a link; put the file itself there", path);
    }
    g_autoptr(GPtrArray) names = files_list(path, NULL);
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *inner = g_build_filename(relative, names->pdata[index], NULL);
        if (!select_below(selection, inner, error)) {
            return false;
        }
    }
    Snapshot *into = is_wanted                             ? selection->files
                     : g_str_has_prefix(relative, "docs/") ? selection->manual
                                                           : NULL;
    return names || !into || snapshot_put_file(into, relative, path, error);
}

// The stubs are made afresh, in case someone has tried an exercise in starter/.
static bool add_stubs(Snapshot *files, const Course *course, const Week *week, GError **error) {
    g_autofree char *folder = g_build_filename(course->root, "solutions", week->name, NULL);
    if (!g_file_test(folder, G_FILE_TEST_EXISTS)) { // the week is all given code
        return true;
    }
    g_autoptr(Snapshot) solved = snapshot_take(folder, TAKE_CODE, error);
    if (!solved) {
        return false;
    }
    FOR_EACH_FILE(file, solved) {
        g_autofree char *path = g_build_filename("starter", week->name, file_path(file), NULL);
        if (g_tree_lookup(files, path)) {
            g_autoptr(GString) text = g_string_new(g_bytes_get_data(file_contents(file), NULL));
            g_string_replace(text, "\r\n", "\n", 0);
            g_autofree char *stub = stubs_generate(text->str);
            snapshot_put_text(files, path, stub);
        }
    }
    return true;
}

bool gather_course(Snapshot *files, const Course *course, int week, int released, GError **error) {
    static const char *const tops[] = {".devcontainer", "docs",    "grader", "lessons",
                                       "solutions",     "starter", "tests"};
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) never = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Snapshot) manual = snapshot_new();
    Selection selection = {course->root, wanted, never, files, manual};
    bool gathered = read_patterns(&selection, course, week, released, error);
    for (size_t index = 0; gathered && index < G_N_ELEMENTS(tops); index++) {
        gathered = select_below(&selection, tops[index], error);
    }
    for (int number = 1; gathered && number <= week; number++) {
        gathered = add_stubs(files, course, course_week(course, number, NULL), error);
    }
    g_autofree char *folder = g_build_filename(course->root, TEMPLATES, NULL);
    g_autoptr(Snapshot) templates = gathered ? snapshot_take(folder, TAKE_TEXT, error) : NULL;
    if (!templates) {
        return false;
    }
    snapshot_put_all(files, templates);
    gather_links(files, manual);
    return true;
}
