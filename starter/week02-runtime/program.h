// The loop form, where all lowering ends and every renderer begins. The graph says what depends on
// what; the loop form says what happens when.
//
// A program is kernels that run one after another, a kernel is a block of statements, and the
// statements move elements between flat arrays. Their expressions are ordinary nodes: ALU ops on
// literals and variables. These are pure, so the rewrite rules apply to them freely.
#ifndef PROGRAM_H
#define PROGRAM_H

#include "compilation.h"

typedef enum {
    STORAGE_BUFFER,   // a pointer that the kernel is given
    STORAGE_RESULT,   // the last pointer, which receives the root
    STORAGE_SCRATCH,  // the program's own; it holds anything until it is written
    STORAGE_CONSTANT, // a table of literals
    STORAGE_PRIVATE,  // scratch that lives in one block, so that each thread has its own
    STORAGE_SHARED,   // scratch that the threads of one GPU workgroup share
} Storage;

// The slot of the result, where slots are numbers.
enum { RESULT_SLOT = -1 };

typedef struct Array {
    Storage storage;
    Dtype dtype;
    int64_t count;           // from 1 to INT32_MAX
    int32_t slot;            // of a buffer or the result
    const int32_t *contents; // of a constant, or of a buffer when `run` starts; NULL is zeros
    int number;              // its place in the program's `parameters` or `locals`
    const char *name;        // in rendered code
    const Node *key;         // stands for it in a NodeMap
    bool is_used;            // by some statement
    bool is_aligned;         // from week 7: it starts on a cache line
    bool is_vector;          // from week 7: private, and only ever moved whole, as one vector
    bool is_on_heap;         // from week 7: private, but the stack has no room for it
    bool is_padded;          // from week 7: a vector may be read past the end of a row

    // From week 10, scratch may lie inside a larger array, from that one's element `place` on.
    const struct Array *pool;
    int64_t place;
} Array;

typedef LIST(Array *) ArrayList;

// The elements of an array from `offset` on. The offset is an i32 expression.
typedef struct {
    Array *array;
    const Node *offset;
} Address;

typedef enum {
    STATEMENT_LET,      // compute `value`, whose sources are literals or have names, and name it
    STATEMENT_LOAD,     // variable = from[0]; a variable with a shape takes that many, as a vector
    STATEMENT_STORE,    // to[0] = value; likewise
    STATEMENT_COPY,     // to[0..count) = from[0..count); they do not overlap
    STATEMENT_CLEAR,    // to[0..count) = 0
    STATEMENT_LOOP,     // run `body` with variable = 0, 1, ... value - 1
    STATEMENT_IF,       // run `body` if `value` is true
    STATEMENT_BARRIER,  // wait for a GPU workgroup's other threads; in C, for streamed stores
    STATEMENT_DECLARE,  // the private or shared array of `to` exists from here to the block's end
    STATEMENT_LAUNCH,   // run kernel number `count`; only in a program's `host`
    STATEMENT_PREFETCH, // a hint that from[0] is needed soon; it may lie outside the array
    STATEMENT_LIMIT
} StatementKind;

typedef struct Statement Statement;
typedef LIST(Statement) Block;

// The fields that a kind does not mention are zero. A variable is set once, and can be used in the
// rest of its block; a loop's, in its body. So a pass that copies a statement gives the copy a new
// variable.
struct Statement {
    StatementKind kind;
    const Node *variable;
    const Node *value;
    Address to, from;
    int64_t count;
    int axis;         // how a loop's turns are shared out, from week 7; 0 is one after another
    bool is_streamed; // from week 7: the store goes past the caches
    Block body;
};

// From week 10: a run of one kernel, on these arrays in place of those of its first call.
typedef struct {
    int kernel;
    ArrayList arrays;
} Call;

typedef struct Program {
    Graph *graph;
    ArrayList parameters; // the buffers in slot order, then the result if there is one
    ArrayList locals;     // all other arrays
    LIST(Block) kernels;
    int32_t variable_count;

    // For a GPU, from week 8: a launch of each kernel, some of them in loops, whose counters the
    // kernel may use.
    Block host;

    // For C, from week 10. If there are any calls, they are what runs, and all scratch is in pools.
    LIST(Call) calls;
    ArrayList pools;
} Program;

Program *program_new(Graph *graph);

// Adds an array. Buffers must be added in slot order, and the result after them.
Array *program_array(Program *program, Storage storage, Dtype dtype, int64_t count);

// Where an array starts, as C would say it: "b3", or "pool_f32 + 128".
const char *program_array_start(Arena *arena, const Array *array);

// A new variable whose value is sure to lie in `bounds`.
const Node *program_variable(Program *program, Type type, Interval bounds);

// OP_VARIABLE's rules.
Infer program_infer_variable;
Interval program_variable_bounds(const Node *variable);

// Writes a block from top to bottom. Zeroed but for `arena`, it is ready for use.
typedef struct {
    Arena *arena;
    Block top;
    Block open; // the loops and ifs that are not closed yet, outermost first
} Builder;

void builder_emit(Builder *builder, Statement statement);

// Emits each statement of `block`.
void builder_emit_all(Builder *builder, Block block);

// Emits inside only the outermost `depth` open statements, and so before the others.
void builder_emit_at(Builder *builder, int depth, Statement statement);

// What is emitted between these two calls becomes the body of `statement`.
void builder_open(Builder *builder, Statement statement);
void builder_close(Builder *builder);

// A Pass's dump: the loop form as pseudocode.
void program_dump(Compilation *compilation, Text *out);

// The last pass. It adds a STATEMENT_LET for every expression but a literal or a variable, outside
// as many loops as it can, so a renderer never meets a nested expression or computes one twice.
const Verdict *program_name_values(Compilation *compilation);

#endif
