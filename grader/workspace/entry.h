// What the commands that work in a workspace share: their way in, and their way out.

#ifndef WORKSPACE_ENTRY_H
#define WORKSPACE_ENTRY_H

#include "commands/commands.h"
#include "commands/options.h"
#include "workspace/workspace.h"

// Returns the exit status, unless it sets `error`. `word` is the operand that is not DIR, or NULL.
typedef int EntryAction(Workspace *workspace, const char *word, void *context, GError **error);

// As options_run, for `[WORD] [DIR]`, with the workspace open. WORD is a number, and is taken only
// if the syntax allows two operands.
int entry_run(Syntax syntax, char **arguments, EntryAction *action, void *context);

// Prints where a week's lessons are, and how to begin.
void entry_print_week(const Workspace *workspace);

#endif
