// Tools for passes that write new loops from old ones.
#ifndef EDITOR_H
#define EDITOR_H

#include "hardware.h"
#include "stride.h"

typedef struct {
    Program *program;
    Graph *graph;
    Arena *arena; // for blocks, surveys and tables: the graph's, or a draft's
    Rewriter rewriter;
    Machine machine;
    const Node *zero;
    const Survey *nest; // of the whole nest that is being scheduled, or NULL

    // Code costs clang time. One more statement must save this share of the present nest's cycles.
    double code_price;
} Editor;

Editor editor_new(Compilation *compilation);

// Work on one nest leaves much behind: surveys, tables, and blocks that were only tried. From the
// first call to the second, all of that goes to the draft's arena. The second emits a copy of the
// draft's block, and frees the rest. Nodes and arrays are the graph's, and last.
typedef struct {
    Arena arena, *outer;
    Block block;
} Draft;

void editor_begin_draft(Editor *editor, Draft *draft);
void editor_end_draft(Editor *editor, Draft *draft, Block *out);

Survey editor_survey(Editor *editor, Block block);

const Node *editor_int(Editor *editor, int64_t value);

// The expression `x op y`, simplified.
const Node *editor_binary(Editor *editor, Op op, const Node *x, const Node *y);

// The index `base + factor * x`, as a sum of multiples in one fixed order. So two offsets that
// are equal as sums are the same node, once both have come from here.
const Node *editor_index(Editor *editor, const Node *base, int64_t factor, const Node *x);

// `offset` with the term of `counter` left out: its value in turn 0, if its stride is exact.
const Node *editor_first(Editor *editor, const Node *offset, const Node *counter);

// Where piece number `piece` starts, when pieces of `size` cover `turns` and the last moves back to
// fit. A tail would be as much code again, but this way some turns are done twice. That must be
// harmless, and the pieces must not go to different threads.
const Node *editor_overlapping(Editor *editor, const Node *piece, int64_t size, int64_t turns);

// A loop with a new counter and no body yet. The counter of a loop of one turn is the literal 0.
Statement editor_loop(Editor *editor, int64_t turns, int axis);

// These add to the end of `out`. A loop of one turn is added as its body.
void editor_emit(Editor *editor, Block *out, Statement statement);
void editor_emit_all(Editor *editor, Block *out, Block block);

// Emits the load of one element, and returns its variable.
const Node *editor_load(Editor *editor, Block *out, Address from);
void editor_store(Editor *editor, Block *out, Address to, const Node *value);

// Emits the declaration of a new private array, and returns its start.
Address editor_declare(Editor *editor, Block *out, Dtype dtype, int64_t count);

// The loop that is all of `block`, or NULL.
const Statement *block_only_loop(Block block);

#endif
