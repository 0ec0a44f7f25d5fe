// Finds the course and reads its weeks. Instructors edit week.json by hand, so reading is strict:
// a misspelt key or a fractional point is an error, never a default.

#include "course/course.h"

#include "support/files.h"
#include "support/json_file.h"
#include "support/text.h"

#include <stdlib.h>

enum { WEEK_FORMAT = 1, MOST_VALUE = 1000000, BUILD_MEBIBYTES = 4096 };

// A key whose value is a whole number.
typedef struct {
    const char *key;
    int *value;
    int least; // a key that may be 0 may also be left out
} Field;

static const struct {
    const char *name, *folder, *command;
} kinds[KIND_COUNT] = {
    {"run", "run", "run"},
    {"simplify", "simplify", "simplify"},
    {"render", "render", "render"},
    {"timed", "timed", "render"},
    {"cuda", "gpu", "render --target cuda"},
    {"wgsl", "gpu", "render --target wgsl"},
    {"webgpu", "gpu", "run --target wgsl"},
};

const char *kind_name(Kind kind) {
    return kinds[kind].name;
}

Kind kind_named(const char *name) {
    Kind kind = 0;
    while (kind < KIND_COUNT && !g_str_equal(name, kinds[kind].name)) {
        kind++;
    }
    return kind;
}

const char *kind_folder(Kind kind) {
    return kinds[kind].folder;
}

const char *kind_command(Kind kind) {
    return kinds[kind].command;
}

bool kind_runs(Kind kind) {
    return kind == KIND_RUN || kind == KIND_WEBGPU;
}

bool kind_is_gpu(Kind kind) {
    return kind >= KIND_CUDA && kind < KIND_COUNT;
}

static bool read_field(const cJSON *object, const char *key, const Field *field, GError **error) {
    const cJSON *item = json_field(object, field->key);
    double value = item ? cJSON_GetNumberValue(item) : 0;
    if (!(value >= field->least && value <= MOST_VALUE && value == (int)value)) {
        return error_set(error, "\"%s\" in \"%s\" must be a whole number from %d to %d", field->key,
                         key, field->least, MOST_VALUE);
    }
    *field->value = (int)value;
    return true;
}

// `fields` ends with an empty one.
static bool read_object(const cJSON *object, const char *key, const Field *fields, GError **error) {
    if (!cJSON_IsObject(object)) {
        return error_set(error, "\"%s\" must be an object", key);
    }
    for (const cJSON *item = object->child; item; item = item->next) {
        const Field *field = fields;
        while (field->key && !g_str_equal(field->key, item->string)) {
            field++;
        }
        if (!field->key || json_field(object, item->string) != item) {
            return error_set(error, "\"%s\" in \"%s\" is unknown or repeated", item->string, key);
        }
    }
    for (; fields->key; fields++) {
        if (!read_field(object, key, fields, error)) {
            return false;
        }
    }
    return true;
}

static bool read_fields(const cJSON *root, const char *key, const Field *fields, GError **error) {
    return read_object(json_field(root, key), key, fields, error);
}

static bool read_bands(const cJSON *root, SpeedBands *bands, GError **error) {
    const char *key = "speed_bands";
    const cJSON *list = json_field(root, key), *item;
    if (list && (!cJSON_IsArray(list) || cJSON_GetArraySize(list) > MOST_BANDS)) {
        return error_set(error, "\"%s\" must be a list of at most %d", key, MOST_BANDS);
    }
    SpeedBand last = {0, 101};
    cJSON_ArrayForEach(item, list) {
        SpeedBand *band = &bands->items[bands->count++];
        const Field fields[] = {{"time_percent", &band->time_percent, 1},
                                {"points_percent", &band->points_percent, 1},
                                {0}};
        if (!read_object(item, key, fields, error)) {
            return false;
        }
        if (band->time_percent <= last.time_percent ||
            band->points_percent >= last.points_percent) {
            return error_set(error, "in \"%s\", times must rise, and points fall from at most 100",
                             key);
        }
        last = *band;
    }
    return true;
}

static bool check_keys(const cJSON *root, GError **error) {
    static const char *const keys[] = {
        "format", "title",       "points",        "random_tests",
        "limits", "speed_bands", "stretch_steps", "lifts_earlier_counts",
        NULL};
    for (const cJSON *item = root->child; item; item = item->next) {
        if (!g_strv_contains(keys, item->string) || json_field(root, item->string) != item) {
            return error_set(error, "\"%s\" is unknown or repeated", item->string);
        }
    }
    return true;
}

static bool read_settings(const cJSON *root, Week *week, GError **error) {
    const char *title = json_string(root, "title");
    if (!title) {
        return error_set(error, "\"title\" must be a string");
    }
    week->title = text_safe(title, strlen(title));
    const cJSON *steps = json_field(root, "stretch_steps");
    if (steps && !cJSON_IsString(steps)) {
        return error_set(error, "\"stretch_steps\" must be a string");
    }
    week->stretch_steps = g_strdup(cJSON_GetStringValue(steps));
    const cJSON *lifts = json_field(root, "lifts_earlier_counts");
    if (lifts && !cJSON_IsBool(lifts)) {
        return error_set(error, "\"lifts_earlier_counts\" must be true or false");
    }
    week->lifts_counts = cJSON_IsTrue(lifts);

    Field points[KIND_COUNT + 2] = {[KIND_COUNT] = {"earlier_weeks", &week->earlier_points, 0}};
    Field random[KIND_COUNT + 1] = {0}, *next_random = random;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        points[kind] = (Field){kind_name(kind), &week->points[kind], 0};
        if (kind < KIND_TIMED || kind == KIND_CUDA) {
            *next_random++ = (Field){kind_name(kind), &week->random_tests[kind], 0};
        }
    }
    int seconds = 0, memory = 0, output = 0, build_seconds = 0;
    const Field limits[] = {{"seconds", &seconds, 1},
                            {"memory_mib", &memory, 1},
                            {"output_mib", &output, 1},
                            {"build_seconds", &build_seconds, 1},
                            {0}};
    bool valid = read_fields(root, "points", points, error) &&
                 read_fields(root, "random_tests", random, error) &&
                 read_fields(root, "limits", limits, error) &&
                 read_bands(root, &week->bands, error);
    week->limits = (Limits){seconds, memory * MEBIBYTE, output * MEBIBYTE};
    week->build_limits = (Limits){build_seconds, BUILD_MEBIBYTES * MEBIBYTE, output * MEBIBYTE};
    return valid;
}

static bool read_week(const char *path, Week *week, GError **error) {
    g_autoptr(cJSON) root = json_file_read(path, WEEK_FORMAT, error);
    if (!root) {
        return false;
    }
    bool valid = check_keys(root, error) && read_settings(root, week, error);
    g_prefix_error(error, "%s: ", path);
    return valid;
}

static void week_free(void *pointer) {
    Week *week = pointer;
    g_free(week->name);
    g_free(week->folder);
    g_free(week->title);
    g_free(week->libraries);
    g_free(week->stretch_steps);
    g_free(week);
}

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
    return read_week(path, week, error);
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
