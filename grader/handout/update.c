// `uirlab update`: takes in a new handout. It renews the handout that this uirlab was built in, and
// then hands over to the new uirlab, which alone is sure to understand the new course.

#include "handout/handout.h"
#include "handout/make.h"
#include "support/files.h"
#include "workspace/advance.h"
#include "workspace/entry.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    const char *handout; // as typed
    char *workspace;     // its root, or NULL
    char *course;        // the folder that this uirlab belongs to
    gboolean stays;      // in its week
} Update;

static bool is_same_folder(const char *left, const char *right) {
    GStatBuf one, other;
    return g_stat(left, &one) == 0 && g_stat(right, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

// Brings the workspace up to the handout that is unpacked in `folder`.
static bool update_workspace(const Update *update, const char *folder, int week, GError **error) {
    if (!update->workspace) {
        printf("The course is at week %d. No workspace is here, so none has changed: run `uirlab "
               "next` in yours.\n",
               week);
        return true;
    }
    g_autoptr(Workspace) workspace = workspace_open(update->workspace, error);
    if (!workspace || !course_week(workspace->course, week, error)) {
        return false;
    }
    if (workspace->week > week) {
        return error_set(error, "this workspace is at week %d, and that handout is week %d's",
                         workspace->week, week);
    }
    g_autoptr(Course) source = course_open_at(folder, error);
    if (!source) {
        return false;
    }
    Course *own = workspace->course;
    workspace->course = source;
    int old_week = workspace->week;
    bool advanced = advance_to(workspace, update->stays ? old_week : week, error);
    workspace->course = own;
    if (advanced && workspace->week > old_week) {
        entry_print_week(workspace);
    }
    return advanced;
}

static bool renew_course(const Update *update, const Handout *new, GError **error) {
    g_autoptr(Handout) old = handout_read_manifest(update->course, error);
    if (!old) {
        return false;
    }
    if (new->week < old->week ||
        (new->week == old->week &&strcmp(new->exported, old->exported) < 0)) {
        return error_set(error, "%s (week %d, of %s) is older than what you have (week %d, of %s)",
                         update->handout, new->week, new->exported, old->week, old->exported);
    }
    g_autofree char *uirlab = files_beside_program("uirlab");
    if (!handout_install(new, old, update->course, error)) {
        return false;
    }
    printf("The course in %s is now week %d's handout. Building it...\n", update->course,
           new->week);
    fflush(stdout);
    if (!make_run(update->course, (const char *const[]){"all", NULL}, error)) {
        g_prefix_error(error, "your workspace has not changed. Run `make setup` and `make` in the "
                              "course's folder, and then this command again.\n");
        return false;
    }
    char *words[] = {uirlab, "update", update->course, update->workspace, NULL, NULL};
    words[update->workspace ? 4 : 3] = update->stays ? "--stay" : NULL;
    execv(uirlab, words);
    return error_set(error, "cannot run %s: %s", uirlab, g_strerror(errno));
}

// A whole course is never written to. It goes on grading with its own tests and given files.
static bool update_workspace_alone(const Update *update, const Handout *handout, GError **error) {
    if (!update->workspace) {
        return error_set(error, "this folder is not in a workspace; cd to yours, or name it");
    }
    g_autofree char *folder = files_temporary_folder(error);
    bool updated = folder && snapshot_write(handout->files, folder, error) &&
                   update_workspace(update, folder, handout->week, error);
    if (folder) {
        files_remove(folder);
    }
    if (updated) {
        printf("\nThis uirlab is not a handout's. It still grades by the course in %s.\n",
               update->course);
    }
    return updated;
}

static bool carry_out(const Update *update, const char *folder, GError **error) {
    if (folder && (!update->workspace || !g_file_test(folder, G_FILE_TEST_IS_DIR))) {
        return error_set(error, "%s is not in a workspace", folder);
    }
    if (is_same_folder(update->handout, update->course) && handout_is_at(update->course)) {
        g_autoptr(Handout) own = handout_read_manifest(update->course, error);
        return own && update_workspace(update, update->course, own->week, error);
    }
    g_autoptr(Handout) handout = handout_read(update->handout, error);
    return handout && (handout_is_at(update->course) ? renew_course : update_workspace_alone)(
                          update, handout, error);
}

static int act(char **operands, void *context, GError **error) {
    if (!operands[0]) {
        error_set(error, "name the handout, as in `uirlab update uirlab-week02.zip`");
        return EXIT_TROUBLE;
    }
    g_autofree char *workspace = workspace_find(operands[1]);
    g_autofree char *course = course_find_root();
    Update update = {operands[0], workspace, course, *(gboolean *)context};
    return carry_out(&update, operands[1], error) ? EXIT_PASSED : EXIT_TROUBLE;
}

int command_update(char **arguments) {
    gboolean stays = FALSE;
    const GOptionEntry entries[] = {
        {"stay", 0, 0, G_OPTION_ARG_NONE, &stays,
         "Take the fixes, but leave adding a week to `uirlab next`", NULL},
        {0},
    };
    const Syntax syntax = {
        .operands = "HANDOUT [DIR]",
        .summary = "Takes in a new handout, a zip or a folder. It renews your copy of the course,\n"
                   "and brings your workspace to the handout's week. Nothing you wrote is lost.",
        .notes = "If it is interrupted, run it again.",
        .most_operands = 2,
        .entries = entries,
    };
    return options_run(&syntax, arguments, act, &stays);
}
