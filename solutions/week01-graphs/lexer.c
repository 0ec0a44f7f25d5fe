// Cutting source text into tokens. The contracts are in lexer.h.
#include "lexer.h"

#include <string.h>

static bool is_blank(int byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

// Exercise 1.1: step over white space and comments.
void lexer_skip_blanks(Lexer *lexer) {
    bool in_comment = false;
    for (int byte = lexer_peek(lexer); byte != LEXER_END; byte = lexer_peek(lexer)) {
        in_comment = byte == '#' || (in_comment && byte != '\n');
        if (!in_comment && !is_blank(byte)) {
            return;
        }
        lexer_step(lexer);
    }
}

static bool ends_word(int byte) {
    return byte == LEXER_END || byte == '#' || is_blank(byte) || lexer_is_bracket(byte);
}

// Steps over a `=` if one comes next, perhaps after blanks. Otherwise moves nothing.
static bool take_equals(Lexer *lexer) {
    Lexer ahead = *lexer;
    lexer_skip_blanks(&ahead);
    if (lexer_peek(&ahead) != '=') {
        return false;
    }
    lexer_step(&ahead);
    *lexer = ahead;
    return true;
}

// Makes the token's text run up to where the lexer is now.
static Token finish(const Lexer *lexer, Token token, TokenKind kind) {
    token.kind = kind;
    token.text.length = (size_t)(lexer->next - token.text.start);
    return token;
}

static Token finish_word(Lexer *lexer, Token token, TokenKind kind) {
    while (!ends_word(lexer_peek(lexer))) {
        lexer_step(lexer);
    }
    return finish(lexer, token, kind);
}

static Token read_name(Lexer *lexer, Token token) {
    do {
        lexer_step(lexer);
    } while (lexer_is_name_byte(lexer_peek(lexer)));
    Token definition = finish(lexer, token, TOKEN_DEF);
    bool has_name = definition.text.length > 1;
    if (has_name && take_equals(lexer)) {
        return definition;
    }
    return finish_word(lexer, token,
                       has_name && ends_word(lexer_peek(lexer)) ? TOKEN_REF : TOKEN_ERROR);
}

// Exercise 1.1: read the next token.
Token lexer_next(Lexer *lexer) {
    lexer_skip_blanks(lexer);
    Token token = {TOKEN_END, {lexer->next, 0}, lexer->place};
    int first = lexer_peek(lexer);
    if (first == LEXER_END) {
        return token;
    }
    if (first == '%') {
        return read_name(lexer, token);
    }
    if (lexer_is_bracket(first)) {
        lexer_step(lexer);
        return finish(lexer, token, TOKEN_BRACKET);
    }
    token = finish_word(lexer, token, TOKEN_WORD);
    return memchr(token.text.start, '=', token.text.length) ? finish(lexer, token, TOKEN_ATTRIBUTE)
                                                            : token;
}
