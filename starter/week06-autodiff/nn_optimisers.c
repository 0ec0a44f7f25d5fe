// Steps that move a weight against its gradient, and store it back.
#include "nn_layers.h"

static void check_step(const char *op, Value weight, Value gradient, Value rate) {
    nn_require(dims_equal(weight->dims, gradient->dims), op, weight, gradient, "the shapes differ");
    nn_require(rate->dims.rank == 0, op, weight, rate, "the rate is not a scalar");
}

void nn_sgd(Value weight, Value gradient, Value rate) {
    check_step("sgd", weight, gradient, rate);
    nn_update(weight, nn_add(weight, nn_mul(gradient, nn_scale(rate, -1))));
}

// Keeps a moving average of `sample` in a new buffer, and returns it with this sample counted.
static Value moving_average(const char *name, Value sample, float decay) {
    Value old = nn_input(sample->net, name, DTYPE_F32, sample->dims);
    Value kept = nn_scale(old, decay);
    Value average = nn_add(kept, nn_scale(sample, 1 - decay));
    nn_update(old, average);
    return average;
}

// An average that starts from zero is too small by the factor 1 - decay^steps. That factor is the
// same moving average of the constant 1, so no step counter and no power is needed.
Adam nn_adam_begin(Value rate, AdamOptions options) {
    Value one = nn_float(rate, 1);
    Value mean_share = moving_average("mean_share", one, options.mean_decay);
    Value square_share = moving_average("square_share", one, options.square_decay);
    Value step_size = nn_div(nn_scale(rate, -1), mean_share);
    return (Adam){options, rate, step_size, nn_recip(square_share)};
}

static Value adam_change(const Adam *adam, Value weight, Value gradient) {
    check_step("adam", weight, gradient, adam->step_size);
    Arena *arena = weight->net->arena;
    const char *name = nn_input_name(weight);
    Value mean =
        moving_average(text_format(arena, "%s_mean", name), gradient, adam->options.mean_decay);
    Value square = moving_average(text_format(arena, "%s_square", name), nn_mul(gradient, gradient),
                                  adam->options.square_decay);
    Value size = nn_shift(nn_sqrt(nn_mul(square, adam->square_correction)), adam->options.epsilon);
    return nn_mul(nn_div(mean, size), adam->step_size);
}

void nn_adam(const Adam *adam, Value weight, Value gradient) {
    nn_update(weight, nn_add(weight, adam_change(adam, weight, gradient)));
}

void nn_adamw(const Adam *adam, Value weight, Value gradient, float decay) {
    Value shrunk = nn_mul(weight, nn_shift(nn_scale(adam->rate, -decay), 1));
    nn_update(weight, nn_add(shrunk, adam_change(adam, weight, gradient)));
}
