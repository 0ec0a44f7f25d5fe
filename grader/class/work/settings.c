// Paths stay out of the hash, so the course and the results may be moved.

#include "class/work/settings.h"

#include "support/files.h"
#include "support/json_file.h"

#include <inttypes.h>

enum { SETTINGS_FORMAT = 1, HASH_DIGITS = 32 };

#define SETTINGS_FILE "settings.json"
#define RESULTS_PREFIX "results-"

static cJSON *describe_rules(const Settings *settings) {
    cJSON *root = json_file_new(SETTINGS_FORMAT);
    g_autofree char *seed = g_strdup_printf("%" PRIu64, settings->seed);
    cJSON_AddNumberToObject(root, "week", settings->week);
    cJSON_AddStringToObject(root, "seed", seed);
    cJSON_AddNumberToObject(root, "seconds", settings->limits.seconds);
    cJSON_AddNumberToObject(root, "memory_bytes", (double)settings->limits.memory);
    cJSON_AddNumberToObject(root, "output_bytes", (double)settings->limits.output);
    cJSON_AddNumberToObject(root, "build_seconds", settings->build_seconds);
    cJSON_AddNumberToObject(root, "disk_mib", settings->disk_mebibytes);
    cJSON_AddNumberToObject(root, "processes", settings->processes);
    cJSON_AddNumberToObject(root, "last_borrowable_week", settings->last_borrowable_week);
    cJSON_AddBoolToObject(root, "pool", settings->pool_tests != NULL);
    cJSON_AddBoolToObject(root, "unconfined", settings->unconfined);
    return root;
}

static void hash_bytes(GChecksum *hash, const char *bytes, size_t length) {
    guint64 prefix = length;
    g_checksum_update(hash, (const guchar *)&prefix, sizeof prefix);
    g_checksum_update(hash, (const guchar *)bytes, (gssize)length);
}

// Like the grader, this passes over hidden names and over links to folders within.
static bool hash_path(GChecksum *hash, const char *path, bool is_top, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *bytes = NULL;
        gsize length;
        if (!g_file_get_contents(path, &bytes, &length, error)) {
            return false;
        }
        hash_bytes(hash, bytes, length);
        return true;
    }
    if (!g_file_test(path, G_FILE_TEST_IS_DIR) ||
        (!is_top && g_file_test(path, G_FILE_TEST_IS_SYMLINK))) {
        return true;
    }
    g_autoptr(GPtrArray) names = files_list(path, error);
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *inner = g_build_filename(path, names->pdata[index], NULL);
        hash_bytes(hash, names->pdata[index], strlen(names->pdata[index]));
        if (!hash_path(hash, inner, false, error)) {
            return false;
        }
    }
    hash_bytes(hash, "", 0);
    return names != NULL;
}

static bool hash_version(GChecksum *hash, const char *tool, GError **error) {
    Process process = process_run(&(ProcessSpec){
        .arguments = (const char *const[]){tool, "--version", NULL},
        .limits = {.seconds = 60, .memory = 1024 * MEBIBYTE, .output = MEBIBYTE},
    });
    hash_bytes(hash, process.out.bytes, process.out.length);
    g_autofree char *ending = process_describe(&process);
    bool is_known = process.end == PROCESS_EXITED || process.end == PROCESS_NOT_STARTED;
    process_free(&process);
    return is_known || error_set(error, "`%s --version` %s", tool, ending);
}

static char *find_folder(const Settings *settings, const Course *course, GError **error) {
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(cJSON) rules = describe_rules(settings);
    char *text = cJSON_PrintUnformatted(rules);
    hash_bytes(hash, text, strlen(text));
    cJSON_free(text);
    if (!hash_version(hash, "clang", error) || !hash_version(hash, "cc", error)) {
        return NULL;
    }

    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, files_program());
    g_ptr_array_add(paths, g_strdup(course->reference));
    g_ptr_array_add(paths, g_build_filename(course->root, "starter", NULL));
    g_ptr_array_add(paths, g_build_filename(course->root, "solutions", NULL));
    g_ptr_array_add(paths,
                    g_build_filename(course->root, "grader", "workspace", "templates", NULL));
    for (guint index = 0; index < course->weeks->len; index++) {
        const Week *week = course->weeks->pdata[index];
        if (week->number <= settings->week) {
            g_ptr_array_add(paths, g_strdup(week->folder));
        }
    }
    g_ptr_array_add(paths,
                    g_strdup(settings->pool_tests ? settings->pool_tests : settings->hidden_tests));
    for (guint index = 0; index < paths->len; index++) {
        if (paths->pdata[index] && !hash_path(hash, paths->pdata[index], true, error)) {
            return NULL;
        }
    }
    return g_strdup_printf("%s/" RESULTS_PREFIX "%.*s", settings->store, HASH_DIGITS,
                           g_checksum_get_string(hash));
}

