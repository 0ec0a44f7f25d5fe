// Reading is strict, since a rule that was silently passed over would be a wrong grade.

#include "class/policy.h"

#include "support/files.h"

#include <math.h>

enum { POLICY_FORMAT = 1, MOST_NUMBER = 1000000, MOST_SCORE = 10000000 };

#define EARLIER_WEEKS "earlier_weeks"
#define HIDDEN_LAYOUT "hidden tests must be in folders such as run/ and render/, as a week's are"
#define LARGEST_EXACT_DOUBLE 9007199254740991.0

// `keys` has those that are allowed, between spaces; NULL allows any. A missing object is fine.
static bool check_keys(const cJSON *object, const char *name, const char *keys, GError **error) {
    if (object && !cJSON_IsObject(object)) {
        return error_set(error, "\"%s\" must be an object", name);
    }
    g_auto(GStrv) allowed = keys ? g_strsplit(keys, " ", -1) : NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *item;
    cJSON_ArrayForEach(item, object) {
        if (allowed && !g_strv_contains((const char *const *)allowed, item->string)) {
            return error_set(error, "\"%s\" is no key of \"%s\", which has: %s", item->string, name,
                             keys);
        }
        if (!g_hash_table_add(seen, item->string)) {
            return error_set(error, "\"%s\" is in \"%s\" twice", item->string, name);
        }
    }
    return true;
}

// Here and below, a key that is left out leaves the value as it is.
static bool read_whole(const cJSON *object, const char *key, int least, int most, int *value,
                       GError **error) {
    if (!json_field(object, key)) {
        return true;
    }
    *value = json_count(object, key);
    return (*value >= least && *value <= most) ||
           error_set(error, "\"%s\" must be a whole number from %d to %d", key, least, most);
}

static bool read_positive(const cJSON *object, const char *key, double *value, GError **error) {
    if (!json_field(object, key)) {
        return true;
    }
    *value = cJSON_GetNumberValue(json_field(object, key));
    return (*value >= 0.01 && *value <= MOST_NUMBER) ||
           error_set(error, "\"%s\" must be a number from 0.01 to %d", key, MOST_NUMBER);
}

static bool check_text(const cJSON *item, GError **error) {
    const char *text = cJSON_GetStringValue(item);
    return (text && *text && g_utf8_validate(text, -1, NULL)) ||
           error_set(error, "\"%s\" must be some text, in quotes", item->string);
}

static bool read_text(const cJSON *object, const char *key, const char **text, GError **error) {
    *text = json_string(object, key);
    return !json_field(object, key) || check_text(json_field(object, key), error);
}

// A path that starts at the policy's folder, or NULL if it leads nowhere.
static char *find_path(const Policy *policy, const char *key, const char *text, GError **error) {
    g_autofree char *folder = g_path_get_dirname(policy->path);
    g_autofree char *joined = g_build_filename(folder, text, NULL);
    g_autofree char *path = files_absolute(g_path_is_absolute(text) ? text : joined);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_set(error, "\"%s\" names %s, which does not exist", key, path);
        return NULL;
    }
    return g_steal_pointer(&path);
}

static bool read_path(const Policy *policy, const char *key, char **path, GError **error) {
    const char *text;
    return read_text(policy->json, key, &text, error) &&
           (!text || (*path = find_path(policy, key, text, error)));
}

static bool read_seed(Policy *policy, GError **error) {
    const cJSON *seed = json_field(policy->json, "seed");
    double number = cJSON_GetNumberValue(seed);
    guint64 value = 0;
    if (number >= 0 && number <= LARGEST_EXACT_DOUBLE && number == floor(number)) {
        value = (guint64)number;
    } else if (seed && !(cJSON_IsString(seed) && *seed->valuestring)) {
        return error_set(error,
                         "\"seed\" must be a whole number or a phrase, in quotes if it is long");
    } else if (seed &&
               !g_ascii_string_to_unsigned(seed->valuestring, 10, 0, G_MAXUINT64, &value, NULL)) {
        value = policy_seed_from(seed->valuestring);
    }
    policy->has_seed = seed != NULL;
    policy->seed = value;
    return true;
}

static bool is_kind_folder(const char *name) {
    bool found = false;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        found |= g_str_equal(name, kind_folder(kind));
    }
    return found;
}

static bool holds_programs(const char *path) {
    g_autoptr(GPtrArray) names =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : files_list(path, NULL);
    bool found = files_is_uir(path);
    for (guint index = 0; names && !found && index < names->len; index++) {
        g_autofree char *inner = g_build_filename(path, names->pdata[index], NULL);
        found = holds_programs(inner);
    }
    return found;
}

