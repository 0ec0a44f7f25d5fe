// `uirlab export`: picks the format.

#include "commands/commands.h"
#include "commands/options.h"
#include "export/export.h"

#include <stdio.h>

static const struct {
    const char *name;
    const char *summary;
    int (*run)(char **arguments);
} formats[] = {
    {"handout", "what students get: the course so far, with no solution to read", export_handout},
    {"gradescope", "an autograder to upload to Gradescope", export_gradescope},
    {"autolab", "an autograder to upload to Autolab", export_autolab},
    {"results", "one submission's score for a platform; its autograder runs this", export_results},
    {"similarity", "submissions, laid out for JPlag or Dolos", export_similarity},
};

static void print_help(FILE *stream) {
    fputs("Usage: uirlab export FORMAT [OPTION...]\n\nFormats:\n", stream);
    for (size_t index = 0; index < G_N_ELEMENTS(formats); index++) {
        fprintf(stream, "  %-11s %s\n", formats[index].name, formats[index].summary);
    }
    fputs("\n`uirlab export FORMAT --help` lists a format's options.\n", stream);
}

int command_export(char **arguments) {
    const char *name = arguments[1];
    if (!name || g_str_equal(name, "--help") || g_str_equal(name, "-h")) {
        print_help(name ? stdout : stderr);
        return name ? EXIT_PASSED : EXIT_TROUBLE;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(formats); index++) {
        if (g_str_equal(name, formats[index].name)) {
            g_auto(GStrv) own = g_strdupv(arguments + 1);
            g_free(own[0]);
            own[0] = g_strconcat("export ", name, NULL);
            return formats[index].run(own);
        }
    }
    return options_complain("there is no format '%s'; see `uirlab export --help`", name);
}
