// Reading the `// plan:` lines of a rendered text.
#include "launch_plan.h"

#include <stdlib.h>
#include <string.h>

#include "symbols.h"

typedef struct {
    Arena *arena;
    LaunchPlan *plan;
    const char *cursor;
    Symbols names;   // of arrays and repeats; each one's binding is its symbol less 1
    LIST(int) lines; // by binding
    int open_repeats;
} Reader;

// The length of the space at `text`, or 0. Pasted text often has no-break ones, which look alike.
static size_t space_length(const char *text) {
    static const char *const spaces[] = {" ", "\t", "\r", "\u00a0", "\u2007", "\u202f"};
    for (int i = 0; i < COUNT_OF(spaces); i++) {
        if (strncmp(text, spaces[i], strlen(spaces[i])) == 0) {
            return strlen(spaces[i]);
        }
    }
    return 0;
}

static void skip_spaces(Reader *reader) {
    while (space_length(reader->cursor) > 0) {
        reader->cursor += space_length(reader->cursor);
    }
}

static bool take_prefix(Reader *reader, const char *prefix) {
    skip_spaces(reader);
    bool is_there = strncmp(reader->cursor, prefix, strlen(prefix)) == 0;
    reader->cursor += is_there ? strlen(prefix) : 0;
    return is_there;
}

// The empty string at the end of the line.
static const char *take_word(Reader *reader) {
    skip_spaces(reader);
    const char *start = reader->cursor;
    while (*reader->cursor && *reader->cursor != '\n' && space_length(reader->cursor) == 0) {
        reader->cursor++;
    }
    return text_format(reader->arena, "%.*s", (int)(reader->cursor - start), start);
}

static bool take_count(Reader *reader, int32_t *count) {
    char *end;
    long long number = strtoll(take_word(reader), &end, 10);
    *count = (int32_t)number;
    return *end == '\0' && number >= 1 && number <= INT32_MAX;
}

static bool take_sizes(Reader *reader, const char *label, int32_t sizes[3]) {
    return strcmp(take_word(reader), label) == 0 && take_count(reader, &sizes[0]) &&
           take_count(reader, &sizes[1]) && take_count(reader, &sizes[2]);
}

static int binding_of(Reader *reader, const char *name) {
    return symbols_intern(reader->arena, &reader->names, slice_of(name)) - 1;
}

// The rest of an array's or a repeat's line. Its name must be new.
static bool take_binding(Reader *reader, PlanLine *line) {
    line->binding = binding_of(reader, line->name);
    PUSH(reader->arena, &reader->lines, reader->plan->count);
    return line->binding == reader->lines.count - 1 && take_count(reader, &line->count);
}

static bool take_launch(Reader *reader, PlanLine *line) {
    if (!take_sizes(reader, "grid", line->grid) || !take_sizes(reader, "block", line->block)) {
        return false;
    }
    const char *with = take_word(reader);
    for (const char *name = take_word(reader); *name; name = take_word(reader)) {
        int binding = binding_of(reader, name);
        if (binding >= reader->lines.count) {
            return false;
        }
        PUSH(reader->arena, &line->arguments, reader->lines.items[binding]);
    }
    return *with == '\0' || strcmp(with, "with") == 0;
}

static bool take_line(Reader *reader, PlanLine *line) {
    static const char *const verbs[] = {"buffer", "scratch", "repeat", "launch", "end"};
    const char *verb = take_word(reader);
    int kind = 0;
    while (kind < COUNT_OF(verbs) && strcmp(verb, verbs[kind]) != 0) {
        kind++;
    }
    *line = (PlanLine){(PlanLineKind)kind, .name = take_word(reader)};
    switch (kind) {
    case PLAN_BUFFER:
    case PLAN_SCRATCH: {
        const LaunchPlan *plan = reader->plan;
        bool is_in_order = plan->count == 0 || plan->items[plan->count - 1].kind <= line->kind;
        take_word(reader); // every dtype is one word wide
        return is_in_order && take_binding(reader, line);
    }
    case PLAN_REPEAT:
        reader->open_repeats++;
        return take_binding(reader, line);
    case PLAN_LAUNCH:
        return take_launch(reader, line);
    default:
        return kind == PLAN_END && reader->open_repeats-- > 0;
    }
}

const char *launch_plan_read(Arena *arena, const char *text, LaunchPlan *plan) {
    Reader reader = {arena, .plan = plan};
    bool has_format = false;
    for (int number = 1; *text; number++) {
        const char *start = text + strspn(text, " \t");
        size_t length = strcspn(start, "\n");
        text = start + length + (start[length] == '\n');
        reader.cursor = start;
        if (!take_prefix(&reader, "//") || !take_prefix(&reader, "plan:")) {
            continue;
        }
        PlanLine line;
        if (has_format && take_line(&reader, &line) && *take_word(&reader) == '\0') {
            PUSH(arena, plan, line);
        } else if (!has_format && strcmp(take_word(&reader), "format") == 0 &&
                   strcmp(take_word(&reader), "1") == 0) {
            has_format = true;
        } else {
            return text_format(arena, "line %d is not a valid line of a plan in format 1: %s",
                               number, slice_quote(arena, (Slice){start, length}));
        }
    }
    if (!has_format) {
        return "it has no `// plan:` lines";
    }
    return reader.open_repeats > 0 ? "a repeat of its plan has no end" : NULL;
}

int64_t launch_plan_words(LaunchPlan plan) {
    int64_t words = 0;
    for (int i = 0; i < plan.count && plan.items[i].kind == PLAN_BUFFER; i++) {
        words += plan.items[i].count;
    }
    return words;
}
