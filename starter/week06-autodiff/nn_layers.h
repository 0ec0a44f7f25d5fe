// The parts of neural networks, made from the ops of nn.h. All take f32 unless they say otherwise,
// and nn_gradient passes through all of them.
#ifndef NN_LAYERS_H
#define NN_LAYERS_H

#include "nn.h"

// ---- Layers (nn_layers.c)

// max(x, 0). Like any max it splits a tie, so its slope at 0 is a half.
Value nn_relu(Value x);
Value nn_sigmoid(Value x);

// The form with tanh, which GPT-2 uses.
Value nn_gelu(Value x);

// x[..., m, in] times weight[in, out], plus bias[out].
Value nn_linear(Value x, Value weight, Value bias);

// These three work along the last axis. `gain` and `bias` are vectors of its length.
Value nn_softmax(Value x);
Value nn_log_softmax(Value x);
Value nn_layer_norm(Value x, Value gain, Value bias, float epsilon);

// The same, with an epsilon that is a scalar of the program.
Value nn_layer_norm_by(Value x, Value gain, Value bias, Value epsilon);

// Scaled dot-product attention, from query[..., m, d], key[..., n, d] and value[..., n, e] to
// [..., m, e]. If it is causal, query i sees only the keys 0 to i.
Value nn_attention(Value query, Value key, Value value, bool is_causal);

// The row of table[rows, ...] for each i32 in `ids`. UIR must be able to prove an index in range,
// so an id counts modulo `rows`: -1 is the last row.
Value nn_embedding(Value table, Value ids);

// The mean over the batch of -log softmax(logits[batch, classes]) at the i32 labels[batch]. A label
// that is no class adds 0 to the sum.
Value nn_cross_entropy(Value logits, Value labels);

// ---- Images (nn_images.c). They are [batch, channels, height, width].

// How a window moves over an image. Both numbers apply to both axes, and padding to both ends.
typedef struct {
    int stride, padding;
} Slide;

// With filters[out channels, channels, rows, columns], which are not flipped. Each sum is strict,
// over channels, then rows, then columns.
Value nn_conv2d(Value images, Value filters, Slide slide);

// Over `size` by `size` windows. The padding is less than `size`. It never wins a maximum,
// and counts as zeros in an average.
Value nn_max_pool(Value images, int size, Slide slide);
Value nn_average_pool(Value images, int size, Slide slide);

// ---- Optimisers (nn_optimisers.c). Each updates `weight`, an input. `rate` is a scalar.

void nn_sgd(Value weight, Value gradient, Value rate);

typedef struct {
    float mean_decay, square_decay, epsilon;
} AdamOptions;

#define ADAM_DEFAULTS ((AdamOptions){0.9f, 0.999f, 1e-8f})

// What the steps of all weights share.
typedef struct {
    AdamOptions options;
    Value rate, step_size, square_correction;
} Adam;

// Adam keeps its state in buffers of its own, which must all hold zeros before the first call.
// nn_adam_begin adds two scalars, and nn_adam adds two buffers of the weight's shape.
Adam nn_adam_begin(Value rate, AdamOptions options);
void nn_adam(const Adam *adam, Value weight, Value gradient);

// AdamW: the same step, from the weight times 1 - rate * decay.
void nn_adamw(const Adam *adam, Value weight, Value gradient, float decay);

#endif
