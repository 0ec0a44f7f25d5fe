// The command line: the options that every command takes, and which command to run.
#include "driver.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "integers.h"

static void remove_words(Arguments *arguments, int position, int count) {
    arguments->count -= count;
    for (int i = position; i < arguments->count; i++) {
        arguments->words[i] = arguments->words[i + count];
    }
}

// Words after a `--` are never options.
static bool may_be_option(const Arguments *arguments, int position) {
    return position < arguments->count && strcmp(arguments->words[position], "--") != 0;
}

static bool take_flag(Arguments *arguments, const char *flag) {
    for (int i = 0; may_be_option(arguments, i); i++) {
        if (strcmp(arguments->words[i], flag) == 0) {
            remove_words(arguments, i, 1);
            return true;
        }
    }
    return false;
}

// Removes `--name VALUE` or `--name=VALUE` from the arguments and returns the value, or NULL.
static const char *take_option(Arguments *arguments, const char *name) {
    size_t length = strlen(name);
    for (int i = 0; may_be_option(arguments, i); i++) {
        const char *word = arguments->words[i];
        if (strncmp(word, name, length) == 0 && word[length] == '=') {
            remove_words(arguments, i, 1);
            return word + length + 1;
        }
        if (strcmp(word, name) == 0) {
            if (i + 1 == arguments->count) {
                fail("%s needs a value", name);
            }
            const char *value = arguments->words[i + 1];
            remove_words(arguments, i, 2);
            return value;
        }
    }
    return NULL;
}

int driver_read_count(const char *word, const char *what) {
    int32_t count;
    if (integer_parse(slice_of(word), &count) != LITERAL_OK || count < 1) {
        fail("%s is a whole number from 1 to 2147483647, not '%s'", what, word);
    }
    return count;
}

static int choose_week(Arguments *arguments) {
    const char *option = take_option(arguments, "--week");
    const char *text = option ? option : getenv("UIR_WEEK");
    if (!text || (!option && text[0] == '\0')) {
        return language_latest_week();
    }
    char *end;
    long week = strtol(text, &end, 10);
    if (*end != '\0' || week < 1 || week > language_latest_week()) {
        fail("%s is '%s', but this compiler has weeks 1 to %d", option ? "--week" : "UIR_WEEK",
             text, language_latest_week());
    }
    return (int)week;
}

// Leaves only file names.
static void refuse_options(Arguments *arguments) {
    int position = 0;
    for (; may_be_option(arguments, position); position++) {
        if (arguments->words[position][0] == '-') {
            fail("unknown or repeated option %s; see --help", arguments->words[position]);
        }
    }
    remove_words(arguments, position, position < arguments->count ? 1 : 0);
}

static const struct Target *take_target(const Language *language, Arguments *arguments) {
    const char *name = language->find_target ? take_option(arguments, "--target") : NULL;
    const struct Target *target = name ? language->find_target(language, name) : NULL;
    if (name && !target) {
        fail("week %d has no target named '%s'", language->week, name);
    }
    return target;
}

int driver_with_file(const Language *language, Arguments arguments, Purpose purpose, Action *action,
                     const void *context) {
    const struct Target *target = take_target(language, &arguments);
    refuse_options(&arguments);
    if (arguments.count != 1) {
        fail("this command takes one file; see --help");
    }
    const char *path = arguments.words[0];
    Compilation *compilation = compilation_read(language->arena, language, purpose, path);
    if (!compilation) {
        return EXIT_FAULT;
    }
    compilation->target = target;
    const Verdict *verdict = compilation_check(compilation);
    if (!verdict) {
        Text out = text_new(language->arena);
        verdict = action(compilation, context, &out);
        fwrite(out.data, 1, out.length, stdout);
    }
    return verdict_report(verdict, path);
}

static void print_stages(const Language *language, FILE *out) {
    fprintf(out, "\nStages that `show` prints:\n");
    for (int i = 0; i < language->views.count; i++) {
        fprintf(out, "  %-10s %s\n", language->views.items[i].name,
                language->views.items[i].summary);
    }
    fprintf(out, "and the program after each pass:");
    for (int i = 0; i < language->passes.count; i++) {
        if (!language->passes.items[i].is_check) {
            fprintf(out, " %s", language->passes.items[i].name);
        }
    }
    fprintf(out, "\n");
}

static void print_help(const Language *language, const char *program, FILE *out) {
    fprintf(out, "A compiler for UIR, at week %d.\n\n", language->week);
    for (int i = 0; i < language->commands.count; i++) {
        const Command *command = &language->commands.items[i];
        fprintf(out, "  %s %s %s\n      %s\n", program, command->name, command->usage,
                command->summary);
    }
    fprintf(out, "  %s FILE...\n      print \"OUTCOME path\" for each file\n", program);
    fprintf(out,
            "\nOptions:\n  --week N     use week N's language (default: UIR_WEEK, or else %d)\n",
            language_latest_week());
    if (language->interpret) {
        fprintf(out, "  --interpret  evaluate with the oracle instead of the compiler\n");
    }
    fprintf(out, "  --help, --version\n");
    print_stages(language, out);
    fprintf(out, "\nExit codes: 0 MATCH, 1 MISMATCH, 2 REJECTED, 3 OVERBUDGET,\n"
                 "4 an exercise is not written yet, 5 bad usage or the compiler's own failure.\n");
}

static int dispatch(const Language *language, const char *program, Arguments arguments) {
    if (take_flag(&arguments, "--help") || take_flag(&arguments, "-h")) {
        print_help(language, program, stdout);
        return 0;
    }
    if (take_flag(&arguments, "--version")) {
        printf("%s (uirlab) %s\n", program, VERSION);
        return 0;
    }
    if (arguments.count == 0) {
        print_help(language, program, stderr);
        return EXIT_FAULT;
    }
    for (int i = 0; i < language->commands.count; i++) {
        const Command *command = &language->commands.items[i];
        if (strcmp(arguments.words[0], command->name) == 0) {
            remove_words(&arguments, 0, 1);
            return command->run(language, arguments);
        }
    }
    if (strcmp(arguments.words[0], "render") == 0) {
        fail("render arrives in week 2");
    }
    refuse_options(&arguments);
    return commands_batch(language, arguments);
}

int driver_main(int argc, char **argv, Layer *extras) {
    Arguments arguments = {.count = argc - 1, .words = argv + 1};
    arguments.interpret = take_flag(&arguments, "--interpret");

    Arena arena = {0};
    Language *language = language_new(&arena, choose_week(&arguments));
    if (extras) {
        extras(language);
    }
    const char *slash = strrchr(argv[0], '/');
    int exit_code = dispatch(language, slash ? slash + 1 : argv[0], arguments);
    arena_free(&arena);

    // A verdict whose output was lost must not look like a success.
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail("cannot write the output: %s", strerror(errno));
    }
    return exit_code;
}
