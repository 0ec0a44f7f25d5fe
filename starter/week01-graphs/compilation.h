// One program on its way through the pipeline: text, then checks, then the passes that compile it.
#ifndef COMPILATION_H
#define COMPILATION_H

#include "language.h"

typedef enum {
    PURPOSE_RUN,       // the program needs its assert
    PURPOSE_TRANSLATE, // `simplify`, `render` and `show`: the assert may be left out
} Purpose;

struct Compilation {
    const Language *language;
    Arena *arena;
    Graph *graph;
    Purpose purpose;
    const char *path;
    Slice source;

    const Node *last;            // the value of the last binding
    const Node *assertion;       // NULL if the program has none
    const Verdict *extra_assert; // see parser.h
    const Node *root;            // what is to be computed; passes replace it
    Text *trace;                 // if not NULL, receives a line for each rewrite

    const struct Target *target; // from week 2; NULL means the first
    struct Program *program;     // from week 2: the loop form

    int passes_done;
};

// There must be a NUL just after the source, as there is after a Text or a string.
Compilation *compilation_new(Arena *arena, const Language *language, Purpose purpose, Slice source);

// The same, from a file. If it cannot be read, says why on stderr and returns NULL.
Compilation *compilation_read(Arena *arena, const Language *language, Purpose purpose,
                              const char *path);

// Adds a file to `text`, or returns false with errno set. It stops soon after `limit` bytes: that
// is enough for a verdict, and some files never end.
bool compilation_read_file(const char *path, size_t limit, Text *text);

// Parses and checks. NULL means that the program is valid, and `root` is set.
const Verdict *compilation_check(Compilation *compilation);

// Carries a valid program on to the end of the pass named `last`, or of all passes if it is NULL.
void compilation_advance(Compilation *compilation, const char *last);

#endif
