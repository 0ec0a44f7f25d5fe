// GPT-2, written for generating text. One call reads ROWS tokens that begin at the position
// `start`, adds their keys and values to the caches, and gives the logits of the token after row
// `last`.
//
// `uirlab generate` relies on the order of the buffers: tokens, start, last, epsilon, the weights
// in the order of read_weights, two caches for each layer, and the logits.
//
// A matrix [in, out] is kept in panels, as [out / PANEL, in, PANEL]. Every sum over `in` is strict,
// and yet a kernel reads each panel straight through, with PANEL sums side by side. No order of
// addition depends on ROWS, so reading a prompt gives the bits that decoding it would.
#include <math.h>

#include "nn_layers.h"
#include "transformers.h"

typedef struct {
    int rows, window, layers, heads, width, hidden, vocabulary, context, panel;
} Sizes;

// A matrix and its bias, or a layer norm's gain and bias.
typedef struct {
    Value weight, bias;
} Pair;

typedef struct {
    Pair attention_norm, attention_in, attention_out, mlp_norm, mlp_in, mlp_out;
} Block;

typedef struct {
    Value tokens;    // [vocabulary / panel, width, panel]: the embedding, and also the last matrix
    Value positions; // [context, width]
    Block *blocks;
    Pair last_norm;
} Weights;

static Value floats(Net *net, const char *name, int layer, const char *part, Dims dims) {
    return nn_input(net, text_format(net->arena, "%s%d%s", name, layer, part), DTYPE_F32, dims);
}

static Pair read_norm(Net *net, const char *name, int layer, int width) {
    Value gain = floats(net, name, layer, "_gain", DIMS(width));
    return (Pair){gain, floats(net, name, layer, "_bias", DIMS(width))};
}

static Pair read_matrix(Net *net, const char *name, int layer, Dims in_out, int panel) {
    int in = in_out.at[0], panels = in_out.at[1] / panel;
    Value weight = floats(net, name, layer, "", DIMS(panels, in, panel));
    return (Pair){weight, floats(net, name, layer, "_bias", DIMS(panels, panel))};
}

static Weights read_weights(Net *net, Sizes n) {
    Weights weights = {.blocks = NEW(net->arena, Block, n.layers)};
    Dims table = DIMS(n.vocabulary / n.panel, n.width, n.panel);
    weights.tokens = nn_input(net, "token_table", DTYPE_F32, table);
    weights.positions = nn_input(net, "position_table", DTYPE_F32, DIMS(n.context, n.width));
    for (int i = 0; i < n.layers; i++) {
        Block *block = &weights.blocks[i];
        block->attention_norm = read_norm(net, "attention_norm", i, n.width);
        block->attention_in = read_matrix(net, "qkv", i, DIMS(n.width, 3 * n.width), n.panel);
        block->attention_out = read_matrix(net, "mix", i, DIMS(n.width, n.width), n.panel);
        block->mlp_norm = read_norm(net, "mlp_norm", i, n.width);
        block->mlp_in = read_matrix(net, "up", i, DIMS(n.width, n.hidden), n.panel);
        block->mlp_out = read_matrix(net, "down", i, DIMS(n.hidden, n.width), n.panel);
    }
    weights.last_norm = read_norm(net, "norm", n.layers, n.width);
    return weights;
}

// From x[rows, in] to [rows, panels, panel].
static Value times_panels(Value x, Value panels) {
    Value columns = nn_reshape(x, DIMS(nn_length(x, 0), 1, nn_length(x, 1), 1));
    return nn_fold(nn_mul(columns, panels), "add", 2, 1);
}

static Value linear(Value x, Pair matrix) {
    return nn_add(times_panels(x, matrix.weight), matrix.bias);
}

// Holds x in the shape that it was computed in, so that no loop has to divide an index, and gives
// it as [rows, all the rest].
static Value hold_rows(Value x) {
    int rows = nn_length(x, 0);
    return nn_reshape(nn_stage(x), DIMS(rows, (int)(dims_size(x->dims) / rows)));
}

static Value add_branch(Value x, Value branch) {
    return hold_rows(nn_add(nn_reshape(x, branch->dims), branch));
}

static Value normalise(Value x, Pair norm, Value epsilon) {
    return hold_rows(nn_layer_norm_by(x, norm.weight, norm.bias, epsilon));
}

// Puts rows[rows, heads, depth] into a cache from `start` on. Its positions are along `axis`. This
// says what every element becomes; a good compiler writes only the new ones.
static void remember(Value cache, int axis, Value rows, Value start) {
    Value row = nn_sub(nn_arange(cache, nn_length(cache, axis)), start); // [window]
    Value is_new =
        nn_mul(nn_less(nn_int(row, -1), row), nn_less(row, nn_int(row, nn_length(rows, 0))));
    Value where = axis == 1 ? nn_unsqueeze(is_new, -1) : is_new;
    nn_update(cache, nn_where(where, nn_move_axis(nn_embedding(rows, row), 0, axis), cache));
}

