// `uirlab next`: adds the next week to a workspace.

#include "support/files.h"
#include "workspace/deliver.h"
#include "workspace/entry.h"

#include <stdio.h>

// Files that became the student's are not offered again: they may have been renamed on purpose.
static bool add_given_so_far(Kit *kit, const Workspace *workspace, GError **error) {
    bool added = kit_add_all(kit, workspace, error);
    g_tree_remove_all(kit->starting);
    return added;
}

static int refresh(Workspace *workspace, GError **error) {
    g_auto(Kit) kit = kit_new();
    if (!add_given_so_far(&kit, workspace, error) || !deliver(workspace, &kit, error)) {
        return EXIT_TROUBLE;
    }
    puts("Every given file that you have not edited is now as the course has it.");
    return EXIT_PASSED;
}

static int add_next_week(Workspace *workspace, GError **error) {
    const Week *week = course_week(workspace->course, workspace->week + 1, NULL);
    if (!week) {
        error_set(error, "week %d is the last in this copy of the course", workspace->week);
        return EXIT_TROUBLE;
    }
    g_auto(Kit) kit = kit_new();
    if (!add_given_so_far(&kit, workspace, error)) {
        return EXIT_TROUBLE;
    }
    workspace->week++;
    if (!kit_add_week(&kit, workspace, week->number, error) || !deliver(workspace, &kit, error)) {
        return EXIT_TROUBLE;
    }
    if (workspace->language->layered) {
        puts("None of your files has changed. These have the new exercises:");
        FOR_EACH_FILE(file, kit.starting) {
            printf("  %s\n", file_path(file));
        }
    } else {
        puts("No file has changed: the lab sheet says what to add to your compiler.");
    }
    printf("`uirlab grade --week %d` still grades the week before.\n", week->number - 1);
    entry_print_week(workspace);
    return EXIT_PASSED;
}

static int act(Workspace *workspace, const char *word, void *only_refresh, GError **error) {
    (void)word;
    return *(gboolean *)only_refresh ? refresh(workspace, error) : add_next_week(workspace, error);
}

int command_next(char **arguments) {
    gboolean only_refresh = FALSE;
    const GOptionEntry entries[] = {
        {"refresh", 0, 0, G_OPTION_ARG_NONE, &only_refresh,
         "Add no week; only restore missing and outdated given files", NULL},
        {0},
    };
    const Syntax syntax = {
        .operands = "[DIR]",
        .summary = "Adds the next week to a workspace. No file of yours is changed.",
        .notes = "If it is interrupted, run it again.",
        .most_operands = 1,
        .entries = entries,
    };
    return entry_run(syntax, arguments, act, &only_refresh);
}
