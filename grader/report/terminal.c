// Lays out the report. The score comes last, where the eye lands.

#include "report/terminal.h"

#include "report/counts.h"
#include "report/failures.h"
#include "report/timings.h"

static const char *colour_of(const Tally *tally, Style style) {
    if (tally->failed > 0) {
        return style.bad;
    }
    return tally->passed == tally->tests ? style.good : style.doubt;
}

static void print_sections(const Grade *grade, Style style, FILE *stream) {
    fprintf(stream, "%sWeek %d: %s%s\n", style.strong, grade->week->number, grade->week->title,
            style.plain);
    for (guint index = 0; index < grade->sections->len; index++) {
        const Tally *tally = &g_array_index(grade->sections, Tally, index);
        fprintf(stream, "  %-14s %s%4zu%s of %4zu tests pass", tally->name, colour_of(tally, style),
                tally->passed, style.plain, tally->tests);
        if (!grade->partial) {
            fprintf(stream, "  %4d of %4d points", tally->score, tally->max_score);
            if (tally->pending > 0) {
                fprintf(stream, ", %d pending", tally->pending);
            }
        }
        fputc('\n', stream);
    }
}

static void print_counts(const Grade *grade, FILE *stream) {
    fprintf(stream, "%zu passed", grade->total.passed);
    for (Status step = 1; step < STATUS_COUNT; step++) { // failures, then the pending
        Status status = (STATUS_PASS + step) % STATUS_COUNT;
        if (grade->counts[status] > 0) {
            fprintf(stream, ", %zu %s", grade->counts[status], status_name(status));
        }
    }
    fprintf(stream, " in %.1f s\n", grade->seconds);
}

static void print_conclusion(const Grade *grade, Style style, FILE *stream) {
    const Tally *total = &grade->total;
    if (grade->interrupted) {
        fprintf(stream, "%sInterrupted%s, so there is no score: ", style.doubt, style.plain);
    } else if (grade->partial) {
        const char *word = total->passed == total->tests ? "PASSED" : "INCOMPLETE";
        fprintf(stream, "%s%s%s: ", colour_of(total, style), total->failed ? "FAILED" : word,
                style.plain);
    } else if (total->pending > 0) {
        fprintf(stream, "%sScore not final%s, with %d of %d earned and %d pending: ", style.doubt,
                style.plain, total->score, total->max_score, total->pending);
    } else {
        fprintf(stream, "%sScore %d of %d%s: ", colour_of(total, style), total->score,
                total->max_score, style.plain);
    }
    print_counts(grade, stream);
}

void report_notices(const Grade *grade, FILE *stream) {
    Style style = style_for(stream);
    for (guint index = 0; index < grade->notices->len; index++) {
        fprintf(stream, "%sNote:%s %s\n", style.doubt, style.plain,
                (const char *)grade->notices->pdata[index]);
    }
}

void report_terminal(const Grade *grade, bool verbose, FILE *stream) {
    Style style = style_for(stream);
    bool left_out = failures_print(grade, verbose, style, stream);
    timings_print(grade, style, stream);
    counts_print(grade, verbose, style, stream);
    print_sections(grade, style, stream);
    fputc('\n', stream);
    report_notices(grade, stream);
    const Tally *total = &grade->total;
    if (!grade->partial && total->failed > 0 && total->passed > 0) {
        fprintf(stream, "%sA program and its invalid twin earn their points only together.%s\n",
                style.faint, style.plain);
    }
    if (left_out) {
        fprintf(stream, "%sAdd -k NAME to grade one test again, or -v to see every failure.%s\n",
                style.faint, style.plain);
    }
    print_conclusion(grade, style, stream);
}
