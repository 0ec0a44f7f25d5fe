// Reads config.json. A key that is left out has the value that Hugging Face's GPT2Config gives it.

#include "generate/config.h"

#include "support/files.h"
#include "support/json_file.h"

enum { WIDEST_PANEL = 64, MOST_LAYERS = 256, LARGEST_SIZE = 1 << 20, END_OF_TEXT = 50256 };

// Settings that change the arithmetic, and the one value of each that we have a program for.
static const struct {
    const char *key;
    bool value;
} switches[] = {
    {"scale_attn_weights", true},
    {"scale_attn_by_inverse_layer_idx", false},
    {"add_cross_attention", false},
    {"tie_word_embeddings", true},
};

// Names for GELU in its form with tanh.
static const char *const activations[] = {"gelu_new", "gelu_pytorch_tanh", "gelu_fast", NULL};

static const cJSON *setting(const cJSON *root, const char *key) {
    const cJSON *value = json_field(root, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static bool check_architecture(const char *path, const cJSON *root, GError **error) {
    if (!g_str_equal(json_text(root, "model_type"), "gpt2")) {
        return error_set(
            error, "%s: the model_type is \"%s\", and the only architecture supported is \"gpt2\"",
            path, json_text(root, "model_type"));
    }
    const char *class =
        cJSON_GetStringValue(cJSON_GetArrayItem(json_field(root, "architectures"), 0));
    if (class && !g_str_equal(class, "GPT2LMHeadModel") && !g_str_equal(class, "GPT2Model")) {
        return error_set(error, "%s: the architecture is %s, and only GPT2LMHeadModel is supported",
                         path, class);
    }
    const char *activation = json_text(root, "activation_function");
    if (setting(root, "activation_function") && !g_strv_contains(activations, activation)) {
        return error_set(error,
                         "%s: the activation_function is \"%s\", and only \"%s\" is supported",
                         path, activation, activations[0]);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(switches); index++) {
        const cJSON *value = setting(root, switches[index].key);
        if (value && !(switches[index].value ? cJSON_IsTrue(value) : cJSON_IsFalse(value))) {
            return error_set(error, "%s: %s is supported only when it is %s", path,
                             switches[index].key, switches[index].value ? "true" : "false");
        }
    }
    return true;
}

static bool read_size(const char *path, const cJSON *root, const char *key, int most, size_t *size,
                      GError **error) {
    int value = setting(root, key) ? json_count(root, key) : (int)*size;
    *size = (size_t)value;
    return (value >= 1 && value <= most) ||
           error_set(error, "%s: %s must be a whole number from 1 to %d", path, key, most);
}

static bool read_sizes(const char *path, const cJSON *root, Config *config, GError **error) {
    if (!read_size(path, root, "n_layer", MOST_LAYERS, &config->layers, error) ||
        !read_size(path, root, "n_head", LARGEST_SIZE, &config->heads, error) ||
        !read_size(path, root, "n_embd", LARGEST_SIZE / 4, &config->width, error) ||
        !read_size(path, root, "vocab_size", LARGEST_SIZE, &config->vocabulary, error) ||
        !read_size(path, root, "n_positions", LARGEST_SIZE, &config->context, error)) {
        return false;
    }
    config->hidden = 4 * config->width;
    return read_size(path, root, "n_inner", LARGEST_SIZE, &config->hidden, error) &&
           (config->width % config->heads == 0 ||
            error_set(error, "%s: n_head, %zu, does not divide n_embd, %zu", path, config->heads,
                      config->width));
}

static int read_token(const cJSON *root, const char *key, size_t vocabulary) {
    int token = json_field(root, key) ? json_count(root, key) : END_OF_TEXT;
    return token < (int)vocabulary ? token : -1;
}

bool config_read(Config *config, const char *folder, GError **error) {
    *config =
        (Config){.layers = 12, .heads = 12, .width = 768, .vocabulary = 50257, .context = 1024};
    g_autofree char *path = g_build_filename(folder, "config.json", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return error_set(error, "there is no %s; `make model` downloads GPT-2", path);
    }
    g_autoptr(cJSON) root = json_read(path, error);
    if (!root || !check_architecture(path, root, error) || !read_sizes(path, root, config, error)) {
        return false;
    }
    config->first_token = read_token(root, "bos_token_id", config->vocabulary);
    config->last_token = read_token(root, "eos_token_id", config->vocabulary);
    const cJSON *epsilon = setting(root, "layer_norm_epsilon");
    double value = epsilon ? cJSON_GetNumberValue(epsilon) : 1e-5;
    if (!(value >= 0 && value <= 1)) {
        return error_set(error, "%s: layer_norm_epsilon must be a number from 0 to 1", path);
    }
    config->epsilon = (float)value;
    return true;
}

// A weight and its bias. With `in` 0 it is a layer norm's.
static void add_pair(GArray *weights, const char *prefix, const char *name, size_t in, size_t out) {
    Weight bias = {.rank = 1, .shape = {out}};
    Weight weight = in ? (Weight){.rank = 2, .shape = {in, out}, .layout = LAYOUT_PANELS} : bias;
    g_snprintf(weight.name, sizeof weight.name, "%s%s.weight", prefix, name);
    g_snprintf(bias.name, sizeof bias.name, "%s%s.bias", prefix, name);
    g_array_append_vals(weights, (Weight[]){weight, bias}, 2);
}

GArray *config_weights(const Config *config) {
    size_t width = config->width;
    const Weight tables[] = {
        {"wte.weight", 2, {config->vocabulary, width}, LAYOUT_TRANSPOSED_PANELS},
        {"wpe.weight", 2, {config->context, width}, LAYOUT_PLAIN},
    };
    GArray *weights = g_array_new(FALSE, FALSE, sizeof(Weight));
    g_array_append_vals(weights, tables, G_N_ELEMENTS(tables));
    for (size_t layer = 0; layer < config->layers; layer++) {
        g_autofree char *prefix = g_strdup_printf("h.%zu.", layer);
        add_pair(weights, prefix, "ln_1", 0, width);
        add_pair(weights, prefix, "attn.c_attn", width, 3 * width);
        add_pair(weights, prefix, "attn.c_proj", width, width);
        add_pair(weights, prefix, "ln_2", 0, width);
        add_pair(weights, prefix, "mlp.c_fc", width, config->hidden);
        add_pair(weights, prefix, "mlp.c_proj", config->hidden, width);
    }
    add_pair(weights, "", "ln_f", 0, width);
    return weights;
}

size_t config_panel(const Config *config) {
    size_t panel = WIDEST_PANEL;
    while (config->width % panel != 0 || config->hidden % panel != 0) {
        panel /= 2;
    }
    return panel;
}

size_t config_padded_vocabulary(const Config *config) {
    size_t panel = config_panel(config);
    return (config->vocabulary + panel - 1) / panel * panel;
}
