// `uirlab next`: adds the next week to a workspace.

#include "handout/handout.h"
#include "support/files.h"
#include "workspace/advance.h"
#include "workspace/entry.h"

static int act(Workspace *workspace, const char *word, void *only_refresh, GError **error) {
    (void)word;
    int week = workspace->week + !*(gboolean *)only_refresh;
    if (!course_week(workspace->course, week, NULL)) {
        error_set(error, "week %d is the last in this copy of the course%s", workspace->week,
                  handout_is_at(workspace->course->root)
                      ? "; `uirlab update HANDOUT` brings the next"
                      : "");
        return EXIT_TROUBLE;
    }
    if (!advance_to(workspace, week, error)) {
        return EXIT_TROUBLE;
    }
    if (!*(gboolean *)only_refresh) {
        entry_print_week(workspace);
    }
    return EXIT_PASSED;
}

int command_next(char **arguments) {
    gboolean only_refresh = FALSE;
    const GOptionEntry entries[] = {
        {"refresh", 0, 0, G_OPTION_ARG_NONE, &only_refresh,
         "Add no week; only renew files that are missing or outdated", NULL},
        {0},
    };
    const Syntax syntax = {
        .operands = "[DIR]",
        .summary = "Adds the next week to a workspace. Nothing that you wrote is changed.",
        .notes = "If it is interrupted, run it again.",
        .most_operands = 1,
        .entries = entries,
    };
    return entry_run(syntax, arguments, act, &only_refresh);
}
