// Rangeify: values with a shape become loops over scalars.
//
// Lowering a shaped value emits nothing. It only makes a Tensor, which can be asked for the
// expression of one element. Loops appear where elements are really needed, at a store or a
// reduce, and everything that those ask for lands in the same loop. That is all that fusion is.
#ifndef TENSOR_H
#define TENSOR_H

#include "backend.h"

// An i32 expression for each axis, each sure to lie inside its axis.
typedef const Node *const *Indices;

// A lowered value or memory, in one of three forms.
typedef struct Tensor {
    const Node *node; // gives its type, and its op if it is lazy

    const Node *scalar;           // 1. a scalar value: its expression
    Address address;              // 2. if `array` is set: it lies there, in row-major order
    struct Tensor *const *inputs; // 3. otherwise lazy: it is its node's op on these

    bool is_in_rows; // a lazy stack that is only ever written whole
    NodeMap known;   // elements that have been asked for before
} Tensor;

typedef struct {
    Lowering lowering;
    Tensor *const *arguments; // of the call that is being lowered
    NodeMap plans;            // by body root
    NodeMap reshaped;         // from the indices that a reshape gave to those that it was given
    struct Scope *scope;      // the innermost open one

    Address writing;  // the element that tensor_write is computing, if any
    bool is_clashing; // whether it has read that array anywhere else
} Fusion;

// What an op does to a lazy tensor. It has `element` or `locate` or `is_transparent`.
typedef struct TensorRule {
    // Emits what is needed, and returns the expression of the element at `indices`.
    const Node *(*element)(Fusion *fusion, Tensor *tensor, Indices indices);

    // For an op that only rearranges its first input: where that element is in the input.
    Indices (*locate)(Fusion *fusion, Tensor *tensor, Indices indices);

    bool keeps_order; // `locate` leaves each element at its place in row-major order

    // The op is its first input, and has the others only for the sake of order.
    bool is_transparent;

    int cost; // of one element, counted in additions
} TensorRule;

const TensorRule *tensor_rule(const Graph *graph, Op op);

// The element of a value. Asking again for the same one, while its block is open, emits nothing.
const Node *tensor_element(Fusion *fusion, Tensor *tensor, Indices indices);

// Emits a load of the element at `indices` of some memory, or a view of it.
const Node *tensor_read(Fusion *fusion, Tensor *memory, Indices indices);

// Where the element at `indices` of some memory, or a view of it, is. The caller is about to write
// it, and any read of another element of that array, until the next call, counts as a clash.
Address tensor_aim(Fusion *fusion, Tensor *memory, Indices indices);

// The memory of that type at `address`.
Tensor *tensor_at(Fusion *fusion, const Node *node, Address address);

// The elements that are asked for between these two calls are forgotten at the second.
void scope_open(Fusion *fusion);
void scope_close(Fusion *fusion);

// `front_count` indices of `front`, then `back_count` of `back`.
Indices tensor_join(Fusion *fusion, Indices front, int front_count, Indices back, int back_count);

// The indices from `first` on. `indices` may be NULL when there are none.
Indices tensor_skip(Indices indices, int first);

// The expression `condition ? x : y`, simplified.
const Node *tensor_where(Fusion *fusion, const Node *condition, const Node *x, const Node *y);

// The pass that lowers a program with this week's ops.
const Verdict *tensor_lower_program(Compilation *compilation);

// The address of the element at `indices`, when elements of `shape` lie from `start` on.
Address tensor_address(Fusion *fusion, Address start, Shape shape, Indices indices);

// TensorRule functions. A shrink here is week 2's, on memory of rank 1.
Indices locate_expand(Fusion *fusion, Tensor *tensor, Indices indices);
Indices locate_index(Fusion *fusion, Tensor *tensor, Indices indices);
Indices locate_window(Fusion *fusion, Tensor *tensor, Indices indices);
const Node *element_alu(Fusion *fusion, Tensor *tensor, Indices indices);

// Picks one input by the first index. If that is a literal, no other input is computed.
const Node *element_stack(Fusion *fusion, Tensor *tensor, Indices indices);

// The literal that a reduce starts from.
const Node *reduce_identity(Graph *graph, const Node *reduce);

// Folds in row-major order into a scratch scalar, starting from the identity.
const Node *element_reduce(Fusion *fusion, Tensor *tensor, Indices indices);

// Opens a loop for each axis of `shape`, outermost first, and returns their variables. An axis of
// extent 1 gets no loop, and the index 0. It also opens one scope, which the second closes with the
// loops, since an element's variables end with their block.
Indices tensor_open_loops(Fusion *fusion, Shape shape);
void tensor_close_loops(Fusion *fusion, Shape shape);

// Emits loops that put each element of `value` into `target`, at the `prefix_count` indices of
// `prefix` followed by its own. It calls tensor_aim before it asks for each element.
void tensor_write_loops(Fusion *fusion, Tensor *target, Indices prefix, int prefix_count,
                        Tensor *value);

// The same for all of a value. One that `is_in_rows` is written an input at a time, so that no
// element has to choose among them.
void tensor_write(Fusion *fusion, Tensor *target, Tensor *value);

// Computes a value into new scratch memory, and returns the tensor that lies there.
Tensor *tensor_hold(Fusion *fusion, Tensor *value);

// Writes `value` to `target`, even if it reads `target`. Writing in place is right if each element
// reads only its own old value, and the simplest way to know is to try: clear `is_clashing`, and
// write into a fresh Builder. Keep those statements if nothing clashed or the target has one
// element. Otherwise drop them, hold the value, and write that.
void tensor_store(Fusion *fusion, Tensor *target, Tensor *value);

#endif
