// `uirlab demo`: turns the command line into a Show.

#include "commands/commands.h"
#include "commands/options.h"
#include "demo/show.h"
#include "support/files.h"
#include "support/text.h"

#include <stdio.h>

enum { MOST_INTERPRETED_SIDE = 32 }; // of a long demo

static const Demo *const demos[] = {&demo_squares, &demo_life, &demo_vortex};

// The command line, as typed.
typedef struct {
    char **operands, **targets;
    char *compiler, *week, *size, *svg;
    gboolean reference;
} Typed;

static bool parse(char **arguments, Typed *typed, GError **error) {
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"compiler", 0, 0, text, &typed->compiler, "Use this program; build nothing", "PATH"},
        {"reference", 0, 0, G_OPTION_ARG_NONE, &typed->reference, "Use the reference compiler",
         NULL},
        {"week", 'w', 0, text, &typed->week, "Compile as in week N, from 6 on", "N"},
        {"target", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &typed->targets,
         "Run only on interpreter, c, cuda or wgsl; may be repeated", "NAME"},
        {"size", 0, 0, text, &typed->size, "Use a grid of N by N cells", "N"},
        {"svg", 0, 0, text, &typed->svg, "Draw the result in this file", "FILE"},
        {0},
    };
    const Syntax syntax = {
        .operands = "squares|life|vortex [DIR]",
        .summary =
            "Runs a program on every target, with kernels from the compiler in DIR, and\n"
            "checks each result. With no DIR it uses the workspace that you are in, or else\n"
            "the reference.",
        .notes = "Exit status: 0 all are right, 1 the compiler or its kernels failed, 2 a usage\n"
                 "error or our own fault, 3 none failed but a target could not be run.",
        .most_operands = 2,
        .entries = entries,
    };
    typed->operands = options_parse(&syntax, arguments, error);
    return typed->operands != NULL;
}

static void typed_free(Typed *typed) {
    g_free(typed->compiler);
    g_free(typed->week);
    g_free(typed->size);
    g_free(typed->svg);
    g_strfreev(typed->operands);
    g_strfreev(typed->targets);
}

static bool read_demo(const Typed *typed, Show *show, GError **error) {
    for (size_t index = 0; index < G_N_ELEMENTS(demos); index++) {
        if (g_strcmp0(typed->operands[0], demos[index]->name) == 0) {
            show->demo = demos[index];
        }
    }
    const Demo *demo = show->demo;
    if (!demo) {
        error_set(error, "name a demo: squares, life or vortex");
        return false;
    }
    if ((typed->size && !demo->usual_side) || (typed->svg && !demo->draw)) {
        return error_set(error, "%s takes no %s", demo->name, typed->svg ? "--svg" : "--size");
    }
    uint64_t side = demo->usual_side;
    bool valid =
        options_number("--size", typed->size, demo->least_side, demo->most_side, &side, error) &&
        options_writable("--svg", typed->svg, error);
    show->extent = (Extent){side, demo->steps(side)};
    show->svg = typed->svg;
    return valid;
}

static bool read_targets(const Typed *typed, Show *show, GError **error) {
    for (On target = 0; target < ON_COUNT; target++) {
        show->targets[target] =
            !typed->targets && !(target == ON_INTERPRETER && show->demo->is_long);
    }
    for (char **name = typed->targets; name && *name; name++) {
        On target = 0;
        while (target < ON_COUNT && !g_str_equal(*name, run_target_name(target))) {
            target++;
        }
        if (target == ON_COUNT) {
            g_autofree char *safe = text_safe_line(*name);
            return error_set(error, "--target takes interpreter, c, cuda or wgsl, not '%s'", safe);
        }
        show->targets[target] = true;
    }
    if (show->targets[ON_INTERPRETER] && show->demo->is_long &&
        show->extent.side > MOST_INTERPRETED_SIDE) {
        return error_set(error, "the interpreter can run %s only with --size %d or less",
                         show->demo->name, MOST_INTERPRETED_SIDE);
    }
    return true;
}

static int build_and_show(const Show *show, GError **error) {
    Result built = compiler_build(&show->backing->compiler);
    int status = status_is_failure(built.status) ? EXIT_FAILED : EXIT_TROUBLE;
    if (built.status == STATUS_PASS) {
        status = show_demo(show, error);
    } else {
        g_autofree char *message = result_message(&built);
        printf("%s: %s\n", status_name(built.status), message);
    }
    result_free(&built);
    return status;
}

static int open_and_show(const Typed *typed, Show show, GError **error) {
    BackingOptions options = {typed->operands[1], typed->compiler, typed->week,
                              .reference = typed->reference};
    Backing backing;
    show.backing = &backing;
    int status = backing_open(&backing, &options, LATEST_WEEK, error) ? build_and_show(&show, error)
                                                                      : EXIT_TROUBLE;
    backing_close(&backing);
    return status;
}

int command_demo(char **arguments) {
    g_autoptr(GError) error = NULL;
    Typed typed = {0};
    Show show = {0};
    int status = EXIT_TROUBLE;
    if (parse(arguments, &typed, &error) && read_demo(&typed, &show, &error) &&
        read_targets(&typed, &show, &error)) {
        status = open_and_show(&typed, show, &error);
    }
    typed_free(&typed);
    return error ? options_complain("%s", error->message) : status;
}
