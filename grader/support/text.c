// Escapes, excerpts and quotes text.

#include "support/text.h"

#include <glib.h>

enum { EXCERPT_FIRST_LINES = 12, EXCERPT_LAST_LINES = 4, EXCERPT_LINE_BYTES = 240 };

static Span take_line(Span *rest) {
    const char *end = memchr(rest->start, '\n', rest->length);
    Span line = {rest->start, end ? (size_t)(end - rest->start) : rest->length};
    size_t taken = line.length + (end != NULL);
    *rest = (Span){rest->start + taken, rest->length - taken};
    while (line.length > 0 && g_ascii_isspace(line.start[line.length - 1])) {
        line.length--;
    }
    return line;
}

bool text_next_line(Span *rest, Span *line) {
    if (rest->length == 0) {
        return false;
    }
    *line = take_line(rest);
    while (line->length > 0 && g_ascii_isspace(*line->start)) {
        *line = (Span){line->start + 1, line->length - 1};
    }
    return true;
}

bool text_starts_with(Span text, const char *prefix) {
    return text.length >= strlen(prefix) && memcmp(text.start, prefix, strlen(prefix)) == 0;
}

void text_skip_byte_order_mark(Span *text) {
    const char *mark = "\xef\xbb\xbf";
    if (text_starts_with(*text, mark)) {
        *text = (Span){text->start + strlen(mark), text->length - strlen(mark)};
    }
}

GString *text_as_unix(Span text) {
    text_skip_byte_order_mark(&text);
    GString *copy = g_string_sized_new(text.length);
    for (size_t at = 0; at < text.length; at++) {
        if (text.start[at] != '\r' || at + 1 == text.length || text.start[at + 1] != '\n') {
            g_string_append_c(copy, text.start[at]);
        }
    }
    return copy;
}

// The length of the character at `bytes`, or 0 if it is not valid or would not print as itself.
static size_t printable_length(const char *bytes, size_t length) {
    if (*bytes == '\n' || *bytes == '\t') {
        return 1;
    }
    gunichar character = g_utf8_get_char_validated(bytes, (gssize)MIN(length, 4));
    bool printable = g_unichar_validate(character) && g_unichar_isprint(character);
    return printable ? (size_t)g_unichar_to_utf8(character, NULL) : 0;
}

char *text_safe(const char *bytes, size_t length) {
    GString *safe = g_string_sized_new(length);
    for (size_t at = 0; at < length;) {
        size_t size = printable_length(bytes + at, length - at);
        bool starts_crlf = bytes[at] == '\r' && at + 1 < length && bytes[at + 1] == '\n';
        if (size > 0) {
            g_string_append_len(safe, bytes + at, (gssize)size);
        } else if (!starts_crlf) {
            g_string_append_printf(safe, "\\x%02x", (unsigned char)bytes[at]);
        }
        at += MAX(size, 1);
    }
    return g_string_free(safe, FALSE);
}

char *text_safe_line(const char *text) {
    g_autofree char *safe = text_safe(text, strlen(text));
    GString *line = g_string_new(safe);
    g_string_replace(line, "\n", "\\x0a", 0);
    g_string_replace(line, "\t", "\\x09", 0);
    return g_string_free(line, FALSE);
}

// The length of the colour code, such as ESC [ 1 ; 31 m, that `text` starts with, or 0.
static size_t colour_code_length(Span text) {
    if (!text_starts_with(text, "\x1b[")) {
        return 0;
    }
    size_t at = 2;
    while (at < text.length && (g_ascii_isdigit(text.start[at]) || text.start[at] == ';')) {
        at++;
    }
    return at < text.length && (text.start[at] == 'm' || text.start[at] == 'K') ? at + 1 : 0;
}

static void append_line(GString *excerpt, Span line) {
    char plain[EXCERPT_LINE_BYTES];
    size_t length = 0, at = 0;
    while (at < line.length && length < sizeof plain) {
        size_t code = colour_code_length((Span){line.start + at, line.length - at});
        if (code == 0) {
            plain[length++] = line.start[at];
        }
        at += MAX(code, 1);
    }
    g_autofree char *safe = text_safe(plain, length);
    g_string_append_printf(excerpt, "%s%s\n", safe, at < line.length ? " [...]" : "");
}

char *text_excerpt(const char *bytes, size_t length) {
    for (Span rest = {bytes, length}; rest.length > 0 && take_line(&rest).length == 0;) {
        bytes = rest.start;
        length = rest.length;
    }
    size_t count = 0;
    for (Span rest = {bytes, length}; rest.length > 0; take_line(&rest)) {
        count++;
    }
    size_t shown = EXCERPT_FIRST_LINES + EXCERPT_LAST_LINES;
    size_t omitted = count > shown + 1 ? count - shown : 0;
    GString *excerpt = g_string_new(NULL);
    Span rest = {bytes, length};
    for (size_t index = 0; index < count; index++) {
        Span line = take_line(&rest);
        if (index < EXCERPT_FIRST_LINES || index >= EXCERPT_FIRST_LINES + omitted) {
            append_line(excerpt, line);
        } else if (index == EXCERPT_FIRST_LINES) {
            g_string_append_printf(excerpt, "[%zu more lines]\n", omitted);
        }
    }
    return g_strchomp(g_string_free(excerpt, FALSE));
}

char *text_shell_word(const char *word) {
    size_t length = strlen(word);
    if (length > 0 && strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./:,@") == length) {
        return g_strdup(word);
    }
    g_autofree char *safe = text_safe_line(word);
    if (g_str_equal(safe, word)) {
        return g_shell_quote(word);
    }
    // Only $'...' can name a control byte without holding it.
    GString *quoted = g_string_new("$'");
    for (const char *cursor = word; *cursor; cursor++) {
        if (g_ascii_isprint(*cursor) && *cursor != '\'' && *cursor != '\\') {
            g_string_append_c(quoted, *cursor);
        } else {
            g_string_append_printf(quoted, "\\%03o", (unsigned char)*cursor);
        }
    }
    return g_string_free(g_string_append_c(quoted, '\''), FALSE);
}

char *text_shell_command(const char *const *words) {
    GString *command = g_string_new(NULL);
    for (; *words; words++) {
        g_autofree char *word = text_shell_word(*words);
        g_string_append_printf(command, "%s%s", command->len ? " " : "", word);
    }
    return g_string_free(command, FALSE);
}
