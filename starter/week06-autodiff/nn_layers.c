// Activations, normalisation, attention, embedding and a loss. The contracts are in nn_layers.h.
#include "nn_layers.h"

#include <math.h>

Value nn_relu(Value x) {
    return nn_max(x, nn_float(x, 0));
}

Value nn_sigmoid(Value x) {
    // Much further down the exponential is infinite, and the gradient would be 0 * inf.
    Value clamped = nn_max(x, nn_float(x, -87));
    return nn_recip(nn_shift(nn_exp(nn_scale(clamped, -1)), 1));
}

// x / 2 * (1 + tanh(z)) is x * sigmoid(2 * z), where z = sqrt(2 / pi) * (x + 0.044715 * x^3).
Value nn_gelu(Value x) {
    Value cubic = nn_mul(x, nn_shift(nn_scale(nn_mul(x, x), 0.044715f), 1));
    return nn_mul(x, nn_sigmoid(nn_scale(cubic, 1.59576912f)));
}

static bool is_row_of(Value row, Value x) {
    return dims_equal(row->dims, DIMS(nn_length(x, -1)));
}

Value nn_linear(Value x, Value weight, Value bias) {
    nn_require(is_row_of(bias, weight), "linear", weight, bias, "it takes [in, out] and [out]");
    return nn_add(nn_matmul(x, weight), bias);
}

// With its row's largest element at 0, no exponential overflows. Softmax does not depend on that
// shift, so no gradient need pass through it.
static Value below_zero(Value x) {
    return nn_sub(x, nn_unsqueeze(nn_detach(nn_fold(x, "max", -1, 1)), -1));
}

Value nn_softmax(Value x) {
    Value powers = nn_exp(below_zero(x));
    return nn_div(powers, nn_unsqueeze(nn_sum(powers, -1), -1));
}

Value nn_log_softmax(Value x) {
    Value shifted = below_zero(x);
    return nn_sub(shifted, nn_unsqueeze(nn_log(nn_sum(nn_exp(shifted), -1)), -1));
}

Value nn_layer_norm(Value x, Value gain, Value bias, float epsilon) {
    return nn_layer_norm_by(x, gain, bias, nn_float(x, epsilon));
}

Value nn_layer_norm_by(Value x, Value gain, Value bias, Value epsilon) {
    nn_require(is_row_of(gain, x), "layer_norm", x, gain, "the gain is not as long as a row");
    nn_require(is_row_of(bias, x), "layer_norm", x, bias, "the bias is not as long as a row");
    Value centred = nn_sub(x, nn_unsqueeze(nn_mean(x, -1), -1));
    Value deviation = nn_sqrt(nn_add(nn_mean(nn_mul(centred, centred), -1), epsilon));
    return nn_add(nn_mul(nn_div(centred, nn_unsqueeze(deviation, -1)), gain), bias);
}

static Value hide_the_future(Value scores) {
    Value queries = nn_unsqueeze(nn_arange(scores, nn_length(scores, -2)), -1);
    Value is_future = nn_less(queries, nn_arange(scores, nn_length(scores, -1)));
    return nn_where(is_future, nn_float(scores, -INFINITY), scores);
}

Value nn_attention(Value query, Value key, Value value, bool is_causal) {
    nn_require(nn_length(query, -1) == nn_length(key, -1), "attention", query, key,
               "queries and keys must have one width");
    nn_require(nn_length(key, -2) == nn_length(value, -2), "attention", key, value,
               "each key needs one value");
    float scale = 1 / sqrtf((float)nn_length(query, -1));
    Value scores = nn_scale(nn_matmul(query, nn_transpose(key)), scale); // [..., m, n]
    return nn_matmul(nn_softmax(is_causal ? hide_the_future(scores) : scores), value);
}

Value nn_embedding(Value table, Value ids) {
    nn_require(table->dims.rank >= 1 && ids->dtype == DTYPE_I32, "embedding", table, ids,
               "it takes a table and i32 ids");
    Value rows = nn_mod(ids, nn_int(ids, nn_length(table, 0)));
    Dims dims = dims_splice(table->dims, 0, 1, ids->dims);
    return nn_bind(ids->net, (Binding){"gather", {table, rows}, NULL, table->dtype, .dims = dims});
}

Value nn_cross_entropy(Value logits, Value labels) {
    nn_require(logits->dims.rank == 2 && labels->dtype == DTYPE_I32 &&
                   dims_equal(labels->dims, DIMS(nn_length(logits, 0))),
               "cross_entropy", logits, labels, "it takes f32[batch classes] and i32[batch]");
    Value classes = nn_arange(logits, nn_length(logits, 1));
    Value is_other = nn_differs(nn_unsqueeze(labels, -1), classes);
    Value zero = nn_float(logits, 0);
    Value chosen = nn_where(is_other, zero, nn_log_softmax(logits));
    return nn_scale(nn_mean(nn_sum(chosen, -1), 0), -1);
}
