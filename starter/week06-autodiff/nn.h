// A tensor library that writes UIR. Calling a function computes nothing: it checks shapes and adds
// nodes to a Net, which nn_print turns into a program. This header has the ops that UIR has, or
// nearly; nn_layers.h builds neural networks from them.
//
//     Net *net = nn_new(arena);
//     Value a = nn_input(net, "a", DTYPE_F32, DIMS(2, 3));
//     nn_output("out", nn_sum(nn_mul(a, a), -1));
//     nn_print(net, &text);
//
// A negative axis counts from the end. A misuse, such as shapes that do not fit, calls `fail` with
// the op and the shapes.
#ifndef NN_H
#define NN_H

#include "node.h"
#include "text.h"

enum { NN_MAX_RANK = 12, NN_MAX_SOURCES = 3 };

// A shape, or the numbers that go with one, such as offsets. Unlike a Shape, it is copied whole.
typedef struct {
    int rank;
    int at[NN_MAX_RANK];
} Dims;

#define DIMS(...) ((Dims){(int)(sizeof((int[]){__VA_ARGS__}) / sizeof(int)), {__VA_ARGS__}})
#define SCALAR ((Dims){0})

typedef struct Net Net;
typedef const struct Binding *Value;

// One line of the program: `%name = op sources... rest`. A literal has no op, and needs no line.
typedef struct Binding {
    const char *op;
    Value sources[NN_MAX_SOURCES]; // NULL where there are fewer
    const char *rest;              // shapes and attributes, or NULL
    Dtype dtype;
    Dims dims;

    const char *atom; // a literal, or a buffer's name; nn_print numbers the others
    Net *net;
    int id; // above those of its sources
} Binding;

struct Net {
    Arena *arena;
    LIST(Value) bindings; // by id
    LIST(Value) buffers;  // by slot
    LIST(Value) stores;
};

// ---- Programs (nn.c)

Net *nn_new(Arena *arena);

// What a new buffer holds when the kernel is called. Slots are given out in order, from 0. A name
// starts with a letter, goes on with letters, digits and `_`, and is used once.
Value nn_input(Net *net, const char *name, Dtype dtype, Dims dims);

// The name that an input was given.
const char *nn_input_name(Value input);

// Stores `value` in a new buffer.
void nn_output(const char *name, Value value);

// Stores `value` back in the buffer of `input`, from which it must have been computed. `input`
// goes on meaning the old contents. Each input may be updated once.
void nn_update(Value input, Value value);

// What the buffer of `input` holds once it has been updated.
Value nn_updated(Value input);

// x, held in memory in this shape and order.
Value nn_stage(Value x);

// Writes the stores and all that they need. The root is the effect `%done`; there is no assert.
void nn_print(const Net *net, Text *out);

// Literals, for the net that `like` is in.
Value nn_float(Value like, float number);
Value nn_int(Value like, int number);

// For writing new ops: adds a binding with the draft's op, sources, rest, dtype and dims.
Value nn_bind(Net *net, Binding draft);

// Unless `holds`, fails with "OP of f32[2 3] and f32[4]: WHY". `y` may be NULL.
void nn_require(bool holds, const char *op, Value x, Value y, const char *why);

// ---- Element by element (nn_elements.c). Shapes broadcast as in NumPy; dtypes must agree.

Value nn_add(Value x, Value y);
Value nn_sub(Value x, Value y);
Value nn_mul(Value x, Value y);
Value nn_div(Value x, Value y); // f32: x times the reciprocal of y
Value nn_mod(Value x, Value y); // i32
Value nn_max(Value x, Value y);
Value nn_less(Value x, Value y);
Value nn_differs(Value x, Value y); // i32
Value nn_where(Value condition, Value x, Value y);
Value nn_cast(Value x, Dtype dtype);

Value nn_scale(Value x, float factor);
Value nn_shift(Value x, float addend);
Value nn_recip(Value x);
Value nn_sqrt(Value x);
Value nn_exp(Value x);
Value nn_log(Value x);

Value nn_detach(Value x);
Value nn_gradient(Value loss, Value x);

// ---- Movement (nn_movement.c)

int64_t dims_size(Dims dims);
bool dims_equal(Dims a, Dims b);

// `dims` with `count` axes from `axis` on replaced by those of `inserted`.
Dims dims_splice(Dims dims, int axis, int count, Dims inserted);

// "[2 3]"
const char *dims_text(Arena *arena, Dims dims);

// An axis of x as a number from 0, and its length.
int nn_axis(Value x, int axis);
int nn_length(Value x, int axis);

// The i32 vector 0 to length - 1, for the net that `like` is in.
Value nn_arange(Value like, int length);

Value nn_reshape(Value x, Dims dims);
Value nn_permute(Value x, Dims order);

// x with a new axis of length 1, which is axis `axis` of the result.
Value nn_unsqueeze(Value x, int axis);

// x with one axis taken out and put back so that it is axis `to`.
Value nn_move_axis(Value x, int from, int to);

// x with its last two axes swapped.
Value nn_transpose(Value x);

// `length` elements of one axis, from `start` on.
Value nn_slice(Value x, int axis, int start, int length);

// x with zeros before and after it on one axis.
Value nn_pad(Value x, int axis, int before, int after);

// Replaces an axis by two, [count, size], whose element [i, r] was element i * stride + r. There
// are as many windows as fit whole.
Value nn_windows(Value x, int axis, int size, int stride);

// ---- Reductions (nn_sums.c). Each drops the axes that it folds.

// UIR's reduce: `op` is "add", "mul" or "max", and `count` axes from `axis` on go in strict order.
Value nn_fold(Value x, const char *op, int axis, int count);

// A sum in blocks and lanes. A compiler may not regroup a float sum, so the order written here
// decides both how fast a kernel can be and how much it loses to rounding. See nn_sums.c.
Value nn_sum(Value x, int axis);
Value nn_mean(Value x, int axis);

// The nn_sum of x * y over their last axes, which have one length. The other axes broadcast.
Value nn_dot(Value x, Value y);

// a[..., m, k] times b[..., k, n], adding in strict order of k. The leading axes broadcast.
Value nn_matmul(Value a, Value b);

#endif
