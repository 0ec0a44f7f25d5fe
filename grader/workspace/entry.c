// Opens the workspace for a command.

#include "workspace/entry.h"

#include "support/files.h"
#include "support/text.h"

#include <stdio.h>

static int open_and_act(const Syntax *syntax, char **operands, EntryAction *action, void *context,
                        GError **error) {
    const char *word = NULL;
    if (syntax->most_operands == 2 && operands[0] &&
        (operands[1] || g_regex_match_simple("^[0-9][0-9.]*$", operands[0], 0, 0))) {
        word = *operands++;
    }
    g_autoptr(Workspace) workspace = workspace_open(operands[0], error);
    return workspace ? action(workspace, word, context, error) : EXIT_TROUBLE;
}

int entry_run(Syntax syntax, char **arguments, EntryAction *action, void *context) {
    const GOptionEntry none[] = {{0}};
    syntax.entries = syntax.entries ? syntax.entries : none;
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = options_parse(&syntax, arguments, &error);
    int status = operands ? open_and_act(&syntax, operands, action, context, &error) : EXIT_TROUBLE;
    return error ? options_complain("%s", error->message) : status;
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
