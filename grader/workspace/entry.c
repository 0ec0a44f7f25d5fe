// Opens the workspace for a command.

#include "workspace/entry.h"

#include "support/files.h"
#include "support/text.h"

#include <stdio.h>

typedef struct {
    bool takes_word;
    EntryAction *action;
    void *context;
} Entry;

static int open_and_act(char **operands, void *context, GError **error) {
    const Entry *entry = context;
    const char *word = NULL;
    if (entry->takes_word && operands[0] &&
        (operands[1] || g_regex_match_simple("^[0-9][0-9.]*$", operands[0], 0, 0))) {
        word = *operands++;
    }
    g_autoptr(Workspace) workspace = workspace_open(operands[0], error);
    return workspace ? entry->action(workspace, word, entry->context, error) : EXIT_TROUBLE;
}

int entry_run(Syntax syntax, char **arguments, EntryAction *action, void *context) {
    Entry entry = {syntax.most_operands == 2, action, context};
    return options_run(&syntax, arguments, open_and_act, &entry);
}

void entry_print_week(const Workspace *workspace) {
    const Week *week = workspace_week(workspace, workspace->week);
    g_autofree char *lessons =
        g_build_filename(workspace->course->root, "lessons", week->name, "README.md", NULL);
    g_autofree char *shown = text_safe_line(lessons);
    printf("\nWeek %d: %s. Read %s, and then:\n\n", week->number, week->title, shown);
    g_autofree char *on_path = g_find_program_in_path("uirlab");
    if (!on_path) {
        g_autofree char *programs = files_beside_program(".");
        g_autofree char *quoted = text_shell_word(programs);
        printf("    export PATH=%s:\"$PATH\"\n", quoted);
    }
    g_autofree char *root = files_for_display(workspace->root);
    if (!g_str_equal(root, ".")) {
        g_autofree char *quoted = text_shell_word(root);
        printf("    cd %s\n", quoted);
    }
    puts("    uirlab watch");
}
