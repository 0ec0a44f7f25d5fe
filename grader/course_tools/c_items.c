// Just enough of C's grammar to tell where top-level items start and end, and what they declare.

#include "course_tools/c_items.h"

#include <string.h>

// A word, a string, a character constant or one byte of punctuation. Empty at the end of the text.
typedef struct {
    const char *start, *end;
} Token;

static const char *line_end(const char *at) {
    at += strcspn(at, "\n");
    return *at ? at + 1 : at;
}

static const char *skip_blanks(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (g_str_has_prefix(at, "//")) {
            at = line_end(at);
        } else if (g_str_has_prefix(at, "/*") && strstr(at + 2, "*/")) {
            at = strstr(at + 2, "*/") + 2;
        } else {
            return at;
        }
    }
}

static bool is_word_byte(char byte) {
    return g_ascii_isalnum(byte) || byte == '_';
}

static Token token_at(const char *at) {
    const char *start = skip_blanks(at), *end = start + (*start != '\0');
    if (*start == '"' || *start == '\'') {
        while (*end && *end != *start) {
            end += *end == '\\' && end[1] ? 2 : 1;
        }
        end += *end != '\0';
    }
    while (is_word_byte(*start) && is_word_byte(*end)) {
        end++;
    }
    return (Token){start, end};
}

static bool is_identifier(Token token) {
    return g_ascii_isalpha(*token.start) || *token.start == '_';
}

static bool is_one_of(Token token, const char *punctuation) {
    return *token.start && strchr(punctuation, *token.start);
}

static int depth_change(Token token) {
    return is_one_of(token, "([{") - is_one_of(token, ")]}");
}

static void add_token(GPtrArray *words, Token token) {
    g_ptr_array_add(words, g_strndup(token.start, (size_t)(token.end - token.start)));
}

// The name in `(*name)`, if `open` starts that.
static bool is_pointer_name(Token open, Token *name) {
    Token star = token_at(open.end);
    *name = token_at(star.end);
    return is_one_of(open, "(") && is_one_of(star, "*") && is_identifier(*name);
}

// Adds the name that the declaration at `at` declares: the last word before anything but a star.
static void add_declared_name(GPtrArray *names, const char *at) {
    Token name = {0}, token = token_at(at), pointer;
    for (; is_identifier(token) || is_one_of(token, "*"); token = token_at(token.end)) {
        name = is_identifier(token) ? token : name;
    }
    name = is_pointer_name(token, &pointer) ? pointer : name;
    g_autofree char *word =
        name.start ? g_strndup(name.start, (size_t)(name.end - name.start)) : NULL;
    const char *const keywords[] = {"void", "struct", "union", "enum", NULL};
    if (word && !g_strv_contains(keywords, word)) {
        g_ptr_array_add(names, g_steal_pointer(&word));
    }
}

static void read_directive(CItem *item) {
    item->end = line_end(item->code);
    while (*item->end && item->end[-2] == '\\') {
        item->end = line_end(item->end);
    }
    if (g_str_has_prefix(item->code, "#define")) {
        add_token(item->names, token_at(item->code + strlen("#define")));
    }
}

static void read_declaration(CItem *item) {
    bool is_enum =
        g_str_has_prefix(item->code, "enum") || g_str_has_prefix(item->code, "typedef enum");
    add_declared_name(item->names, item->code);
    Token token = token_at(item->code), previous = token;
    for (int depth = 0; *token.start; previous = token, token = token_at(token.end)) {
        if (depth == 0 && is_one_of(token, "{") && is_one_of(previous, ")")) {
            item->body = token.start;
        }
        depth += depth_change(token);
        if (depth == 0 && is_one_of(token, item->body ? "}" : ";")) {
            break;
        }
        if (depth == 0 && is_one_of(token, "}")) {
            add_declared_name(item->names, token.end);
        } else if (is_enum && depth == 1 && is_identifier(token) && is_one_of(previous, "{,")) {
            add_token(item->names, token);
        }
    }
    item->end = line_end(token.end);
}

// Where the run of comment lines that ends at `code` starts. The one that opens a file is the
// file's.
static const char *comment_above(const char *text, const char *gap, const char *code) {
    const char *comment = gap;
    for (const char *line = gap; line_end(line) <= code && *line; line = line_end(line)) {
        if (!g_str_has_prefix(line, "//")) {
            comment = line_end(line);
        }
    }
    return comment == text && *code == '#' ? code : comment;
}

static void clear_item(void *item) {
    g_ptr_array_unref(((CItem *)item)->names);
}

GArray *c_items_split(const char *text) {
    GArray *items = g_array_new(false, false, sizeof(CItem));
    g_array_set_clear_func(items, clear_item);
    for (const char *at = text; *skip_blanks(at);) {
        CItem item = {.gap = at, .code = skip_blanks(at)};
        item.comment = comment_above(text, at, item.code);
        item.names = g_ptr_array_new_with_free_func(g_free);
        if (*item.code == '#') {
            read_directive(&item);
        } else {
            read_declaration(&item);
        }
        g_array_append_val(items, item);
        at = item.end;
    }
    return items;
}

const CItem *c_items_find(const GArray *items, const char *name) {
    const CItem *found = NULL;
    for (guint i = 0; i < items->len; i++) {
        const CItem *item = &g_array_index(items, CItem, i);
        bool is_longer = !found || item->end - item->code > found->end - found->code;
        if (is_longer && g_ptr_array_find_with_equal_func(item->names, name, g_str_equal, NULL)) {
            found = item;
        }
    }
    return found;
}

GPtrArray *c_identifiers(const char *start, const char *end) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (Token token = token_at(start); token.start < end; token = token_at(token.end)) {
        if (is_identifier(token)) {
            add_token(words, token);
        }
    }
    return words;
}

GPtrArray *c_parameters(const CItem *function) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    int depth = 0;
    for (Token token = token_at(function->code); token.start < function->body;
         token = token_at(token.end)) {
        depth += depth_change(token);
        if (depth == 1 && is_one_of(token, "(,") && !is_one_of(token_at(token.end), "*")) {
            add_declared_name(names, token.end);
        }
    }
    return names;
}
