// Checking the nodes that sugar and the gradient rules make.
#ifndef BACKWARD_H
#define BACKWARD_H

#include "gradient.h"
#include "meaning.h"

// Checks that every node that `root` reaches is marked as made, unless it is one of `given` or
// below one.
void check_made(const Meaning *meaning, const Node *root, const Node *const *given, int count);

// Checks that `got` is the same chain of ops as `expected`, down to the written node `x`.
void check_chain(Fixture *fixture, const char *what, const Node *got, const Node *x,
                 const char *expected);

// A rule that has been applied. Its `result` is made, and has the type of the source.
typedef struct {
    Fixture *fixture;
    Meaning meaning;
    const Node *node, *g, *result;
} Backward;

// Applies `rule` to the node `text`. If `g` is NULL, the gradient is awkward numbers.
Backward backward_apply(Arena *arena, GradientRule *rule, const char *text, int position,
                        const char *g);

// The same, and then compares the result with the value of `expected`.
void backward_check(Arena *arena, GradientRule *rule, const char *text, int position, const char *g,
                    const char *expected);

// Checks that the result is a product whose first source is g.
void backward_check_g_is_first(const Backward *backward);

// Takes the sugar and the gradients out of a program, and compares its root with `expected`.
void backward_check_program(Arena *arena, const char *source, const char *expected);

#endif