// The grader would pass over a program in Run/ or renders/ without a word.
static bool check_hidden_tests(const char *folder, GError **error) {
    g_autoptr(GPtrArray) names = files_list(folder, error);
    bool has_kind = false;
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[index], NULL);
        if (is_kind_folder(names->pdata[index])) {
            has_kind = true;
        } else if (holds_programs(path)) {
            return error_set(error, "%s would not be run: " HIDDEN_LAYOUT, path);
        }
    }
    return names && (has_kind || error_set(error, "%s has no tests: " HIDDEN_LAYOUT, folder));
}

static bool read_hidden_tests(Policy *policy, GError **error) {
    return read_path(policy, "hidden_tests", &policy->hidden_tests, error) &&
           (!policy->hidden_tests || check_hidden_tests(policy->hidden_tests, error));
}

static bool read_limits(Policy *policy, GError **error) {
    const cJSON *limits = json_field(policy->json, "limits");
    int memory = 0, output = 0;
    bool valid =
        check_keys(limits, "limits",
                   "seconds memory_mib output_mib build_seconds disk_mib processes "
                   "submission_mib submission_files",
                   error) &&
        read_positive(limits, "seconds", &policy->limits.seconds, error) &&
        read_whole(limits, "memory_mib", 64, MOST_NUMBER, &memory, error) &&
        read_whole(limits, "output_mib", 1, 1024, &output, error) &&
        read_whole(limits, "build_seconds", 1, MOST_NUMBER, &policy->build_seconds, error) &&
        read_whole(limits, "disk_mib", 1, MOST_NUMBER, &policy->disk_mebibytes, error) &&
        read_whole(limits, "processes", 8, MOST_NUMBER, &policy->processes, error) &&
        read_whole(limits, "submission_mib", 1, 1024, &policy->quota.mebibytes, error) &&
        read_whole(limits, "submission_files", 1, MOST_NUMBER, &policy->quota.files, error);
    policy->limits.memory = (size_t)memory * MEBIBYTE;
    policy->limits.output = (size_t)output * MEBIBYTE;
    return valid;
}

static bool read_weights(Policy *policy, GError **error) {
    g_autoptr(GString) keys = g_string_new(NULL);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        g_string_append_printf(keys, "%s ", kind_name(kind));
    }
    g_string_append(keys, EARLIER_WEEKS);
    const cJSON *weights = policy->weights = json_field(policy->json, "weights");
    bool valid = check_keys(weights, "weights", keys->str, error);
    for (const cJSON *item = weights ? weights->child : NULL; valid && item; item = item->next) {
        valid = read_whole(weights, item->string, 0, MOST_NUMBER, &(int){0}, error);
    }
    return valid;
}

static bool check_reason(const Policy *policy, const cJSON *item, GError **error) {
    (void)policy;
    return check_text(item, error);
}

static bool check_override(const Policy *policy, const cJSON *item, GError **error) {
    (void)policy;
    int score = NOT_SET;
    const char *reason;
    return check_keys(item, item->string, "score reason", error) &&
           read_whole(item, "score", 0, MOST_SCORE, &score, error) &&
           read_text(item, "reason", &reason, error) &&
           ((score != NOT_SET && reason) ||
            error_set(error, "it needs a \"score\" and a \"reason\""));
}

static bool check_extension(const Policy *policy, const cJSON *item, GError **error) {
    return check_text(item, error) &&
           moment_parse(item->valuestring, policy->zone, &(Moment){0}, error);
}

static bool check_owner(const Policy *policy, const cJSON *item, GError **error) {
    (void)policy;
    return cJSON_IsNull(item) || check_text(item, error);
}

static bool read_map(Policy *policy, const char *key, const cJSON **map,
                     bool (*check)(const Policy *, const cJSON *, GError **), GError **error) {
    *map = json_field(policy->json, key);
    if (!check_keys(*map, key, NULL, error)) {
        return false;
    }
    const cJSON *item;
    cJSON_ArrayForEach(item, *map) {
        if (!check(policy, item, error)) {
            g_prefix_error(error, "\"%s\" in \"%s\": ", item->string, key);
            return false;
        }
    }
    return true;
}

static bool read_lateness(Policy *policy, GError **error) {
    const cJSON *late = json_field(policy->json, "late");
    const char *zone, *deadline;
    if (!read_text(policy->json, "time_zone", &zone, error) ||
        !read_text(policy->json, "deadline", &deadline, error)) {
        return false;
    }
    if (zone && !(policy->zone = g_time_zone_new_identifier(zone))) {
        return error_set(error, "this machine knows no time zone '%s'; one is America/New_York",
                         zone);
    }
    return (!deadline || moment_parse(deadline, policy->zone, &policy->deadline, error)) &&
           read_path(policy, "times", &policy->times, error) &&
           check_keys(late, "late", "percent_a_day grace_minutes flat_percent", error) &&
           read_whole(late, "percent_a_day", 0, 100, &policy->percent_a_day, error) &&
           read_whole(late, "flat_percent", 0, 100, &policy->flat_percent, error) &&
           read_whole(late, "grace_minutes", 0, MOST_NUMBER, &policy->grace_minutes, error) &&
           read_map(policy, "extensions", &policy->extensions, check_extension, error);
}

