// A classifier with one hidden layer: its forward pass, its gradients and its training steps.
//
// `uirlab train` relies on the order of the buffers. It is x, the four weights, and then either the
// logits, or the labels, the loss, the rate and the optimiser's state.
#include "models.h"
#include "nn_layers.h"

enum { WEIGHT_COUNT = 4 };

static const char *const weight_names[WEIGHT_COUNT] = {"w1", "b1", "w2", "b2"};

typedef struct {
    Value weights[WEIGHT_COUNT], gradients[WEIGHT_COUNT];
    Value logits; // [batch, classes]
} Mlp;

static Mlp forward(Net *net, const int *sizes) {
    int batch = sizes[0], inputs = sizes[1], hidden = sizes[2], classes = sizes[3];
    Value x = nn_input(net, "x", DTYPE_F32, DIMS(batch, inputs));
    Dims dims[] = {DIMS(inputs, hidden), DIMS(hidden), DIMS(hidden, classes), DIMS(classes)};
    Mlp mlp = {0};
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        mlp.weights[i] = nn_input(net, weight_names[i], DTYPE_F32, dims[i]);
    }
    Value features = nn_relu(nn_linear(x, mlp.weights[0], mlp.weights[1])); // [batch, hidden]
    mlp.logits = nn_linear(features, mlp.weights[2], mlp.weights[3]);
    return mlp;
}

static Mlp backward(Net *net, const int *sizes) {
    Mlp mlp = forward(net, sizes);
    Value loss = nn_cross_entropy(mlp.logits, nn_input(net, "labels", DTYPE_I32, DIMS(sizes[0])));
    nn_output("loss", loss);
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        mlp.gradients[i] = nn_gradient(loss, mlp.weights[i]);
    }
    return mlp;
}

static void mlp_forward(Net *net, const int *sizes) {
    nn_output("logits", forward(net, sizes).logits);
}

static void mlp_gradients(Net *net, const int *sizes) {
    Mlp mlp = backward(net, sizes);
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        nn_output(text_format(net->arena, "%s_gradient", weight_names[i]), mlp.gradients[i]);
    }
}

static void mlp_sgd(Net *net, const int *sizes) {
    Mlp mlp = backward(net, sizes);
    Value rate = nn_input(net, "rate", DTYPE_F32, SCALAR);
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        nn_sgd(mlp.weights[i], mlp.gradients[i], rate);
    }
}

static void mlp_adam(Net *net, const int *sizes) {
    Mlp mlp = backward(net, sizes);
    Adam adam = nn_adam_begin(nn_input(net, "rate", DTYPE_F32, SCALAR), ADAM_DEFAULTS);
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        nn_adam(&adam, mlp.weights[i], mlp.gradients[i]);
    }
}

#define SIZES "BATCH INPUTS HIDDEN CLASSES"

const Model models_of_networks[] = {
    {"mlp-forward", SIZES, "Finds the logits of a two-layer classifier", mlp_forward},
    {"mlp-gradients", SIZES, "Finds a two-layer classifier's loss and gradients", mlp_gradients},
    {"mlp-sgd", SIZES, "Trains a two-layer classifier for one step of SGD", mlp_sgd},
    {"mlp-adam", SIZES, "Trains a two-layer classifier for one step of Adam", mlp_adam},
    {0},
};
