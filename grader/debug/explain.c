// `uirlab explain TEST`: finds the test, runs it, shrinks it, and looks for the cause.

#include "commands/commands.h"
#include "debug/diagnose.h"
#include "debug/lookup.h"
#include "debug/shrink.h"
#include "report/style.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/text.h"

// What to do about a failure that is not one of values.
static const char *advise(const Specimen *specimen) {
    switch (specimen->result.status) {
    case STATUS_CRASH:
        return "A crash leaves no bits to study. Run this program under a debugger, or in a build\n"
               "with sanitizers, to see where it happens.";
    case STATUS_TIMEOUT:
    case STATUS_MEMORY:
    case STATUS_OUTPUT_LIMIT:
        return "Something does not stop. Run this program under a debugger, press Ctrl-C, and see\n"
               "which loop or rewrite it is in.";
    case STATUS_BUILD_ERROR:
        return "The C does not build. Render this program, and read it beside clang's message.";
    default:
        if (specimen_is_wasteful(specimen)) {
            return "Render this program with your compiler and with uirc, and compare the two.";
        }
        return "No known cause fits: the known ones show as wrong bits from `run` or a kernel.\n"
               "Take this program through your compiler, and find the step that goes wrong.";
    }
}

static bool print_cause(const Specimen *whole, const Specimen *small, const Target *target,
                        GError **error) {
    if (kind_is_gpu(whole->kind)) {
        printf("\nSave this program. `uirlab gpu FILE` checks it again, and names threads and "
               "lines.\n");
        return true;
    }
    bool says_match = g_str_has_prefix(whole->result.summary, "MATCH where MISMATCH");
    if (!specimen_has_wrong_values(whole) && !says_match) {
        printf("\n%s\n", advise(whole));
        return true;
    }
    // Shrinking can hide a cause, as when it turns an unwritten tail into one stray element.
    const Specimen *specimens[3] = {NULL}, **next = specimens;
    if (small->kind == KIND_RUN || small->frozen) {
        *next++ = small;
    }
    if (whole != small && (whole->kind == KIND_RUN || whole->frozen)) {
        *next = whole;
    }
    return diagnose_and_print(specimens, target, error);
}

static int explain_failure(const Specimen *test, const Target *target, GError **error) {
    fflush(stdout);
    g_autoptr(Specimen) frozen = shrink_freeze(test, target);
    const Specimen *whole = frozen ? frozen : test;
    g_autoptr(GError) why_not = NULL;
    g_autoptr(Specimen) small = shrink_specimen(whole, target, &why_not);
    if (interrupt_signal()) {
        return EXIT_TROUBLE;
    }
    if (small) {
        int lines = specimen_line_count(small);
        printf("It still fails when shrunk to %d line%s%s:\n", lines, lines == 1 ? "" : "s",
               small->frozen ? ", with the inputs that show it as data" : "");
    } else {
        printf("It could not be shrunk: %s. Here it is whole:\n", why_not->message);
    }
    specimen_print(small ? small : whole);
    fflush(stdout);
    return print_cause(whole, small ? small : whole, target, error) ? EXIT_FAILED : EXIT_TROUBLE;
}

static int explain(const char *wanted, const Target *target, GError **error) {
    if (target_print_build_failure(target)) {
        return EXIT_FAILED;
    }
    g_autoptr(Specimen) test = lookup_and_judge(wanted, target, error);
    if (!test || interrupt_signal()) {
        return EXIT_TROUBLE;
    }
    const Result *result = &test->result;
    Style style = style_for(stdout);
    g_autofree char *name = text_safe_line(test->name);
    if (result->status == STATUS_PASS) {
        printf("%s %spasses%s, so there is nothing to explain.\n", name, style.good, style.plain);
        return EXIT_PASSED;
    }
    if (status_is_pending(result->status)) {
        g_autofree char *message = result_message(result);
        error_set(error, "%s could not be judged: %s", name, message);
        return EXIT_TROUBLE;
    }
    if (result->status == STATUS_TODO) {
        printf("%s stops at a todo: %s\n"
               "That is no bug. Write the exercise; `uirlab hint` helps in a workspace.\n",
               name, result->summary);
        return EXIT_FAILED;
    }
    printf("%s %sfails%s: %s. Shrinking it...\n", name, style.bad, style.plain, result->summary);
    return explain_failure(test, target, error);
}

static int act(char **operands, void *context, GError **error) {
    const TargetWords *words = context;
    if (!operands[0]) {
        error_set(error, "say which test, as in `uirlab explain render/f32_not_fused`");
        return EXIT_TROUBLE;
    }
    if (words->own) {
        return shrink_still_fails(words->own, operands[0], error) ? EXIT_PASSED : EXIT_FAILED;
    }
    g_autoptr(Target) target = target_open(words, operands[1], GRADE_DEFAULT_SEED, error);
    return target ? explain(operands[0], target, error) : EXIT_TROUBLE;
}

int command_explain(char **arguments) {
    TargetWords words = {0};
    const GOptionEntry entries[] = {
        TARGET_ENTRIES(words, "The seed of the grade that failed (default: 1)"),
        {SHRINK_OPTION, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &words.own, NULL, NULL},
        {0},
    };
    const Syntax syntax = {
        .operands = "TEST [DIR] [--week N]",
        .summary = "Shrinks a failing test, and names the likely cause where the bits show it.\n"
                   "TEST is a name from the grader's report, or the path of a .uir file.",
        .notes = "Exit status: 0 the test passes, 1 it fails, 2 a usage error or our own fault.",
        .most_operands = 2,
        .entries = entries,
    };
    return options_run(&syntax, arguments, act, &words);
}
