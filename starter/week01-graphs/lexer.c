// Cutting source text into tokens. The contracts are in lexer.h.
#include "lexer.h"

#include <string.h>

// Exercise 1.1: step over white space and comments.
void lexer_skip_blanks(Lexer *lexer) {
    (void)lexer;
    TODO("1.1");
}

// Exercise 1.1: read the next token.
Token lexer_next(Lexer *lexer) {
    (void)lexer;
    TODO("1.1");
}
