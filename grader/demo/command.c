// `uirlab demo`: turns the command line into a Show.

#include "commands/commands.h"
#include "commands/options.h"
#include "demo/show.h"
#include "support/files.h"

enum { MOST_INTERPRETED_SIDE = 32 }; // of a long demo

static const Demo *const demos[] = {&demo_squares, &demo_life, &demo_vortex};

// The command line, as typed.
typedef struct {
    BackingOptions backing;
    char **targets;
    char *size, *svg;
} Typed;

static bool read_demo(const Typed *typed, const char *name, Show *show, GError **error) {
    for (size_t index = 0; index < G_N_ELEMENTS(demos); index++) {
        if (g_strcmp0(name, demos[index]->name) == 0) {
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
    show->extent = (Extent){side, demo->steps + demo->steps_a_cell * side};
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
            return error_set(error, "--target takes interpreter, c, cuda or wgsl, not '%s'", *name);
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

static int act(char **operands, void *context, GError **error) {
    Typed *typed = context;
    Backing backing = {0};
    Show show = {.backing = &backing};
    if (!read_demo(typed, operands[0], &show, error) || !read_targets(typed, &show, error)) {
        return EXIT_TROUBLE;
    }
    typed->backing.folder = operands[1];
    int status = EXIT_TROUBLE;
    if (backing_open(&backing, &typed->backing, LATEST_WEEK, error)) {
        Result built = compiler_build(&backing.compiler);
        status = built.status == STATUS_PASS ? show_demo(&show, error)
                                             : backing_conclude(&built, stdout, error);
        result_free(&built);
    }
    backing_close(&backing);
    return status;
}

int command_demo(char **arguments) {
    Typed typed = {0};
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        BACKING_ENTRIES(&typed.backing),
        {"target", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &typed.targets,
         "Run only on interpreter, c, cuda or wgsl; may be repeated", "NAME"},
        {"size", 0, 0, text, &typed.size, "Use a grid of N by N cells", "N"},
        {"svg", 0, 0, text, &typed.svg, "Draw the result in this file", "FILE"},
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
    int status = options_run(&syntax, arguments, act, &typed);
    g_strfreev(typed.targets);
    return status;
}
