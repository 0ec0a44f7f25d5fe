// A small transformer that predicts the next character: its forward pass, and a step of AdamW.
//
// `uirlab train` relies on the order of the buffers. It is the tokens, the weights, and then either
// the logits, or the targets, the loss, the rate and the optimiser's state. A weight with one axis
// starts as zeros, so a layer norm's gain is kept less 1.
//
// Heads are an axis of their own in the weights too. Nothing is reshaped on the way forward, so no
// loop on the way back has to divide an index.
#include "nn_layers.h"
#include "transformers.h"

#define EPSILON 1e-5f
#define GELU_LINEAR 1.59576912f
#define GELU_CUBIC 0.0713548163f
#define WEIGHT_DECAY 0.1f
#define ADAM_OPTIONS ((AdamOptions){0.9f, 0.99f, 1e-8f})

typedef struct {
    Net *net;
    int heads, width;
    int layer;
    LIST(Value) weights;
} Transformer;

static Value new_weight(Transformer *model, const char *name, Dims dims) {
    Arena *arena = model->net->arena;
    Value weight =
        nn_input(model->net, text_format(arena, "%s%d", name, model->layer), DTYPE_F32, dims);
    PUSH(arena, &model->weights, weight);
    return weight;
}

static Value normalise(Transformer *model, const char *name, Value x) {
    Arena *arena = model->net->arena;
    Value gain = new_weight(model, text_format(arena, "%s_gain", name), DIMS(model->width));
    Value bias = new_weight(model, text_format(arena, "%s_bias", name), DIMS(model->width));
    return nn_layer_norm(x, nn_shift(gain, 1), bias, EPSILON);
}

// From x[batch, time, in...] to [batch, time, out...], by a new weight [in..., out...].
static Value project(Transformer *model, const char *name, Value x, Dims out) {
    Dims in = dims_splice(x->dims, 0, 2, SCALAR);
    Value weight = new_weight(model, name, dims_splice(in, in.rank, 0, out));
    for (int i = 0; i < out.rank; i++) {
        x = nn_unsqueeze(x, -1);
    }
    return nn_fold(nn_mul(x, weight), "add", 2, in.rank);
}

// nn_gelu's value, with its slope worked out by hand. Left to itself, `gradient` would keep five
// arrays for the way back, and this keeps one. The last term is zero, but has that slope.
static Value gelu(Value x) {
    Value fixed = nn_detach(x), square = nn_mul(fixed, fixed);
    Value gate = nn_sigmoid(nn_mul(fixed, nn_shift(nn_scale(square, GELU_CUBIC), GELU_LINEAR)));
    Value steepness = nn_mul(fixed, nn_shift(nn_scale(square, 3 * GELU_CUBIC), GELU_LINEAR));
    Value slope = nn_mul(gate, nn_shift(nn_mul(steepness, nn_shift(nn_scale(gate, -1), 1)), 1));
    return nn_add(nn_mul(fixed, gate), nn_mul(slope, nn_sub(x, fixed)));
}

static Value attend(Transformer *model, Value x) {
    static const char *const names[] = {"query", "key", "value"};
    Dims head = DIMS(model->heads, model->width / model->heads);
    Value parts[COUNT_OF(names)]; // [batch, heads, time, depth]
    for (int i = 0; i < COUNT_OF(names); i++) {
        parts[i] = nn_move_axis(project(model, names[i], x, head), 2, 1);
    }
    Value mixed = nn_move_axis(nn_attention(parts[0], parts[1], parts[2], true), 1, 2);
    return project(model, "mix", mixed, DIMS(model->width));
}

// Returns the logits, [batch, time, alphabet].
static Value forward(Transformer *model, Net *net, const int *sizes) {
    int batch = sizes[0], time = sizes[1], layers = sizes[2], width = sizes[4], alphabet = sizes[5];
    *model = (Transformer){net, .heads = sizes[3], .width = width};
    if (width % model->heads != 0) {
        fail("HEADS must divide WIDTH");
    }
    Value tokens = nn_input(net, "tokens", DTYPE_I32, DIMS(batch, time));
    Value x = nn_embedding(new_weight(model, "token_table", DIMS(alphabet, width)), tokens);
    x = nn_stage(nn_add(x, new_weight(model, "position_table", DIMS(time, width))));
    for (; model->layer < layers; model->layer++) {
        x = nn_stage(nn_add(x, attend(model, normalise(model, "attention", x))));
        Value hidden = gelu(project(model, "up", normalise(model, "mlp", x), DIMS(4 * width)));
        x = nn_stage(nn_add(x, project(model, "down", hidden, DIMS(width))));
    }
    return project(model, "head", normalise(model, "last", x), DIMS(alphabet));
}

void characters_build_forward(Net *net, const int *sizes) {
    Transformer model;
    nn_output("logits", forward(&model, net, sizes));
}

void characters_build_step(Net *net, const int *sizes) {
    Transformer model;
    Value logits = forward(&model, net, sizes);
    int count = (int)dims_size(DIMS(sizes[0], sizes[1]));
    Value targets = nn_input(net, "targets", DTYPE_I32, DIMS(count));
    Value loss =
        nn_cross_entropy(nn_reshape(nn_stage(logits), DIMS(count, nn_length(logits, -1))), targets);
    nn_output("loss", loss);
    Adam adam = nn_adam_begin(nn_input(net, "rate", DTYPE_F32, SCALAR), ADAM_OPTIONS);
    for (int i = 0; i < model.weights.count; i++) {
        Value weight = model.weights.items[i];
        if (weight->dims.rank > 1) {
            nn_adamw(&adam, weight, nn_gradient(loss, weight), WEIGHT_DECAY);
        } else {
            nn_adam(&adam, weight, nn_gradient(loss, weight));
        }
    }
}
