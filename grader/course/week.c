// Reads a week.json. Instructors edit it by hand, so reading is strict: a misspelt key or a
// fractional point is an error, never a default.

#include "course/week.h"

#include "support/files.h"
#include "support/json_file.h"
#include "support/text.h"

enum { WEEK_FORMAT = 1, MOST_VALUE = 1000000, BUILD_MEBIBYTES = 4096 };

// A key whose value is a whole number.
typedef struct {
    const char *key;
    int *value;
    int least; // a key that may be 0 may also be left out
} Field;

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

bool week_read(Week *week, const char *path, GError **error) {
    g_autoptr(cJSON) root = json_file_read(path, WEEK_FORMAT, error);
    if (!root) {
        return false;
    }
    bool valid = check_keys(root, error) && read_settings(root, week, error);
    g_prefix_error(error, "%s: ", path);
    return valid;
}

void week_free(void *pointer) {
    Week *week = pointer;
    g_free(week->name);
    g_free(week->folder);
    g_free(week->title);
    g_free(week->libraries);
    g_free(week->stretch_steps);
    g_free(week);
}
