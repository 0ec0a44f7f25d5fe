// The lexer's view of the source: one byte at a time, with its line and column.
#include <string.h>

#include "lexer.h"

Lexer lexer_new(Slice source) {
    static const char mark[] = "\xef\xbb\xbf";
    size_t length = sizeof mark - 1;
    bool has_mark = source.length >= length && memcmp(source.start, mark, length) == 0;
    return (Lexer){source.start + (has_mark ? length : 0), source.start + source.length, {1, 1}};
}

int lexer_peek(const Lexer *lexer) {
    return lexer->next < lexer->end ? (unsigned char)*lexer->next : LEXER_END;
}

void lexer_step(Lexer *lexer) {
    if (*lexer->next++ == '\n') {
        lexer->place = (Place){lexer->place.line + 1, 1};
    } else {
        lexer->place.column++;
    }
}

bool lexer_is_bracket(int byte) {
    return byte == '[' || byte == ']' || byte == '(' || byte == ')' || byte == '{' || byte == '}';
}

// isalnum would depend on the locale.
bool lexer_is_name_byte(int byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}
