// `uirlab new`: makes a workspace.

#include "support/files.h"
#include "workspace/deliver.h"
#include "workspace/entry.h"

#include <stdio.h>

typedef struct {
    char *week, *language;
} Typed;

static bool has_top_level_name(Snapshot *files, const char *name) {
    FOR_EACH_FILE(file, files) {
        const char *path = file_path(file);
        if (strcspn(path, "/") == strlen(name) && g_str_has_prefix(path, name)) {
            return true;
        }
    }
    return false;
}

// The folder may be a fresh clone with a README and a licence, or what an interrupted `new` left.
static bool check_place(const char *root, const Kit *kit, GError **error) {
    g_autofree char *outer = workspace_find(root);
    if (outer) {
        return error_set(error, "%s is already a workspace; choose a folder outside it", outer);
    }
    if (!g_file_test(root, G_FILE_TEST_EXISTS)) {
        return true;
    }
    g_autoptr(GPtrArray) names = files_list(root, error);
    for (guint index = 0; names && index < names->len; index++) {
        const char *name = names->pdata[index];
        if (!has_top_level_name(kit->given, name) && !has_top_level_name(kit->starting, name) &&
            !g_str_has_prefix(name, "LICENSE") && !g_str_has_suffix(name, ".course")) {
            return error_set(error, "%s is not empty (it has %s); choose a new folder", root, name);
        }
    }
    return names != NULL;
}

static bool choose_start(Workspace *workspace, const Typed *typed, GError **error) {
    uint64_t week = 1;
    if ((typed->language && !(workspace->language = language_named(typed->language, error))) ||
        !options_number("--week", typed->week, 1, workspace->course->weeks->len, &week, error)) {
        return false;
    }
    if (week > 1 && !workspace->language->layered) {
        return error_set(error,
                         "the reference is in C, so it cannot supply earlier weeks to %s; start at "
                         "week 1, copy in any code that you have, and use `uirlab next`",
                         workspace->language->title);
    }
    workspace->week = (int)week;
    for (int number = 1; number <= workspace->week; number++) {
        workspace->borrowed[number] = number < workspace->week;
        if (!course_week(workspace->course, number, error)) {
            return false;
        }
    }
    return true;
}

static int make_workspace(char **operands, void *context, GError **error) {
    const Typed *typed = context;
    if (!operands[0] || !*operands[0]) {
        error_set(error, "name a folder to make, as in `uirlab new my-compiler`");
        return EXIT_TROUBLE;
    }
    g_autoptr(Workspace) workspace = workspace_new(operands[0], error);
    g_auto(Kit) kit = kit_new();
    if (!workspace || !choose_start(workspace, typed, error) ||
        !kit_add_all(&kit, workspace, error) || !check_place(workspace->root, &kit, error) ||
        !deliver(workspace, &kit, error)) {
        return EXIT_TROUBLE;
    }
    g_autofree char *shown = workspace_shown_path(workspace, "");
    printf("Made a workspace for %s in %s. Its README.md lists the commands.\n",
           workspace->language->title, shown);
    if (workspace->week > 1) {
        printf("The weeks before week %d are borrowed from the reference, and earn no points.\n"
               "To write one yourself: uirlab borrow --undo WEEK\n",
               workspace->week);
    }
    entry_print_week(workspace);
    return EXIT_PASSED;
}

int command_new_workspace(char **arguments) {
    Typed typed = {0};
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"week", 'w', 0, text, &typed.week, "Start at week N, with earlier weeks borrowed", "N"},
        {"lang", 0, 0, text, &typed.language, "Write in this language (default: c)",
         "c|python|ocaml"},
        {0},
    };
    const Syntax syntax = {
        .operands = "DIR",
        .summary = "Makes a project in DIR that builds with `make` into ./compile.",
        .most_operands = 1,
        .entries = entries,
    };
    return options_run(&syntax, arguments, make_workspace, &typed);
}
