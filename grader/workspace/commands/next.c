// `uirlab next`: adds the next week to a workspace.

#include "support/files.h"
#include "workspace/deliver.h"
#include "workspace/entry.h"

#include <stdio.h>

static int add_next_week(Workspace *workspace, const char *word, void *context, GError **error) {
    (void)word, (void)context;
    const Week *week = course_week(workspace->course, workspace->week + 1, NULL);
    if (!week) {
        error_set(error, "week %d is the last in this copy of the course", workspace->week);
        return EXIT_TROUBLE;
    }
    workspace->week++;
    g_auto(Kit) kit = kit_new();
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

int command_next(char **arguments) {
    const Syntax syntax = {
        .operands = "[DIR]",
        .summary = "Adds the next week to a workspace. No file of yours is changed.",
        .notes = "If it is interrupted, run it again.",
        .most_operands = 1,
    };
    return entry_run(syntax, arguments, add_next_week, NULL);
}
