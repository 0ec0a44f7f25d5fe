// The bundle is put together in a temporary folder, so that links among the tests stay links.

#include "export/bundle.h"

#include "support/files.h"
#include "workspace/snapshot.h"

#define SETTINGS_FILE "bundle.json"

enum { BUNDLE_FORMAT = 1 };

// Gradescope has 768 MB for everything, and Autolab 100 processes.
const PlatformFacts platforms[PLATFORM_COUNT] = {
    [PLATFORM_GRADESCOPE] = {"gradescope", "Gradescope", 600, 1, .memory_mebibytes = 512},
    [PLATFORM_AUTOLAB] = {"autolab", "Autolab", 180, 2, .processes = 32},
};

static bool copy_in(const char *from, const char *folder, const char *name, GError **error) {
    g_autofree char *to = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(to);
    return files_make_folder(parent, error) && files_copy(from, to, error);
}

static bool add_course(const char *folder, const Course *course, GError **error) {
    static const char *const parts[] = {"Makefile", "grader", "starter", "solutions", "tests"};
    for (size_t index = 0; index < G_N_ELEMENTS(parts); index++) {
        g_autofree char *from = g_build_filename(course->root, parts[index], NULL);
        g_autofree char *name = g_build_filename("course", parts[index], NULL);
        if (!copy_in(from, folder, name, error)) {
            return false;
        }
    }
    g_autofree char *lessons = g_build_filename(folder, "course", "lessons", NULL);
    return files_make_folder(lessons, error); // the Makefile looks there
}

static bool add_programs(const char *folder, const Course *course, GError **error) {
    g_autofree char *uirlab = files_program();
    g_autofree char *way_up = g_build_filename(folder, "course", "build", "course", NULL);
    return copy_in(uirlab, folder, "course/build/uirlab", error) &&
           copy_in(course->reference, folder, "course/build/uirc", error) &&
           files_write(way_up, "..\n", strlen("..\n"), error);
}

static bool add_policy(const char *folder, const Policy *policy, GError **error) {
    static const char *const keys[] = {"format",  "seed", "limits",
                                       "weights", "void", "last_borrowable_week"};
    g_autoptr(cJSON) kept = cJSON_CreateObject();
    for (size_t index = 0; index < G_N_ELEMENTS(keys); index++) {
        cJSON_AddItemToObject(kept, keys[index],
                              cJSON_Duplicate(json_field(policy->json, keys[index]), true));
    }
    if (!policy->has_seed) {
        g_autofree char *secret = g_uuid_string_random();
        cJSON_AddStringToObject(kept, "seed", secret);
    }
    if (policy->hidden_tests) {
        cJSON_AddStringToObject(kept, "hidden_tests", "hidden");
    }
    g_autofree char *path = g_build_filename(folder, BUNDLE_POLICY, NULL);
    return (!policy->hidden_tests || copy_in(policy->hidden_tests, folder, "hidden", error)) &&
           json_file_write(path, kept, error);
}

static bool needs_webgpu(const Course *course, int number) {
    bool needs = false;
    for (guint index = 0; index < course->weeks->len; index++) {
        const Week *week = course->weeks->pdata[index];
        needs |= week->number <= number && week->points[KIND_WGSL] + week->points[KIND_WEBGPU] > 0;
    }
    return needs;
}

static bool add_settings(const char *folder, const Bundle *bundle, const Course *course,
                         GError **error) {
    g_autoptr(cJSON) root = json_file_new(BUNDLE_FORMAT);
    cJSON_AddStringToObject(root, "platform", platforms[bundle->platform].name);
    cJSON_AddNumberToObject(root, "week", bundle->week);
    cJSON_AddNumberToObject(root, "seconds", bundle->seconds);
    cJSON_AddBoolToObject(root, "unconfined", bundle->unconfined);
    cJSON_AddStringToObject(root, "problem", bundle->problem);
    cJSON_AddBoolToObject(root, "webgpu", needs_webgpu(course, bundle->week)); // for setup.sh
    g_autofree char *path = g_build_filename(folder, SETTINGS_FILE, NULL);
    return json_file_write(path, root, error);
}

static GBytes *archive(const char *parent, GError **error) {
    Process tar = process_run(&(ProcessSpec){
        .arguments = (const char *const[]){"tar", "cf", "bundle.tar", "--owner=0", "--group=0",
                                           "bundle", NULL},
        .limits = {.seconds = 600, .memory = 4096 * MEBIBYTE, .output = MEBIBYTE},
        .folder = parent,
    });
    g_autofree char *ending = process_describe(&tar);
    bool made = process_succeeded(&tar) || error_set(error, "tar %s. %s", ending, tar.err.bytes);
    process_free(&tar);
    g_autofree char *path = g_build_filename(parent, "bundle.tar", NULL);
    return made ? contents_read(path, error) : NULL;
}

GBytes *bundle_pack(const Bundle *bundle, const Course *course, const Policy *policy,
                    GError **error) {
    g_autofree char *parent = files_temporary_folder(error);
    if (!parent) {
        return NULL;
    }
    g_autofree char *folder = g_build_filename(parent, "bundle", NULL);
    bool filled = add_course(folder, course, error) && add_policy(folder, policy, error) &&
                  add_settings(folder, bundle, course, error) &&
                  (bundle->platform != PLATFORM_AUTOLAB || add_programs(folder, course, error));
    GBytes *packed = filled ? archive(parent, error) : NULL;
    files_remove(parent);
    return packed;
}

bool bundle_read(Bundle *bundle, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, SETTINGS_FILE, NULL);
    g_autoptr(cJSON) root = json_file_read(path, BUNDLE_FORMAT, error);
    if (!root) {
        return false;
    }
    *bundle = (Bundle){
        .week = json_count(root, "week"),
        .seconds = json_count(root, "seconds"),
        .unconfined = cJSON_IsTrue(json_field(root, "unconfined")),
        .problem = g_intern_string(json_text(root, "problem")),
    };
    while (bundle->platform < PLATFORM_COUNT &&
           !g_str_equal(platforms[bundle->platform].name, json_text(root, "platform"))) {
        bundle->platform++;
    }
    return (bundle->platform < PLATFORM_COUNT && bundle->week > 0 && bundle->seconds > 0) ||
           error_set(error, "%s needs a \"platform\", a \"week\" and \"seconds\"", path);
}
