// Finds a workspace, and reads and writes its state.

#include "workspace/workspace.h"

#include "support/files.h"
#include "support/json_file.h"
#include "support/text.h"

#include <sys/stat.h>
#include <unistd.h>

enum { STATE_FORMAT = 1 };

static const Language languages[] = {
    {"c", "C", true},
    {"python", "Python", false},
    {"ocaml", "OCaml", false},
};

const Language *language_named(const char *name, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(languages); index++) {
        if (g_ascii_strcasecmp(name, languages[index].name) == 0) {
            return &languages[index];
        }
        g_string_append_printf(names, "%s%s", index ? ", " : "", languages[index].name);
    }
    error_set(error, "there is no starter for '%s'; the languages are %s", name, names->str);
    return NULL;
}

static bool holds(const char *folder, const char *name, struct stat *status) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return stat(path, status) == 0;
}

char *workspace_find(const char *folder) {
    g_autofree char *place = files_absolute(folder ? folder : ".");
    for (int climbed = 0;; climbed++) {
        struct stat status;
        if (holds(place, WORKSPACE_STATE, &status)) {
            // Someone else's, in a shared folder above, must not choose what we build and run.
            return climbed == 0 || status.st_uid == geteuid() ? g_steal_pointer(&place) : NULL;
        }
        bool is_other_project =
            holds(place, "Makefile", &status) || holds(place, "compile", &status);
        if (is_other_project || g_str_equal(place, "/")) {
            return NULL;
        }
        char *parent = g_path_get_dirname(place);
        g_free(place);
        place = parent;
    }
}

Workspace *workspace_new(const char *root, GError **error) {
    Course *course = course_open(error);
    if (!course) {
        return NULL;
    }
    Workspace *workspace = g_new(Workspace, 1);
    *workspace = (Workspace){.course = course,
                             .root = files_absolute(root),
                             .language = &languages[0],
                             .week = 1,
                             .given = cJSON_CreateObject(),
                             .starting = cJSON_CreateObject()};
    return workspace;
}

static void read_hashes(const cJSON *recorded, cJSON **hashes) {
    if (cJSON_IsObject(recorded)) {
        cJSON_Delete(*hashes);
        *hashes = cJSON_Duplicate(recorded, true);
    }
}

static bool read_state(Workspace *workspace, const cJSON *state, GError **error) {
    const char *language = json_string(state, "language");
    const cJSON *borrowed = json_field(state, "borrowed"), *item;
    workspace->week = json_count(state, "week");
    if (!language || workspace->week < 1 || !cJSON_IsArray(borrowed)) {
        return error_set(error, "it needs a \"language\", a \"week\" and a list \"borrowed\"");
    }
    if (!(workspace->language = language_named(language, error))) {
        return false;
    }
    for (int number = 1; number <= workspace->week; number++) {
        if (!course_week(workspace->course, number, error)) {
            return false;
        }
    }
    cJSON_ArrayForEach(item, borrowed) {
        if (item->valueint < 1 || item->valueint > workspace->week) {
            return error_set(error, "\"borrowed\" takes weeks from 1 to %d", workspace->week);
        }
        workspace->borrowed[item->valueint] = true;
    }
    read_hashes(json_field(state, "given"), &workspace->given);
    read_hashes(json_field(state, "starting"), &workspace->starting);
    return true;
}

Workspace *workspace_open(const char *folder, GError **error) {
    if (folder && !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        error_set(error, "%s is not a folder", folder);
        return NULL;
    }
    g_autofree char *root = workspace_find(folder);
    if (!root) {
        error_set(error, "%s is not in a workspace; cd to yours, or make one with `uirlab new DIR`",
                  folder ? folder : "this folder");
        return NULL;
    }
    g_autofree char *path = g_build_filename(root, WORKSPACE_STATE, NULL);
    g_autoptr(cJSON) state = json_file_read(path, STATE_FORMAT, error);
    Workspace *workspace = state ? workspace_new(root, error) : NULL;
    if (workspace && !read_state(workspace, state, error)) {
        g_prefix_error(error, "%s: ", path);
        workspace_free(workspace);
        return NULL;
    }
    return workspace;
}

bool workspace_save(const Workspace *workspace, GError **error) {
    g_autoptr(cJSON) state = json_file_new(STATE_FORMAT);
    cJSON_AddStringToObject(state, "language", workspace->language->name);
    cJSON_AddNumberToObject(state, "week", workspace->week);
    cJSON *borrowed = cJSON_AddArrayToObject(state, "borrowed");
    for (int number = 1; number <= workspace->week; number++) {
        if (workspace->borrowed[number]) {
            cJSON_AddItemToArray(borrowed, cJSON_CreateNumber(number));
        }
    }
    cJSON_AddItemReferenceToObject(state, "given", workspace->given);
    cJSON_AddItemReferenceToObject(state, "starting", workspace->starting);
    g_autofree char *path = workspace_path(workspace, WORKSPACE_STATE);
    return json_file_write(path, state, error);
}

const Week *workspace_week(const Workspace *workspace, int number) {
    return course_week(workspace->course, number, NULL);
}

char *workspace_path(const Workspace *workspace, const char *relative) {
    return g_build_filename(workspace->root, relative, NULL);
}

char *workspace_shown_path(const Workspace *workspace, const char *relative) {
    g_autofree char *path = workspace_path(workspace, relative);
    g_autofree char *shown = files_for_display(path);
    return text_safe_line(shown);
}

void workspace_free(Workspace *workspace) {
    course_free(workspace->course);
    cJSON_Delete(workspace->given);
    cJSON_Delete(workspace->starting);
    g_free(workspace->root);
    g_free(workspace);
}
