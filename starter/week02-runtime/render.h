// The renderer writes the loop form as source text. What differs between languages is a Dialect:
// a table for the ops and one for the statements.
#ifndef RENDER_H
#define RENDER_H

#include "program.h"

typedef struct Renderer Renderer;

// The text of `node`'s op on `operands`, which are names or literals and need no parentheses.
typedef const char *RenderExpression(Renderer *renderer, const Node *node,
                                     const char *const *operands);
typedef void RenderStatement(Renderer *renderer, const Statement *statement);

typedef struct Dialect {
    const char *helper_prefix; // such as "static inline"
    const char *(*literal)(Renderer *renderer, Dtype dtype, int32_t value);
    RenderExpression *expressions[OP_LIMIT];
    RenderStatement *statements[STATEMENT_LIMIT];
    const struct Dialect *scalar; // from week 7: C's dialect as it was before it had vectors
} Dialect;

struct Renderer {
    Arena *arena;
    const Dialect *dialect;
    Text includes, helpers, code; // the output is these three, in this order
    int indent;
    NodeMap names;
    int name_counts[26]; // by first letter
};

Renderer renderer_new(Arena *arena, const Dialect *dialect);

// Adds one line of code at the current indent.
void renderer_line(Renderer *renderer, const char *format, ...) PRINTF_LIKE(2);

// Put `#include <header>`, or a function's definition, above the code. Asking again adds nothing.
// The definition starts at its return type: the dialect's `helper_prefix` goes in front.
void renderer_include(Renderer *renderer, const char *header);
void renderer_helper(Renderer *renderer, const char *definition);

// Gives `node` the next name that starts with a lower-case `letter`, such as v7, and returns it.
const char *renderer_name(Renderer *renderer, const Node *node, char letter);

// The text of a literal, or the name that any other node was given.
const char *renderer_operand(Renderer *renderer, const Node *node);

// The text of `node`'s op on its sources, from the dialect's table.
const char *renderer_expression(Renderer *renderer, const Node *node);

// "b0[v3]".
const char *renderer_element(Renderer *renderer, Address address);

// Each statement of `block`, one level further in.
void renderer_block(Renderer *renderer, Block block);

#endif
