// `uirlab borrow`: builds with the reference's files for a week, or goes back to the student's.

#include "support/files.h"
#include "workspace/deliver.h"
#include "workspace/entry.h"

#include <glib/gstdio.h>
#include <stdio.h>

static bool borrow(Workspace *workspace, int week, GError **error) {
    g_auto(Kit) kit = kit_new();
    workspace->borrowed[week] = true;
    if (!kit_add_reference(&kit, workspace, week, error) || !deliver(workspace, &kit, error)) {
        return false;
    }
    printf("Week %d is borrowed: `make` and `uirlab` now build with the reference's files for it.\n"
           "Your own files are as they were. The week earns no points until:\n\n"
           "    uirlab borrow --undo %d\n",
           week, week);
    return true;
}

// A copy that the student has changed is their work, and stays.
static void remove_copies(const Workspace *workspace, int week) {
    g_auto(Kit) kit = kit_new();
    kit_add_reference(&kit, workspace, week, NULL);
    FOR_EACH_FILE(file, kit.given) {
        g_autofree char *path = workspace_path(workspace, file_path(file));
        g_autofree char *folder = g_path_get_dirname(path);
        if (deliver_given_state(workspace, file) != GIVEN_EDITED) {
            g_unlink(path);
            g_rmdir(folder);
        } else {
            printf("You changed %s, so it is kept, though no longer built.\n", file_path(file));
        }
    }
}

static bool give_back(Workspace *workspace, int week, GError **error) {
    bool was_borrowed = workspace->borrowed[week];
    g_auto(Kit) nothing = kit_new();
    workspace->borrowed[week] = false;
    if (!deliver(workspace, &nothing, error)) {
        return false;
    }
    remove_copies(workspace, week);
    printf(was_borrowed ? "Week %d is built from your own files again, and earns points.\n"
                        : "Week %d was not borrowed.\n",
           week);
    return true;
}

static bool change(Workspace *workspace, const char *word, bool undo, GError **error) {
    if (!workspace->language->layered) {
        return error_set(error,
                         "the reference is in C, so a compiler in %s cannot borrow from it; "
                         "`uirlab hint` helps, and `uirc show` prints the reference's stages",
                         workspace->language->title);
    }
    if (!word && !undo) {
        return error_set(error, "say which week, as in `uirlab borrow 1`");
    }
    uint64_t chosen = 0;
    if (!options_number("in this workspace, borrow", word, 1, workspace->week, &chosen, error)) {
        return false;
    }
    if (word) {
        return (undo ? give_back : borrow)(workspace, (int)chosen, error);
    }
    for (int week = 1; week <= workspace->week; week++) {
        if (workspace->borrowed[week] && !give_back(workspace, week, error)) {
            return false;
        }
    }
    puts("Nothing is borrowed.");
    return true;
}

static int act(Workspace *workspace, const char *word, void *undo, GError **error) {
    return change(workspace, word, *(gboolean *)undo, error) ? EXIT_PASSED : EXIT_TROUBLE;
}

int command_borrow(char **arguments) {
    gboolean undo = FALSE;
    const GOptionEntry entries[] = {
        {"undo", 0, 0, G_OPTION_ARG_NONE, &undo, "Go back to your own files (default: all weeks)",
         NULL},
        {0},
    };
    const Syntax syntax = {
        .operands = "WEEK [DIR] | --undo [WEEK] [DIR]",
        .summary = "Builds with the reference's files for one week in place of yours, to get\n"
                   "unstuck or to find which week holds a bug. That week earns no points.",
        .most_operands = 2,
        .entries = entries,
    };
    return entry_run(syntax, arguments, act, &undo);
}
