// What every command's line has in common: GLib's parser, --help, --version and error messages.

#ifndef COMMANDS_OPTIONS_H
#define COMMANDS_OPTIONS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { OPTIONS_MOST_JOBS = 1024 };

typedef struct {
    const char *operands; // for the usage line: "[DIR] --week N"
    const char *summary;  // shown before the options
    const char *notes;    // shown after them; may be NULL
    int most_operands;
    // NULL, or ends with an empty entry. Take values as G_OPTION_ARG_FILENAME: it keeps the bytes.
    const GOptionEntry *entries;
} Syntax;

// Parses a command's arguments, and returns those that are not options, or NULL with an error.
// After --help or --version it exits. Free the list with g_strfreev.
char **options_parse(const Syntax *syntax, char **arguments, GError **error);

// Returns the exit status, unless it sets `error`.
typedef int OptionsAction(char **operands, void *context, GError **error);

// The whole of a command: parses, acts, frees the options' values, and prints any error.
int options_run(const Syntax *syntax, char **arguments, OptionsAction *action, void *context);

// Reads the value of `option` as a whole number within bounds. If `text` is NULL, because the
// option was not given, `number` stays as it is.
bool options_number(const char *option, const char *text, uint64_t least, uint64_t most,
                    uint64_t *number, GError **error);

// Checks that the file which `option` names can be written: better to learn that before a long run
// than after it. `path` is NULL if the option was not given.
bool options_writable(const char *option, const char *path, GError **error);

void options_print_version(void);

// Prints "uirlab: ..." on stderr and returns EXIT_TROUBLE.
int options_complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
