// A thin layer over GLib's option parser.

#include "commands/options.h"

#include "commands/commands.h"
#include "support/files.h"
#include "support/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const GOptionEntry *find_valued_option(const GOptionEntry *entry, const char *word) {
    for (; word[0] == '-' && word[1] && entry->long_name; entry++) {
        bool named =
            word[1] == '-' ? g_str_equal(word + 2, entry->long_name) : word[1] == entry->short_name;
        if (named && entry->arg != G_OPTION_ARG_NONE) {
            return entry;
        }
    }
    return NULL;
}

// GLib refuses -j3, so this writes it as -j 3.
static char **separate_values(const GOptionEntry *entries, char **arguments) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    bool is_value = false, options_ended = false;
    for (; *arguments; arguments++) {
        const char *word = *arguments;
        bool takes_value = !is_value && !options_ended && find_valued_option(entries, word);
        options_ended |= !is_value && g_str_equal(word, "--");
        bool attached = takes_value && word[1] != '-' && word[2];
        if (attached) {
            g_strv_builder_add(words, (char[]){'-', word[1], '\0'});
        }
        g_strv_builder_add(words, attached ? word + 2 : word);
        is_value = takes_value && !attached;
    }
    return g_strv_builder_end(words);
}

// GLib's help has an ellipsis, which it would print as a question mark in the C locale.
static void print_help(const char *help) {
    g_autoptr(GString) text = g_string_new(help);
    g_string_replace(text, "\xe2\x80\xa6", "...", 0);
    fputs(text->str, stdout);
}

static const GOptionEntry *entries_of(const Syntax *syntax) {
    static const GOptionEntry none[] = {{0}};
    return syntax->entries ? syntax->entries : none;
}

char **options_parse(const Syntax *syntax, char **arguments, GError **error) {
    gboolean version = FALSE;
    g_auto(GStrv) operands = NULL;
    const GOptionEntry shared[] = {
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Show the version", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, syntax->operands},
        {0},
    };
    g_autofree char *name = g_strconcat("uirlab ", arguments[0], NULL);
    g_set_prgname(name);
    g_set_print_handler(print_help);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, syntax->summary);
    g_option_context_set_description(context, syntax->notes);
    g_option_context_add_main_entries(context, entries_of(syntax), NULL);
    g_option_context_add_main_entries(context, shared, NULL);

    g_auto(GStrv) words = separate_values(entries_of(syntax), arguments);
    g_autoptr(GError) refusal = NULL;
    if (!g_option_context_parse_strv(context, &words, &refusal)) {
        error_set(error, "%s; see `%s --help`", refusal->message, name);
        return NULL;
    }
    if (version) {
        options_print_version();
        exit(EXIT_PASSED);
    }
    if (operands && (int)g_strv_length(operands) > syntax->most_operands) {
        error_set(error, "unexpected argument '%s'; see `%s --help`",
                  operands[syntax->most_operands], name);
        return NULL;
    }
    return operands ? g_steal_pointer(&operands) : g_new0(char *, 1);
}

int options_run(const Syntax *syntax, char **arguments, OptionsAction *action, void *context) {
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = options_parse(syntax, arguments, &error);
    int status = operands ? action(operands, context, &error) : EXIT_TROUBLE;
    for (const GOptionEntry *entry = entries_of(syntax); entry->long_name; entry++) {
        if (entry->arg == G_OPTION_ARG_FILENAME) {
            g_clear_pointer((char **)entry->arg_data, g_free);
        }
    }
    return error ? options_complain("%s", error->message) : status;
}

bool options_number(const char *option, const char *text, uint64_t least, uint64_t most,
                    uint64_t *number, GError **error) {
    guint64 value = *number;
    if (text && !g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL)) {
        return error_set(error, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                         option, least, most, text);
    }
    *number = value;
    return true;
}

void options_print_version(void) {
    puts("uirlab " VERSION);
}

bool options_writable(const char *option, const char *path, GError **error) {
    if (!path) {
        return true;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return error_set(error, "%s takes a file, and %s is a folder", option, path);
    }
    return access(path, W_OK) == 0 || access(folder, W_OK) == 0 ||
           error_set(error, "cannot write %s: its folder is missing or read-only", path);
}

int options_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = text_safe(message, strlen(message));
    fprintf(stderr, "uirlab: %s\n", safe);
    return EXIT_TROUBLE;
}
