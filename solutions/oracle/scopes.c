// A run of bindings can be a scope when only the last of them is used later. The scope takes that
// binding's name, which is allowed because a name is not visible until its value has been read.
#include "scopes.h"

#include <ctype.h>
#include <string.h>

enum { MOST_BINDINGS = 6, INDENT = 4 };

// The writer starts each binding on a new line, and indents the lines that it runs on to.
static const char *next_binding(const char *binding) {
    const char *found = strstr(binding, "\n%");
    return found ? found + 1 : binding + strlen(binding);
}

static bool is_used_in(const char *text, const char *binding) {
    size_t length = strcspn(binding, " ");
    for (text = strchr(text, '%'); text; text = strchr(text + 1, '%')) {
        if (strncmp(text, binding, length) == 0 && !isalnum((unsigned char)text[length])) {
            return true;
        }
    }
    return false;
}

static bool can_be_scope(const char *first, const char *last) {
    for (const char *binding = first; binding < last; binding = next_binding(binding)) {
        if (is_used_in(next_binding(last), binding)) {
            return false;
        }
    }
    return true;
}

// The last binding of a scope that starts at `first` and ends before `end`, or NULL.
static const char *choose_last(const char *first, const char *end, Random *random) {
    const char *chosen = NULL;
    const char *last = first;
    for (int count = 1; count < MOST_BINDINGS && next_binding(last) < end; count++) {
        if (can_be_scope(first, last) && random_chance(random, count == 1 ? 3 : 25)) {
            chosen = last;
        }
        last = next_binding(last);
    }
    return chosen;
}

static void write_indented(Text *out, const char *first, const char *end, int depth) {
    for (const char *line = first; line < end; line = strchr(line, '\n') + 1) {
        text_print(out, "%*s%.*s\n", depth * INDENT, "", (int)strcspn(line, "\n"), line);
    }
}

// A scope never takes in the last of the bindings around it, whose name is already in use outside.
static void write_bindings(Text *out, const char *first, const char *end, int depth,
                           Random *random) {
    while (first < end) {
        const char *last = choose_last(first, end, random);
        const char *next = next_binding(last ? last : first);
        if (last) {
            text_print(out, "%*s%.*s = {\n", depth * INDENT, "", (int)strcspn(last, " "), last);
            write_bindings(out, first, next, depth + 1, random);
            text_print(out, "%*s}\n", depth * INDENT, "");
        } else {
            write_indented(out, first, next, depth);
        }
        first = next;
    }
}

Slice scopes_add(Arena *arena, Slice program, Random *random) {
    Text out = text_new(arena);
    write_bindings(&out, program.start, program.start + program.length, 0, random);
    return (Slice){out.data, out.length};
}
