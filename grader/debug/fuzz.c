// `uirlab fuzz`: grades rounds of random programs until one fails, then shrinks it and saves it.

#include "commands/commands.h"
#include "debug/save.h"
#include "debug/shrink.h"
#include "report/progress.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/text.h"

#include <inttypes.h>

// Rounds start small, since most bugs show at once, and grow, since kernels are built in batches.
// Their sizes do not depend on -j, so a seed finds the same program on every machine.
enum { DEFAULT_COUNT = 500, MOST_COUNT = 100000000, FIRST_ROUND = 8, LARGEST_ROUND = 128 };

typedef struct {
    const Target *target;
    Progress progress;
    GradeProgress state; // a program and its near-miss twin count as one
    size_t unwritten;    // programs that reached an exercise
    char *first_todo;
    Specimen *failure;
} Fuzzing;

static bool count_result(const Test *test, void *context) {
    Fuzzing *fuzzing = context;
    if (test->outcome == OUTCOME_MATCH && !status_is_pending(test->result.status)) {
        fuzzing->state.finished++;
        fuzzing->unwritten += test->result.status == STATUS_TODO;
    }
    fuzzing->state.failed += specimen_is_bug(&test->result);
    progress_show(&fuzzing->state, &fuzzing->progress);
    return test->result.status != STATUS_TIMEOUT; // others of the round may well hang too
}

// Every week runs programs and, after the first, renders C, whether or not it grades random ones.
static bool is_fuzzed(Kind kind, const Week *week) {
    return kind == KIND_RUN || (kind == KIND_RENDER && week->number > 1) ||
           week->random_tests[kind] > 0;
}

// Shares `size` programs among the kinds.
static bool generate(const Target *target, int round, int size, const char *folder,
                     GError **error) {
    Kind kinds[KIND_COUNT];
    int kind_count = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (is_fuzzed(kind, target->week)) {
            kinds[kind_count++] = kind;
        }
    }
    g_autofree char *label = g_strdup_printf("round %d", round);
    uint32_t seed = (uint32_t)test_seed(&(Test){.name = label}, target->options.seed);
    g_mkdir_with_parents(folder, 0700);
    for (int index = 0; index < kind_count; index++) {
        Kind kind = kinds[index];
        const char *made_as = kind_name(kind == KIND_CUDA ? KIND_RENDER : kind);
        g_autofree char *inner = g_build_filename(folder, kind_name(kind), NULL);
        int share = (size + kind_count - 1 - index) / kind_count;
        if (!oracle_generate(&target->oracle, made_as, seed, share, inner, error)) {
            return false;
        }
    }
    return true;
}

// A valid program shrinks further than a twin, which must keep its flaw, and a small one sooner.
static bool is_simpler(const Test *test, const Test *other) {
    bool is_valid = test->outcome == OUTCOME_MATCH;
    return is_valid == (other->outcome == OUTCOME_MATCH) ? test->size < other->size : is_valid;
}

static bool review(Fuzzing *fuzzing, const Grade *grade, GError **error) {
    const Test *smallest = NULL, *faulty = NULL;
    for (guint index = 0; index < grade->tests->len; index++) {
        const Test *test = grade->tests->pdata[index];
        if (specimen_is_bug(&test->result) && (!smallest || is_simpler(test, smallest))) {
            smallest = test;
        } else if (test->result.status == STATUS_TODO && !fuzzing->first_todo) {
            fuzzing->first_todo = g_strdup(test->result.summary);
        } else if (test->result.status == STATUS_GRADER_ERROR) {
            faulty = test;
        }
    }
    if (smallest) {
        return (fuzzing->failure = specimen_of_test(smallest, error)) != NULL;
    }
    g_autofree char *message = faulty ? result_message(&faulty->result) : NULL;
    return !faulty || error_set(error, "%s", message);
}

static bool play_round(Fuzzing *fuzzing, int round, int size, GError **error) {
    const Target *target = fuzzing->target;
    g_autofree char *folder = g_build_filename(target->scratch, "round", NULL);
    GradeOptions options = target->options;
    options.outside_tests = folder;
    options.kinds_by_folder = true;
    options.on_result = count_result;
    options.context = fuzzing;
    g_autoptr(Grade) grade = generate(target, round, size, folder, error)
                                 ? grade_run(target->course, &options, error)
                                 : NULL;
    bool played = grade && review(fuzzing, grade, error);
    files_remove(folder);
    return played;
}

// It also stops if a whole round needs exercises that are not written.
static bool search(Fuzzing *fuzzing, int count, GError **error) {
    int size = FIRST_ROUND;
    for (int round = 0; count > 0 && !fuzzing->failure && !interrupt_signal(); round++) {
        size = MIN(size, count);
        if (!play_round(fuzzing, round, size, error)) {
            return false;
        }
        count = fuzzing->unwritten == fuzzing->state.finished ? 0 : count - size;
        size = MIN(2 * size, LARGEST_ROUND);
    }
    return true;
}

