// The lexer cuts source text into tokens. It knows no ops and no literals, so it serves every
// week unchanged.
#ifndef LEXER_H
#define LEXER_H

#include "text.h"
#include "verdict.h"

typedef enum {
    TOKEN_END,       // the end of the file; its text is empty
    TOKEN_DEF,       // `%name =`; its text is `%name`
    TOKEN_REF,       // `%name`
    TOKEN_BRACKET,   // one of [ ] ( ) { }
    TOKEN_ATTRIBUTE, // a word that holds a `=` and does not start with `%`
    TOKEN_WORD,      // any other word that does not start with `%`: perhaps an op or a literal
    TOKEN_ERROR,     // a word that starts with `%` but is no name
} TokenKind;

typedef struct {
    TokenKind kind;
    Slice text;
    Place place; // of its first byte
} Token;

// The bytes from `next` up to `end` are still to be read. They may include NULs.
typedef struct {
    const char *next, *end;
    Place place; // of `next`
} Lexer;

// Starts at line 1, column 1, after the byte-order mark if there is one.
Lexer lexer_new(Slice source);

// The next byte, from 0 to 255, or LEXER_END.
enum { LEXER_END = -1 };
int lexer_peek(const Lexer *lexer);

// Steps over one byte, keeping `place` right. The lexer must not be at the end.
void lexer_step(Lexer *lexer);

bool lexer_is_bracket(int byte);

// Whether a name may hold this byte: A-Z, a-z, 0-9 or _.
bool lexer_is_name_byte(int byte);

// Steps over spaces, tabs, CRs, LFs and comments. A comment runs from `#` to the next LF.
void lexer_skip_blanks(Lexer *lexer);

// Skips blanks and reads one token. A word runs up to a blank, a `#`, a bracket or the end. A
// name is `%` and one or more name bytes. If `=` comes next, even after blanks, the name and the
// `=` are one TOKEN_DEF, and the word ends there.
Token lexer_next(Lexer *lexer);

#endif
