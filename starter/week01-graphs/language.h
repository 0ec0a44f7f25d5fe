// Everything that differs from one week to the next, as tables. Each week is a layer: one function
// that adds rows to these tables or replaces rows of earlier weeks. Week N's compiler is the first
// N layers, and the code that reads the tables never changes.
#ifndef LANGUAGE_H
#define LANGUAGE_H

#include <limits.h>

#include "graph.h"
#include "text.h"

typedef struct Parser Parser;
typedef struct Compilation Compilation;
typedef struct Results Results;
typedef struct RuleSet RuleSet;
typedef struct Backend Backend;

// An op's typing rule. It sets *type, or returns why `node` has none. The sources are valid, and
// there are as many as the op's row allows.
typedef const Verdict *Infer(Graph *graph, const Node *node, Type *type);

// For a row of an op table: SOURCES(1, MANY).
#define SOURCES(least, most) .min_sources = (least), .max_sources = (most)
enum { MANY = INT_MAX };

typedef struct {
    const char *name; // NULL if this week has no such op
    int min_sources, max_sources;
    Infer *infer; // NULL for a void op

    // The exact bounds of an i32 or bool value, before bounds_fit. NULL means all of the dtype.
    Interval (*bounds)(const Node *node);

    // What must be proved of the node as written, such as that an index is in range. May be NULL.
    const Verdict *(*prove)(Graph *graph, const Node *node);

    // Stands in for graph_add when the op is parsed: the place for sugar. May be NULL.
    const Node *(*build)(Graph *graph, const Node *draft);

    unsigned required_keys, optional_keys;
    const char *alias; // a second spelling, or NULL
    bool is_alu;       // works on elements, and has no effect
    bool is_impure;
    bool is_internal; // made by the compiler, never written in a program
} OpInfo;

typedef struct {
    const char *name; // NULL for a key that is never written

    // Reads the value, which is `text`, and leaves the parser on the token after it.
    bool (*parse)(Parser *parser, Slice text, int32_t *value);
    void (*print)(const Graph *graph, Text *out, int32_t value);
} KeyInfo;

typedef enum { LITERAL_OK, LITERAL_MALFORMED, LITERAL_TOO_LARGE } LiteralStatus;

typedef struct {
    const char *name; // NULL if this week has no such dtype
    LiteralStatus (*parse)(Slice word, int32_t *value);
    void (*print)(Text *out, int32_t value);

    // How `assert` compares two elements. NULL means by their bits.
    bool (*equal)(int32_t a, int32_t b);

    // The one spelling of an element that `run` prints. NULL means its own bits.
    int32_t (*canonical)(int32_t value);
} DtypeInfo;

// A kind of atom that starts with a bracket. `parse` is called with the parser on that bracket.
typedef struct {
    char opener;
    const Node *(*parse)(Parser *parser);
} AtomForm;

// One step of the pipeline. Checks come first and may refuse the program; the rest may not.
typedef struct {
    const char *name;
    bool is_check;
    const Verdict *(*run)(Compilation *compilation);

    // Shows the program as this pass leaves it. NULL shows the graph.
    void (*dump)(Compilation *compilation, Text *out);
} Pass;

// Something that `compile show NAME FILE` can print, other than a pass's dump.
typedef struct {
    const char *name, *summary;
    void (*show)(Compilation *compilation, Text *out);
} View;

// The command line, less the command's name and the options that every command takes.
typedef struct {
    int count;
    char **words;
    bool interpret;
} Arguments;

typedef struct {
    const char *name, *usage, *summary;
    int (*run)(const Language *language, Arguments arguments);
} Command;

// Finds what a checked program computes.
typedef Results Evaluator(Compilation *compilation);

struct Language {
    Arena *arena;
    int week;
    size_t source_limit; // in bytes

    OpInfo ops[OP_LIMIT];
    KeyInfo keys[KEY_LIMIT];
    DtypeInfo dtypes[DTYPE_LIMIT];
    LIST(AtomForm) atom_forms;

    LIST(const RuleSet *) rule_sets;
    LIST(Pass) passes;
    Backend *backend; // from week 2; see backend.h

    // From week 2: what `--target NAME` means, or NULL.
    struct Target *(*find_target)(const Language *language, const char *name);

    Evaluator *evaluate;
    Evaluator *interpret; // the oracle, which only the reference compiler has
    LIST(View) views;
    LIST(Command) commands;
};

typedef void Layer(Language *language);

// The last week that this compiler was built with.
int language_latest_week(void);

// The language of `week`, which is from 1 to language_latest_week().
Language *language_new(Arena *arena, int week);

// Copies the rows that have a name from a table indexed by op.
void language_add_ops(Language *language, const OpInfo *ops, int count);

// Puts `pass` in front of the pass named `before`, or last if that is NULL.
void language_add_pass(Language *language, const char *before, Pass pass);
void language_remove_pass(Language *language, const char *name);

// The pass of that name, or NULL.
Pass *language_find_pass(const Language *language, const char *name);

#endif
