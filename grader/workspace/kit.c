// Gathers a workspace's files from the course's folders. A new week needs no edit here.

#include "workspace/kit.h"

#include "support/files.h"

Kit kit_new(void) {
    return (Kit){snapshot_new(), snapshot_new()};
}

void kit_free(Kit *kit) {
    g_tree_unref(kit->given);
    g_tree_unref(kit->starting);
}

// Every week of the course is listed, so that `next` has no need to touch this file.
static void add_editor_flags(Kit *kit, const Course *course) {
    g_autoptr(GString) flags =
        g_string_new("-xc\n-std=c11\n-D_XOPEN_SOURCE=700\n-Wall\n-Wextra\n-DVERSION=\"" VERSION
                     "\"\n-DLAYERS=week01_install\n-DEXERCISES=test_1_01\n-iquote.\n");
    for (guint index = 0; index < course->weeks->len; index++) {
        const Week *week = course->weeks->pdata[index];
        g_string_append_printf(flags, "-iquote%s\n-iquoteexercises/%s\n", week->name, week->name);
    }
    g_auto(GStrv) libraries = course_library_flags(course, MOST_WEEKS, "--cflags", NULL);
    for (char **flag = libraries; flag && *flag; flag++) {
        g_string_append_printf(flags, "%s\n", *flag);
    }
    snapshot_put_text(kit->starting, "compile_flags.txt", flags->str);
}

static bool add_templates(Kit *kit, const Workspace *workspace, const char *name, GError **error) {
    const Language *language = workspace->language;
    g_autofree char *folder =
        g_build_filename(workspace->course->root, "grader", "workspace", "templates", name, NULL);
    g_autoptr(Snapshot) templates = snapshot_take(folder, TAKE_TEXT, error);
    if (!templates) {
        return false;
    }
    FOR_EACH_FILE(file, templates) {
        const char *path = file_path(file);
        bool is_given = language->layered && g_str_equal(path, "Makefile");
        // Under its real name, the template would rule the course's own repository.
        snapshot_put(is_given ? kit->given : kit->starting,
                     g_str_equal(path, "gitignore") ? ".gitignore" : path, file_contents(file));
    }
    return true;
}

static bool add_project(Kit *kit, const Workspace *workspace, GError **error) {
    if (workspace->language->layered) {
        add_editor_flags(kit, workspace->course);
    }
    return add_templates(kit, workspace, "common", error) &&
           add_templates(kit, workspace, workspace->language->name, error);
}

static bool has_exercises(GBytes *contents) {
    const char *text = g_bytes_get_data(contents, NULL);
    return strstr(text, "\n// Exercise ") || strstr(text, "\n// Stretch ");
}

// Adds the code in `folder` under `prefix`. Files that have exercises go to `with_exercises`.
static bool add_folder(Snapshot *plain, Snapshot *with_exercises, const char *folder,
                       const char *prefix, GError **error) {
    g_autoptr(Snapshot) code = snapshot_take(folder, TAKE_CODE, error);
    if (!code) {
        return false;
    }
    FOR_EACH_FILE(file, code) {
        g_autofree char *path = g_build_filename(prefix, file_path(file), NULL);
        GBytes *contents = file_contents(file);
        snapshot_put(has_exercises(contents) ? with_exercises : plain, path, contents);
    }
    return true;
}

bool kit_add_reference(Kit *kit, const Workspace *workspace, int week, GError **error) {
    const char *name = workspace_week(workspace, week)->name;
    g_autofree char *folder = g_build_filename(workspace->course->root, "solutions", name, NULL);
    g_autofree char *prefix = g_build_filename(".uirlab", "borrowed", name, NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        return error_set(error,
                         "week %d cannot be borrowed: its solution has not been released in this "
                         "copy of the course",
                         week);
    }
    return add_folder(kit->given, kit->given, folder, prefix, error);
}

bool kit_add_week(Kit *kit, const Workspace *workspace, int week, GError **error) {
    if (!workspace->language->layered) {
        return true;
    }
    const Week *data = workspace_week(workspace, week);
    const char *name = data->name;
    g_autofree char *starter = g_build_filename(workspace->course->root, "starter", name, NULL);
    g_autofree char *tests = g_build_filename(data->folder, "exercises", NULL);
    g_autofree char *prefix = g_build_filename("exercises", name, NULL);
    return add_folder(kit->given, kit->starting, starter, name, error) &&
           add_folder(kit->given, kit->given, tests, prefix, error) &&
           (!workspace->borrowed[week] || kit_add_reference(kit, workspace, week, error));
}

bool kit_add_all(Kit *kit, const Workspace *workspace, GError **error) {
    bool added = add_project(kit, workspace, error);
    for (int week = 1; added && week <= workspace->week; week++) {
        added = kit_add_week(kit, workspace, week, error);
    }
    return added;
}

Snapshot *kit_settings(const Workspace *workspace) {
    Snapshot *settings = snapshot_new();
    if (!workspace->language->layered) {
        g_autofree char *week = g_strdup_printf("%d\n", workspace->week);
        snapshot_put_text(settings, ".uirlab/week", week);
        return settings;
    }
    g_autoptr(GString) text =
        g_string_new("# Written by uirlab, from workspace.json.\nVERSION := " VERSION
                     "\nWEEKS :=\nBORROWED :=\nLIBRARIES :=\n");
    for (int week = 1; week <= workspace->week; week++) {
        const char *name = workspace_week(workspace, week)->name;
        g_string_append_printf(text, "WEEKS += %s\n", name);
        const char *libraries = workspace_week(workspace, week)->libraries;
        if (*libraries) {
            g_string_append_printf(text, "LIBRARIES += %s\n", libraries);
        }
        if (workspace->borrowed[week]) {
            g_string_append_printf(text, "BORROWED += %s\n", name);
        }
    }
    snapshot_put_text(settings, ".uirlab/settings.mk", text->str);
    return settings;
}