bool settings_are_current(const Settings *settings, const Course *course) {
    g_autofree char *folder = find_folder(settings, course, NULL);
    return g_strcmp0(folder, settings->folder) == 0;
}

bool settings_confirm(const Settings *settings, const Course *course, GError **error) {
    g_autofree char *folder = find_folder(settings, course, error);
    if (!folder || g_str_equal(folder, settings->folder)) {
        return folder != NULL;
    }
    files_remove(settings->folder);
    return error_set(error, "the tests or the toolkit changed during the run; run it again");
}

void settings_remove_results(const char *store) {
    g_autoptr(GPtrArray) names = files_list(store, NULL);
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *path = g_build_filename(store, names->pdata[index], NULL);
        if (g_str_has_prefix(names->pdata[index], RESULTS_PREFIX)) {
            files_remove(path);
        }
    }
}

bool settings_save(Settings *settings, const Course *course, GError **error) {
    if (!(settings->folder = find_folder(settings, course, error))) {
        return false;
    }
    g_autoptr(cJSON) root = describe_rules(settings);
    if (settings->hidden_tests) {
        cJSON_AddStringToObject(root, "hidden_tests", settings->hidden_tests);
    }
    if (settings->pool_tests) {
        cJSON_AddStringToObject(root, "pool_tests", settings->pool_tests);
    }
    cJSON_AddItemToObject(root, "secrets",
                          cJSON_CreateStringArray((const char *const *)settings->secrets,
                                                  (int)g_strv_length(settings->secrets)));
    g_autofree char *path = g_build_filename(settings->folder, SETTINGS_FILE, NULL);
    return files_make_folder(settings->folder, error) && json_file_write(path, root, error);
}

bool settings_load(Settings *settings, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, SETTINGS_FILE, NULL);
    g_autoptr(cJSON) root = json_file_read(path, SETTINGS_FORMAT, error);
    if (!root) {
        return false;
    }
    g_autoptr(GStrvBuilder) secrets = g_strv_builder_new();
    const cJSON *list = json_field(root, "secrets"), *secret;
    cJSON_ArrayForEach(secret, list) {
        g_strv_builder_add(secrets, secret->valuestring);
    }
    *settings = (Settings){
        .week = json_count(root, "week"),
        .seed = g_ascii_strtoull(json_text(root, "seed"), NULL, 10),
        .hidden_tests = g_strdup(json_string(root, "hidden_tests")),
        .pool_tests = g_strdup(json_string(root, "pool_tests")),
        .limits = {json_number(root, "seconds"), (size_t)json_number(root, "memory_bytes"),
                   (size_t)json_number(root, "output_bytes")},
        .build_seconds = json_count(root, "build_seconds"),
        .disk_mebibytes = json_count(root, "disk_mib"),
        .processes = json_count(root, "processes"),
        .last_borrowable_week = (int)json_number(root, "last_borrowable_week"),
        .unconfined = cJSON_IsTrue(json_field(root, "unconfined")),
        .secrets = g_strv_builder_end(secrets),
        .folder = files_absolute(folder),
    };
    settings->store = g_path_get_dirname(settings->folder);
    return true;
}

GradeOptions settings_options(const Settings *settings) {
    bool is_pool = settings->pool_tests != NULL;
    return (GradeOptions){.week = settings->week,
                          .jobs = 1,
                          .seed = settings->seed,
                          .limits = settings->limits,
                          .kinds_by_folder = is_pool,
                          .exhaustive = !is_pool,
                          .gives_up_on_hangs = !is_pool,
                          .times_briefly = true,
                          .hidden_tests = settings->hidden_tests,
                          .secret_tests_last = true};
}

bool settings_confine(const Settings *settings, const Course *course, Confinement **confinement,
                      GError **error) {
    *confinement = NULL;
    if (settings->unconfined) {
        return true;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, course->reference);
    g_strv_builder_addv(builder, (const char **)settings->secrets);
    g_auto(GStrv) secrets = g_strv_builder_end(builder);
    const ConfineOptions options = {.course = course->root,
                                    .secrets = (const char *const *)secrets,
                                    .disk = (size_t)settings->disk_mebibytes * MEBIBYTE,
                                    .processes = settings->processes};
    *confinement = confinement_open(&options, error);
    return *confinement != NULL;
}

char *settings_file(const Settings *settings, const char *name, const char *ending) {
    return g_strconcat(settings->folder, "/", name, ending, NULL);
}

void settings_free(Settings *settings) {
    g_free(settings->hidden_tests);
    g_free(settings->pool_tests);
    g_strfreev(settings->secrets);
    g_free(settings->store);
    g_free(settings->folder);
}
