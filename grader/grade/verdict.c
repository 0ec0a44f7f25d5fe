// An exit status alone is no verdict: an uncaught exception exits with 1 in Python and 2 in OCaml.
// Only the line on stderr tells them apart.

#include "grade/verdict.h"

#include "support/text.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    Outcome outcome; // MATCH if there is no such line
    long line;       // or 0
} VerdictLine;

static const char *const verdict_words[] = {"", "mismatch", "rejected", "overbudget"};

// Reads ":123" if it is there, and otherwise returns 0.
static long take_number(const char **cursor) {
    if ((*cursor)[0] != ':' || !g_ascii_isdigit((*cursor)[1])) {
        return 0;
    }
    char *end;
    long number = strtol(*cursor + 1, &end, 10);
    *cursor = end;
    return MIN(number, G_MAXINT);
}

// The first line of the form FILE[:LINE[:COL]]: word: why. Later ones do not count, or a compiler
// could list every line.
static VerdictLine find_verdict_line(const Handover *handover, const Output *errors) {
    for (Span rest = {errors->bytes, errors->length}, line; text_next_line(&rest, &line);) {
        if (!text_starts_with(line, handover->path)) {
            continue;
        }
        const char *cursor = line.start + strlen(handover->path);
        long number = take_number(&cursor);
        take_number(&cursor);
        for (Outcome outcome = OUTCOME_MISMATCH; outcome <= OUTCOME_OVERBUDGET; outcome++) {
            g_autofree char *word = g_strdup_printf(": %s:", verdict_words[outcome]);
            if (strncmp(cursor, word, strlen(word)) == 0) {
                return (VerdictLine){outcome, handover_original_line(handover, number)};
            }
        }
    }
    return (VerdictLine){OUTCOME_MATCH, 0};
}

static void say_expected(const Test *test, Result *result) {
    if (test->outcome == OUTCOME_MATCH && !kind_runs(test->kind)) {
        result_expected(result, "exit status 0, since the program is valid");
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s", outcome_name(test->outcome));
    const Answer *answer = &test->answer;
    if (answer->outcome != test->outcome) {
        g_string_append_printf(text, ", by the file's name; the reference says %s",
                               outcome_name(answer->outcome));
    }
    if (answer->line) {
        g_string_append_printf(text, " at line %d", answer->line);
    }
    result_expected(result, "%s%s%s", text->str, *answer->why ? ": " : "", answer->why);
}

bool verdict_find_todo(const Output *errors, Result *result) {
    for (Span rest = {errors->bytes, errors->length}, line; text_next_line(&rest, &line);) {
        if (text_starts_with(line, "todo:")) {
            g_autofree char *text = text_excerpt(line.start, line.length);
            *result = result_new(STATUS_TODO, "%s", g_strchug(text + strlen("todo:")));
            return true;
        }
    }
    return false;
}

Result verdict_missing(const Handover *handover, Process *process) {
    Result result;
    bool ended_itself = process->end == PROCESS_EXITED || process->end == PROCESS_SIGNALLED;
    if (ended_itself && verdict_find_todo(&process->err, &result)) {
        return result;
    }
    handover_translate(handover, &process->err);
    result = result_from_process(process, "the compiler");
    if (process->end == PROCESS_NOT_STARTED &&
        (process->code == ENOENT || process->code == ENOEXEC)) {
        result_detail(&result, "A script's first line must be #! and the path of an installed "
                               "interpreter, with no CR at its end.");
    } else if (status_is_failure(result.status)) {
        say_expected(handover->test, &result);
    }
    return result;
}

// A wrong answer, with the compiler's own words.
static Result wrong(const Handover *handover, Process *process, const char *summary) {
    Result result = result_new(STATUS_WRONG, "%s", summary);
    say_expected(handover->test, &result);
    handover_translate(handover, &process->err);
    result_quote(&result, &process->err);
    return result;
}

Result verdict_wrong(const Handover *handover, Process *process, Outcome came) {
    const Test *test = handover->test;
    const char *success = kind_runs(test->kind) ? "MATCH" : "success";
    const char *came_name = came ? outcome_name(came) : success;
    g_autofree char *summary = g_strdup_printf(
        "%s where %s is right", came_name, test->outcome ? outcome_name(test->outcome) : success);
    Result result = wrong(handover, process, summary);
    result_came(&result, "%s", came_name);
    return result;
}

static Result judge_line(const Handover *handover, Process *process, long line) {
    if (handover->test->line == 0 || handover->test->line == line) {
        return result_pass();
    }
    Result result = wrong(handover, process, "the verdict is right, but not its line");
    const char *name = outcome_name(handover->test->outcome);
    if (line) {
        result_came(&result, "%s at line %ld", name, line);
    } else {
        result_came(&result, "%s with no line", name);
    }
    return result;
}

Result verdict_judge(const Handover *handover, Process *process) {
    if (process->end != PROCESS_EXITED || process->code > OUTCOME_OVERBUDGET) {
        return verdict_missing(handover, process);
    }
    Outcome came = (Outcome)process->code;
    VerdictLine said = {OUTCOME_MATCH, 0};
    if (came != OUTCOME_MATCH) {
        said = find_verdict_line(handover, &process->err);
    }
    if (said.outcome != came) {
        Result result = said.outcome == OUTCOME_MATCH
                            ? verdict_missing(handover, process)
                            : wrong(handover, process, "the exit status and stderr disagree");
        if (result.status != STATUS_TODO) {
            result_came(&result, "exit status %d, but no line `FILE:LINE: %s: why` on stderr", came,
                        verdict_words[came]);
        }
        return result;
    }
    return came == handover->test->outcome ? judge_line(handover, process, said.line)
                                           : verdict_wrong(handover, process, came);
}
