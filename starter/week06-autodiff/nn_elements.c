// The tensor library's ops on single elements. The programs leave broadcasting to week 6's sugar,
// so all that happens here is working out the shape that it will give.
#include "nn.h"

#define LOG2_OF_E 1.44269504f
#define LOG_OF_2 0.693147181f

static Dims broadcast(const char *op, Value x, Value y) {
    Dims longer = x->dims.rank >= y->dims.rank ? x->dims : y->dims;
    Dims shorter = x->dims.rank >= y->dims.rank ? y->dims : x->dims;
    for (int i = 0; i < shorter.rank; i++) {
        int *length = &longer.at[longer.rank - shorter.rank + i];
        nn_require(*length == shorter.at[i] || *length == 1 || shorter.at[i] == 1, op, x, y,
                   "the shapes do not broadcast");
        *length = *length == 1 ? shorter.at[i] : *length;
    }
    return longer;
}

static Value binary(const char *op, Value x, Value y, Dtype result) {
    nn_require(x->dtype == y->dtype, op, x, y, "the dtypes differ");
    return nn_bind(x->net, (Binding){op, {x, y}, NULL, result, .dims = broadcast(op, x, y)});
}

static Value on_integers(const char *op, Value x, Value y) {
    nn_require(x->dtype == DTYPE_I32, op, x, y, "it takes i32");
    return binary(op, x, y, DTYPE_I32);
}

static Value on_floats(const char *op, Value x) {
    nn_require(x->dtype == DTYPE_F32, op, x, NULL, "it takes f32");
    return nn_bind(x->net, (Binding){op, {x}, NULL, DTYPE_F32, .dims = x->dims});
}

Value nn_add(Value x, Value y) {
    return binary("add", x, y, x->dtype);
}

Value nn_sub(Value x, Value y) {
    return nn_add(x, nn_mul(y, y->dtype == DTYPE_F32 ? nn_float(y, -1) : nn_int(y, -1)));
}

Value nn_mul(Value x, Value y) {
    return binary("mul", x, y, x->dtype);
}

Value nn_div(Value x, Value y) {
    return nn_mul(x, nn_recip(y));
}

Value nn_mod(Value x, Value y) {
    return on_integers("mod", x, y);
}

Value nn_max(Value x, Value y) {
    return binary("max", x, y, x->dtype);
}

Value nn_less(Value x, Value y) {
    return binary("cmplt", x, y, DTYPE_BOOL);
}

Value nn_differs(Value x, Value y) {
    return nn_cast(on_integers("xor", x, y), DTYPE_BOOL);
}

Value nn_where(Value condition, Value x, Value y) {
    nn_require(condition->dtype == DTYPE_BOOL, "where", condition, x, "the condition is not bool");
    nn_require(x->dtype == y->dtype, "where", x, y, "the dtypes differ");
    Binding sides = {.net = x->net, .dtype = x->dtype, .dims = broadcast("where", x, y)};
    Dims dims = broadcast("where", condition, &sides);
    return nn_bind(x->net, (Binding){"where", {condition, x, y}, NULL, x->dtype, .dims = dims});
}

Value nn_scale(Value x, float factor) {
    return nn_mul(x, nn_float(x, factor));
}

Value nn_shift(Value x, float addend) {
    return nn_add(x, nn_float(x, addend));
}

Value nn_recip(Value x) {
    return on_floats("recip", x);
}

Value nn_sqrt(Value x) {
    return on_floats("sqrt", x);
}

Value nn_exp(Value x) {
    return on_floats("exp2", nn_scale(x, LOG2_OF_E));
}

Value nn_log(Value x) {
    return nn_scale(on_floats("log2", x), LOG_OF_2);
}

Value nn_detach(Value x) {
    return on_floats("detach", x);
}

Value nn_gradient(Value loss, Value x) {
    nn_require(loss->dims.rank == 0 && loss->dtype == DTYPE_F32 && x->dtype == DTYPE_F32,
               "gradient", loss, x, "it takes a scalar f32 and an f32");
    return nn_bind(x->net, (Binding){"gradient", {loss, x}, NULL, DTYPE_F32, .dims = x->dims});
}