// From qkv[rows, 3, heads, depth] to [rows, heads, depth].
static Value attend(Value qkv, int layer, int window, Value start) {
    int rows = nn_length(qkv, 0), heads = nn_length(qkv, 2), depth = nn_length(qkv, 3);
    Value parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = nn_reshape(nn_slice(qkv, 1, i, 1), DIMS(rows, heads, depth));
    }
    Value keys = floats(qkv->net, "keys", layer, "", DIMS(heads, depth, window));
    Value values = floats(qkv->net, "values", layer, "", DIMS(heads, window, depth));
    // Next to the scores, the loop over the values' rows could be fused with theirs, and then the
    // last matmul, which reads all those rows, could not.
    remember(values, 1, parts[2], start);
    remember(keys, 2, parts[1], start);
    keys = nn_updated(keys);
    values = nn_updated(values);

    Value products = nn_matmul(nn_move_axis(parts[0], 0, 1), keys); // [heads, rows, window]
    Value positions = nn_unsqueeze(nn_add(nn_arange(qkv, rows), start), -1);
    Value is_future = nn_less(positions, nn_arange(qkv, window));
    Value scores =
        nn_where(is_future, nn_float(qkv, -INFINITY), nn_scale(products, 1 / sqrtf((float)depth)));
    // Held by heads first, like the scores, so that all of attention can go a few rows at a time.
    return nn_move_axis(nn_stage(nn_matmul(nn_softmax(scores), values)), 0, 1);
}

// UIR must be able to prove that all the rows fall inside the window.
static Value read_start(Net *net, int rows, int window) {
    if (rows > window) {
        fail("ROWS may not be more than WINDOW");
    }
    Value start = nn_input(net, "start", DTYPE_I32, SCALAR);
    return nn_mod(start, nn_int(start, window - rows + 1));
}

void gpt2_build_attention(Net *net, const int *sizes) {
    int rows = sizes[0], window = sizes[1], heads = sizes[2], depth = sizes[3];
    Value qkv = nn_input(net, "qkv", DTYPE_F32, DIMS(rows, 3, heads, depth));
    nn_output("out", attend(qkv, 0, window, read_start(net, rows, window)));
}

static Sizes read_sizes(const int *sizes) {
    Sizes n = {sizes[0], sizes[1], sizes[2], sizes[3], sizes[4],
               sizes[5], sizes[6], sizes[7], sizes[8]};
    if (n.width % n.heads || n.width % n.panel || n.hidden % n.panel || n.vocabulary % n.panel) {
        fail("HEADS must divide WIDTH, and PANEL must divide WIDTH, HIDDEN and VOCABULARY");
    }
    if (n.width > INT32_MAX / 3 / n.width) {
        fail("WIDTH is too large: a buffer holds at most 2^31 - 1 elements");
    }
    return n;
}

void gpt2_build(Net *net, const int *sizes) {
    Sizes n = read_sizes(sizes);
    Value tokens = nn_input(net, "tokens", DTYPE_I32, DIMS(n.rows));
    Value start = read_start(net, n.rows, n.window);
    Value last = nn_input(net, "last", DTYPE_I32, DIMS(1));
    Value epsilon = nn_input(net, "epsilon", DTYPE_F32, SCALAR);
    Weights weights = read_weights(net, n);

    Value table = nn_reshape(nn_transpose(weights.tokens), DIMS(n.vocabulary, n.width));
    Value places = nn_embedding(weights.positions, nn_add(nn_arange(tokens, n.rows), start));
    Value x = hold_rows(nn_add(nn_embedding(table, tokens), places)); // [rows, width]
    for (int i = 0; i < n.layers; i++) {
        const Block *block = &weights.blocks[i];
        Value qkv =
            nn_stage(linear(normalise(x, block->attention_norm, epsilon), block->attention_in));
        qkv = nn_reshape(qkv, DIMS(n.rows, 3, n.heads, n.width / n.heads));
        x = add_branch(x, linear(hold_rows(attend(qkv, i, n.window, start)), block->attention_out));
        Value hidden = nn_gelu(linear(normalise(x, block->mlp_norm, epsilon), block->mlp_in));
        x = add_branch(x, linear(hold_rows(hidden), block->mlp_out));
    }
    Value row = normalise(hold_rows(nn_embedding(x, last)), weights.last_norm, epsilon);
    nn_output("logits", times_panels(row, weights.tokens));
}
