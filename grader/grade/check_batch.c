// The batch protocol: `compile FILE...` prints `OUTCOME path` for each file.
//
// Any file that a batch does not get right is run again alone. So a crash or a hang on one file
// costs only that file, and each failure comes with its own stderr.

#include "grade/checks.h"
#include "grade/verdict.h"
#include "support/text.h"

// What a compiler said of a file, besides the four verdicts.
enum { SAID_NOTHING = -1, SAID_SEVERAL = -2 };

static int find_outcome(const Process *process, const char *path) {
    // Some compilers exit with the worst verdict, so those statuses are no failure.
    if (process->end != PROCESS_EXITED || process->code > OUTCOME_OVERBUDGET) {
        return SAID_NOTHING;
    }
    int said = SAID_NOTHING;
    for (Outcome outcome = OUTCOME_MATCH; outcome <= OUTCOME_OVERBUDGET; outcome++) {
        g_autofree char *wanted = g_strconcat(outcome_name(outcome), " ", path, NULL);
        size_t length = strlen(wanted);
        Span rest = {process->out.bytes, process->out.length}, line;
        while (text_next_line(&rest, &line)) {
            if (line.length == length && text_starts_with(line, wanted)) {
                said = said == SAID_NOTHING ? (int)outcome : SAID_SEVERAL;
                break;
            }
        }
    }
    return said;
}

static Result judge_alone(const Handover *handover, Process *process) {
    int said = find_outcome(process, handover->path);
    if (said >= 0) {
        return said == (int)handover->test->outcome ? result_pass()
                                                    : verdict_wrong(handover, process, said);
    }
    if (said == SAID_NOTHING && !process_succeeded(process)) {
        return verdict_missing(handover, process);
    }
    handover_translate(handover, &process->out);
    g_autofree char *printed = text_excerpt(process->out.bytes, process->out.length);
    Result result = result_new(STATUS_WRONG, "stdout must give one outcome for each file");
    result_expected(&result, "a line `%s FILE`, with FILE as it was given",
                    outcome_name(handover->test->outcome));
    result_came(&result, "%s", *printed ? printed : "nothing");
    return result;
}

static Result run_alone(const Grading *grading, const Handover *handover) {
    Process process = submission_run(&grading->submission, NULL,
                                     (const char *const[]){handover->path, NULL}, grading->limits);
    Result result = judge_alone(handover, &process);
    process_free(&process);
    return result;
}

// Right alone but wrong in company: one file's state has leaked into the next.
static Result blame_company(Grading *grading, Test **batch, size_t position, int said) {
    const char *files[MOST_FILES_A_BATCH + 1] = {0};
    for (size_t index = 0; index <= position; index++) {
        grading_keep_program(grading, batch[index]);
        files[index] = batch[index]->path;
    }
    Test *test = batch[position];
    test->command = submission_command(&grading->submission, NULL, files);
    Result result = result_new(STATUS_WRONG, "right for the file alone, but not after other files");
    result_expected(&result, "%s", outcome_name(test->outcome));
    result_came(&result, "%s", said >= 0 ? outcome_name(said) : "several outcomes");
    return result;
}

static void run_together(Grading *grading, Test **tests, const Handover *handovers, size_t count) {
    const char *paths[MOST_FILES_A_BATCH + 1] = {0};
    for (size_t index = 0; index < count; index++) {
        paths[index] = handovers[index].path;
    }
    Process process = submission_run(&grading->submission, NULL, paths, grading->limits);
    for (size_t index = 0; index < count; index++) {
        Test *test = tests[index];
        int said = find_outcome(&process, paths[index]);
        if (said == (int)test->outcome) {
            grading_finish(grading, test, result_pass());
        } else if (count == 1) {
            grading_finish(grading, test, judge_alone(handovers, &process));
        } else if (!grading_skip(grading, test)) {
            Result result = run_alone(grading, &handovers[index]);
            if (result.status == STATUS_PASS && said != SAID_NOTHING) {
                result = blame_company(grading, tests, index, said);
            }
            grading_finish(grading, test, result);
        }
    }
    process_free(&process);
}

void check_batch(Grading *grading, Test *const *tests, size_t count) {
    Test *ready[MOST_FILES_A_BATCH];
    Handover handovers[MOST_FILES_A_BATCH];
    size_t opened = 0;
    for (size_t index = 0; index < count; index++) {
        g_autoptr(GError) error = NULL;
        if (grading_skip(grading, tests[index])) {
            continue;
        }
        if (grading_hand_over(grading, tests[index], &handovers[opened], &error)) {
            ready[opened++] = tests[index];
        } else {
            handover_close(&handovers[opened]);
            grading_finish(grading, tests[index], grading_fault(error));
        }
    }
    if (opened > 0) {
        run_together(grading, ready, handovers, opened);
    }
    for (size_t index = 0; index < opened; index++) {
        handover_close(&handovers[index]);
    }
}
