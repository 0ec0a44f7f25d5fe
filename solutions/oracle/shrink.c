// The oracle screens every candidate before the predicate is asked, and no text is asked twice.
#include "shrinker.h"

#include <string.h>

#include "written.h"

enum { MOST_QUESTIONS = 600, MOST_EFFORT = 1 << 26 };

bool shrinker_is_spent(const Shrinker *shrinker) {
    return shrinker->asked.strings.count >= MOST_QUESTIONS || shrinker->effort >= MOST_EFFORT;
}

// Numbers in a message, such as lines and bounds, change as the program shrinks.
static bool is_same_reason(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "-0123456789");
        b += strspn(b, "-0123456789");
        if (*a != *b || *a == '\0') {
            return *a == *b;
        }
    }
}

static bool is_like_original(const Shrinker *shrinker, Example candidate) {
    if (candidate.outcome != shrinker->original.outcome) {
        return false;
    }
    if (candidate.outcome == OUTCOME_REJECTED || candidate.outcome == OUTCOME_OVERBUDGET) {
        return is_same_reason(candidate.why, shrinker->original.why);
    }
    return !*shrinker->cost_directive || candidate.compilation->root->op == OP_CALL;
}

bool shrinker_offer(Shrinker *shrinker, Example candidate) {
    shrinker->effort += (int64_t)candidate.text.length;
    if (!is_like_original(shrinker, candidate)) {
        return false;
    }
    Text copy = text_new(shrinker->arena);
    if (!strstr(candidate.text.start, shrinker->cost_directive)) {
        text_append(&copy, slice_of(shrinker->cost_directive));
    }
    text_append(&copy, candidate.text);
    Slice text = {copy.data, copy.length};
    int32_t asked = shrinker->asked.strings.count;
    if (symbols_intern(shrinker->arena, &shrinker->asked, text) <= asked ||
        !shrinker->predicate.holds(shrinker->predicate.context, text)) {
        return false;
    }
    shrinker->best = text;
    return true;
}

// As the grader does, this allows any blanks after the #.
static const char *find_cost_directive(Arena *arena, Slice source) {
    for (const char *comment = strchr(source.start, '#'); comment;) {
        int length = (int)strcspn(comment, "\r\n");
        if (strncmp(comment + strspn(comment, "# \t"), "cost:", strlen("cost:")) == 0) {
            return text_format(arena, "%.*s\n", length, comment);
        }
        comment = strchr(comment + length, '#');
    }
    return "";
}

Slice shrink_program(Compilation *program, Predicate predicate) {
    const Language *language = program->language;
    Arena *arena = program->arena;
    // The limits of `run` apply only to a program with an assert, which `render` can do without.
    const Compilation *parsed = written_parse(arena, language, program->source);
    program->purpose = parsed->last && !parsed->assertion ? PURPOSE_TRANSLATE : PURPOSE_RUN;
    Slice source = written_without_files(program);
    if (!predicate.holds(predicate.context, source)) {
        return (Slice){0};
    }
    Shrinker shrinker = {language, arena, predicate, .purpose = program->purpose, .best = source};
    shrinker.original = example_read(arena, language, program->purpose, source);
    shrinker.cost_directive = find_cost_directive(arena, source);
    if (!shrink_graph(&shrinker)) {
        shrink_text(&shrinker);
    }
    return shrinker.best;
}
