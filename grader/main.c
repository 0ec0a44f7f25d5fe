// uirlab, the one tool of students and instructors. This file only picks the command.

#include "commands/commands.h"
#include "commands/options.h"
#include "kernels/stand_in.h"
#include "support/interrupt.h"

#include <stdio.h>

static const struct {
    const char *name;
    const char *summary;
    int (*run)(char **arguments);
} commands[] = {
    {"new", "make a workspace: the project in which you write your compiler",
     command_new_workspace},
    {"watch", "test again on each save, and show the first thing to mend", command_watch},
    {"hint", "give the next hint for the first exercise that fails", command_hint},
    {"grade", "build a compiler and run a week's tests on it", command_grade},
    {"bench", "time a compiler's kernels, and draw them under this machine's roofline",
     command_bench},
    {"explain", "shrink a failing test, and name the likely cause", command_explain},
    {"fuzz", "look for a bug with random programs, and shrink what is found", command_fuzz},
    {"status", "show how far you have come through the course", command_status},
    {"next", "add the next week to a workspace", command_next},
    {"update", "take in a new handout: the next week, or a fix", command_update},
    {"borrow", "build with the reference's files for a week, to get unstuck", command_borrow},
    {"demo", "run a showpiece on the interpreter, C, CUDA and WebGPU (from week 8)", command_demo},
    {"train", "train a classifier or a transformer with your compiler (from week 6)",
     command_train},
    {"generate", "continue a prompt with GPT-2, on your compiler's kernels", command_generate},
    {"gpu", "check one program's CUDA or WGSL, and count its memory traffic (from week 8)",
     command_gpu},
    {"launch", "run a CUDA text on a GPU, or else on the CPU (from week 8)", command_launch},
    {"pack", "make a zip to hand in, and grade it", command_pack},
    {"doctor", "check the tools, and say what to install", command_doctor},
    {"class", "grade a class's submissions, and fill in the gradebook (for instructors)",
     command_class},
    {"replay", "run one test of a graded class again (for instructors)", command_replay},
    {"export", "make files for Gradescope, Autolab and others (for instructors)", command_export},
    {"pool", "check the tests that you wrote, or pool and credit a class's", command_pool},
    {"course", "check the course itself, and regenerate its files (for instructors)",
     command_course},
};

static void print_help(FILE *stream) {
    fputs("Usage: uirlab COMMAND [OPTION...]\n\nCommands:\n", stream);
    for (size_t index = 0; index < G_N_ELEMENTS(commands); index++) {
        fprintf(stream, "  %-10s %s\n", commands[index].name, commands[index].summary);
    }
    fputs("\n`uirlab COMMAND --help` lists a command's options; `uirlab --version` the version.\n",
          stream);
}

static int dispatch(char **arguments) {
    const char *name = arguments[0];
    if (!name) {
        print_help(stderr);
        return EXIT_TROUBLE;
    }
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help")) {
        print_help(stdout);
        return EXIT_PASSED;
    }
    if (g_str_equal(name, "--version")) {
        options_print_version();
        return EXIT_PASSED;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(commands); index++) {
        if (g_str_equal(name, commands[index].name)) {
            return commands[index].run(arguments);
        }
    }
    return options_complain("there is no command '%s'; see `uirlab --help`", name);
}

int main(int argc, char **argv) {
    if (argc > 3 && g_str_equal(argv[1], STAND_IN_WORD)) {
        return stand_in_run(argv + 2);
    }
    interrupt_listen();
    int status = dispatch(argv + (argc > 0));
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    interrupt_exit_if_signalled();
    return written ? status : options_complain("could not write to stdout");
}
