// Other people's bytes, made fit for a terminal, a JSON file or a shell.

#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

// Some bytes of a longer text.
typedef struct {
    const char *start;
    size_t length;
} Span;

// Takes the next line off the front of `rest`, without its ending or the white space around it.
// Returns false when `rest` is empty.
bool text_next_line(Span *rest, Span *line);

bool text_starts_with(Span text, const char *prefix);

void text_skip_byte_order_mark(Span *text);

// A copy with no byte-order mark, and with LF for each CRLF.
GString *text_as_unix(Span text);

// The functions below return new strings, to be freed with g_free.

// Valid UTF-8 whose only control characters are LF and tab. CRLF becomes LF, and every other byte
// that would not print as itself becomes \xNN.
char *text_safe(const char *bytes, size_t length);

// As text_safe, but LF and tab are escaped too: for names.
char *text_safe_line(const char *text);

// As text_safe, but of bounded size: long lines are cut, and of many lines the first and last stay.
// Colour codes are dropped, and so are blank lines at either end.
char *text_excerpt(const char *bytes, size_t length);

// A word that a shell reads back as `word`; quoted only if it has to be.
char *text_shell_word(const char *word);

// The same for a list of words that ends with NULL.
char *text_shell_command(const char *const *words);

#endif