static bool read_gradebook(Policy *policy, GError **error) {
    const cJSON *lms = json_field(policy->json, "lms");
    const char *missing;
    double points = 0;
    if (!check_keys(lms, "lms", "column points", error) ||
        !read_text(lms, "column", &policy->column, error) ||
        !read_positive(lms, "points", &points, error) ||
        !read_text(policy->json, "missing", &missing, error)) {
        return false;
    }
    policy->hundredths = (int)lround(100 * points);
    policy->missing_is_zero = g_strcmp0(missing, "zero") == 0;
    return !missing || policy->missing_is_zero || g_str_equal(missing, "blank") ||
           error_set(error, "\"missing\" must be \"blank\" or \"zero\"");
}

static bool read_list(const Policy *policy, const cJSON *object, const char *key, bool of_paths,
                      char ***words, GError **error) {
    const cJSON *list = json_field(object, key), *item;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    bool valid = !list || cJSON_IsArray(list);
    cJSON_ArrayForEach(item, list) {
        const char *text = cJSON_GetStringValue(item);
        valid = valid && text && *text;
        if (!valid) {
            break;
        }
        g_autofree char *word = of_paths ? find_path(policy, key, text, error) : g_strdup(text);
        if (!word) {
            return false;
        }
        g_strv_builder_add(builder, word);
    }
    *words = list ? g_strv_builder_end(builder) : NULL;
    return valid || error_set(error, "\"%s\" must be a list of texts", key);
}

static bool read_student_tests(Policy *policy, GError **error) {
    const cJSON *object = json_field(policy->json, "student_tests");
    PoolRules *rules = &policy->student_tests;
    *rules = USUAL_POOL_RULES;
    policy->has_student_tests = object != NULL;
    return check_keys(object, "student_tests", "most bug_points class_points goal bugs known",
                      error) &&
           read_whole(object, "most", 1, POOL_MOST_TESTS, &rules->most_tests, error) &&
           read_whole(object, "bug_points", 0, POOL_MOST_POINTS, &rules->bug_points, error) &&
           read_whole(object, "class_points", 0, POOL_MOST_POINTS, &rules->class_points, error) &&
           read_whole(object, "goal", 1, 100, &rules->goal_percent, error) &&
           read_list(policy, object, "bugs", false, &rules->bugs, error) &&
           read_list(policy, object, "known", true, &rules->known, error);
}

static bool read_rules(Policy *policy, GError **error) {
    return check_keys(
               policy->json, "policy",
               "format seed hidden_tests limits weights void deadline time_zone times late "
               "extensions overrides submissions missing lms last_borrowable_week student_tests",
               error) &&
           read_seed(policy, error) && read_hidden_tests(policy, error) &&
           read_whole(policy->json, "last_borrowable_week", 0, MOST_WEEKS,
                      &policy->last_borrowable_week, error) &&
           read_student_tests(policy, error) && read_limits(policy, error) &&
           read_weights(policy, error) && read_lateness(policy, error) &&
           read_gradebook(policy, error) &&
           read_map(policy, "void", &policy->voided, check_reason, error) &&
           read_map(policy, "overrides", &policy->overrides, check_override, error) &&
           read_map(policy, "submissions", &policy->submissions, check_owner, error);
}

Policy *policy_read(const char *path, GError **error) {
    Policy *policy = g_new(Policy, 1);
    *policy = (Policy){
        .json = path ? json_file_read(path, POLICY_FORMAT, error) : json_file_new(POLICY_FORMAT),
        .path = g_strdup(path ? path : "the policy"),
        .quota = USUAL_QUOTA,
        .last_borrowable_week = NOT_SET,
        .percent_a_day = NOT_SET,
        .flat_percent = NOT_SET,
    };
    if (policy->json && read_rules(policy, error)) {
        return policy;
    }
    if (policy->json) {
        g_prefix_error(error, "%s: ", path);
    }
    policy_free(policy);
    return NULL;
}

uint64_t policy_seed_from(const char *phrase) {
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, phrase, -1);
    hash[2 * sizeof(uint64_t)] = '\0';
    return g_ascii_strtoull(hash, NULL, 16);
}

void policy_weigh(const Policy *policy, Week *week) {
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        read_whole(policy->weights, kind_name(kind), 0, MOST_NUMBER, &week->points[kind], NULL);
    }
    read_whole(policy->weights, EARLIER_WEEKS, 0, MOST_NUMBER, &week->earlier_points, NULL);
}

void policy_free(Policy *policy) {
    cJSON_Delete(policy->json);
    g_clear_pointer(&policy->zone, g_time_zone_unref);
    g_free(policy->path);
    g_free(policy->hidden_tests);
    g_free(policy->times);
    g_strfreev(policy->student_tests.bugs);
    g_strfreev(policy->student_tests.known);
    g_free(policy);
}
