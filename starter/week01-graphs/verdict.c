// Making and reporting verdicts.
#include "verdict.h"

#include <stdio.h>

#include "text.h"

static const struct {
    const char *name, *label;
} outcomes[] = {
    [OUTCOME_MATCH] = {"MATCH", "match"},
    [OUTCOME_MISMATCH] = {"MISMATCH", "mismatch"},
    [OUTCOME_REJECTED] = {"REJECTED", "rejected"},
    [OUTCOME_OVERBUDGET] = {"OVERBUDGET", "overbudget"},
};

const Verdict *verdict_new(Arena *arena, Outcome outcome, Place place, const char *format, ...) {
    Text why = text_new(arena);
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&why, format, arguments);
    va_end(arguments);

    Verdict *verdict = NEW(arena, Verdict, 1);
    *verdict = (Verdict){outcome, place, why.data};
    return verdict;
}

const char *verdict_name(const Verdict *verdict) {
    return outcomes[verdict ? verdict->outcome : OUTCOME_MATCH].name;
}

int verdict_report(const Verdict *verdict, const char *path) {
    if (!verdict) {
        return OUTCOME_MATCH;
    }
    const char *label = outcomes[verdict->outcome].label;
    Place place = verdict->place;
    if (place.line > 0) {
        fprintf(stderr, "%s:%d:%d: %s: %s\n", path, place.line, place.column, label, verdict->why);
    } else {
        fprintf(stderr, "%s: %s: %s\n", path, label, verdict->why);
    }
    return (int)verdict->outcome;
}
