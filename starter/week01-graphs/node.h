// The one node type of the IR, and the facts that every node carries.
#ifndef NODE_H
#define NODE_H

#include <stdbool.h>
#include <stdint.h>

#include "arena.h"
#include "verdict.h"

// Week 1's ops. Each later week's header carries the numbering on, so Op is a plain int.
typedef int Op;
enum {
    OP_CONST, // a literal
    OP_EMPTY, // []
    OP_PARAM,
    OP_CALL,
    OP_STACK,
    OP_INDEX,
    OP_CAST,
    OP_ADD,
    OP_MUL,
    OP_MAX,
    OP_DIV,
    OP_MOD,
    OP_XOR,
    OP_SHL,
    OP_CMPLT,
    OP_WHERE,
    OP_ASSERT,
    WEEK01_OP_END,
    OP_LIMIT = 64
};

// Attribute keys, carried on in the same way. Every attribute is one int32_t that defaults to 0.
typedef int Key;
enum { KEY_VALUE, KEY_SLOT, KEY_DTYPE, KEY_ADDRSPACE, WEEK01_KEY_END, KEY_LIMIT = 16 };

// A set of keys is a bit mask: KEY_BIT(KEY_SLOT) | KEY_BIT(KEY_DTYPE).
#define KEY_BIT(key) (1u << (key))

// f32 has a number here, but no name or literals until week 2.
typedef enum { DTYPE_VOID, DTYPE_BOOL, DTYPE_I32, DTYPE_F32, DTYPE_LIMIT } Dtype;

typedef enum {
    KIND_NOTHING, // [] and assert
    KIND_VALUE,
    KIND_MEMORY, // from week 2
    KIND_EFFECT, // from week 2
} Kind;

// A scalar has rank 0 and no extents.
typedef struct {
    int rank;
    const int32_t *extents;
} Shape;

typedef struct Node Node;

typedef struct {
    Kind kind;
    Dtype dtype;
    Shape shape;
    const Node *memory; // for KIND_MEMORY, the buffer or alloc that this is a view of; else NULL
} Type;

// Both ends are included. They are 64 bits wide so that an overflow of i32 can be seen.
typedef struct {
    int64_t low, high;
} Interval;

#define INTERVAL_FULL ((Interval){INT32_MIN, INT32_MAX})

struct Node {
    // These make a node what it is: a graph never holds two nodes that agree on all of them.
    Op op;
    int source_count;
    const Node *const *sources;
    int32_t attributes[KEY_LIMIT];

    // The graph works out the rest when it first meets the node.
    int id;               // creation order, so a node's id is above all of its sources' ids
    bool is_pure;         // nothing at or below it touches memory or loops
    Place place;          // where it was first written
    const Verdict *fault; // why it or a node below it has no type, or NULL
    Type type;
    Interval bounds; // of every element; INTERVAL_FULL unless it is an i32 or bool value
};

typedef LIST(const Node *) NodeList;

bool node_is_literal(const Node *node);

// A literal's value: an i32, 0 or 1 for a bool, or the bits of an f32.
int32_t node_value(const Node *literal);

// A call's first source is its body, which is code rather than an input. So this is 1 for a call
// and 0 for all else, and a walk that starts its sources here stays within one body.
int node_first_input(const Node *node);

Type type_scalar(Dtype dtype);

// Whether this is a value of rank 0.
bool type_is_scalar(Type type);

// Whether the dtypes and shapes agree. The kinds need not.
bool type_matches(Type a, Type b);

// The number of elements, or INT64_MAX if it does not fit.
int64_t shape_size(Shape shape);

// `shape` with a new first axis.
Shape shape_prepend(Arena *arena, int32_t extent, Shape shape);

// `shape` without its first `count` axes.
Shape shape_drop(Shape shape, int count);

bool interval_is_fixed(Interval interval);
bool interval_contains(Interval outer, Interval inner);

// The smallest interval that holds both.
Interval interval_hull(Interval a, Interval b);

// Sums and products of counts, which are never negative. They stop at INT64_MAX.
int64_t saturating_add(int64_t a, int64_t b);
int64_t saturating_multiply(int64_t a, int64_t b);

#endif