static int report_agreement(const Fuzzing *fuzzing) {
    size_t judged = fuzzing->state.finished - fuzzing->unwritten;
    printf("No disagreement in %zu program%s.\n", judged, judged == 1 ? "" : "s");
    if (fuzzing->unwritten > 0) {
        printf("%zu more could not be judged, since they stop at a todo: %s\n", fuzzing->unwritten,
               fuzzing->first_todo);
    }
    return judged == fuzzing->state.tests ? EXIT_PASSED : EXIT_PENDING;
}

static void print_next_steps(const char *path, bool fails, const Target *target) {
    g_autofree char *near = files_for_display(path);
    g_autofree char *word = text_shell_word(near);
    g_autofree char *shown = text_safe_line(word);
    printf("\nSaved as %s%s.\n", shown, target->workspace ? ", which `uirlab grade` now runs" : "");
    if (!fails) {
        puts("It passed when it was graded just now: the fault shows only on some inputs or runs.");
    }
    printf("`uirlab explain %s`%s looks for the cause.\n", shown,
           target->mirror ? "" : ", with the same week and compiler,");
}

static int report_failure(const Fuzzing *fuzzing, GError **error) {
    const Specimen *whole = fuzzing->failure;
    printf("Found a disagreement within %zu programs: %s. Shrinking it...\n",
           MAX(fuzzing->state.finished, 1), whole->result.summary);
    fflush(stdout);
    g_autoptr(GError) why_not = NULL;
    g_autoptr(Specimen) shrunk = shrink_specimen(whole, fuzzing->target, &why_not);
    const Specimen *small = shrunk ? shrunk : whole;
    int lines = specimen_line_count(small);
    if (shrunk) {
        printf("Shrunk from %d to %d line%s:\n", specimen_line_count(whole), lines,
               lines == 1 ? "" : "s");
    } else {
        printf("It could not be shrunk: %s. Here it is whole:\n", why_not->message);
    }
    specimen_print(small);
    if (interrupt_signal()) {
        return EXIT_FAILED;
    }
    bool fails;
    g_autofree char *path = save_as_test(small, whole, fuzzing->target, &fails, error);
    if (path) {
        print_next_steps(path, fails, fuzzing->target);
    }
    return EXIT_FAILED;
}

static int fuzz(const Target *target, int count, GError **error) {
    if (target_print_build_failure(target)) {
        return EXIT_FAILED;
    }
    printf("Trying %d random programs of week %d, with --seed %" PRIu64 ".\n", count,
           target->options.week, target->options.seed);
    fflush(stdout);
    Fuzzing fuzzing = {.target = target,
                       .progress = progress_new(stderr),
                       .state = {.stage = STAGE_TESTING, .tests = (size_t)count}};
    bool searched = search(&fuzzing, count, error);
    progress_clear(&fuzzing.progress);
    int status = !searched         ? EXIT_TROUBLE
                 : fuzzing.failure ? report_failure(&fuzzing, error)
                                   : report_agreement(&fuzzing);
    g_free(fuzzing.first_todo);
    g_clear_pointer(&fuzzing.failure, specimen_free);
    return status;
}

static int act(char **operands, void *context, GError **error) {
    const TargetWords *words = context;
    uint64_t count = DEFAULT_COUNT;
    if (!options_number("--count", words->own, 1, MOST_COUNT, &count, error)) {
        return EXIT_TROUBLE;
    }
    g_autoptr(Target) target = target_open(words, operands[0], g_random_int(), error);
    return target ? fuzz(target, (int)count, error) : EXIT_TROUBLE;
}

int command_fuzz(char **arguments) {
    TargetWords words = {0};
    const GOptionEntry entries[] = {
        TARGET_ENTRIES(words, "Try the programs of this seed (default: new ones each time)"),
        {"count", 'n', 0, G_OPTION_ARG_FILENAME, &words.own, "Try N programs (default: 500)", "N"},
        {0},
    };
    const Syntax syntax = {
        .operands = "[DIR] [--week N]",
        .summary =
            "Holds the compiler in DIR (by default, here) to the reference on random programs.\n"
            "The first disagreement is shrunk to a few lines, and saved in DIR/tests.",
        .notes = "Exit status: 0 they agree, 1 they do not, 2 a usage error or our own fault,\n"
                 "3 some programs could not be judged.",
        .most_operands = 1,
        .entries = entries,
    };
    return options_run(&syntax, arguments, act, &words);
}
