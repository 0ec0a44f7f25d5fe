// Makes the tiny model's config, tokenizer and weights.

#include "generate/tiny.h"

#include "engine/weights.h"
#include "generate/config.h"
#include "generate/safetensors.h"
#include "generate/tokenizer.h"
#include "support/files.h"

#include <errno.h>

enum { BYTE_COUNT = 256, LAYERS = 2, HEADS = 2, WIDTH = 32, CONTEXT = 512 };

// Ġ stands for a space.
static const char *const merges[] = {
    "Ġ t", "h e", "Ġ a", "i n", "Ġt he", "e r", "o n",  "r e",  "Ġ s", "Ġ o",   "e n",
    "Ġ c", "a t", "Ġ w", "i s", "o r",   "e s", "in g", "Ġo f", "n d", "Ġa nd", "Ġt o",
};

static bool write_text(const char *folder, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents(path, text, -1, error);
}

static bool write_tokenizer(const char *folder, GError **error) {
    g_autoptr(cJSON) vocabulary = cJSON_CreateObject();
    g_autoptr(GString) lines = g_string_new("#version: 0.2\n");
    int id = 0;
    for (; id < BYTE_COUNT; id++) {
        char letter[8] = {0};
        g_unichar_to_utf8(tokenizer_letter((guint8)id), letter);
        cJSON_AddNumberToObject(vocabulary, letter, id);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(merges); index++) {
        g_autoptr(GString) token = g_string_new(merges[index]);
        g_string_replace(token, " ", "", 0);
        cJSON_AddNumberToObject(vocabulary, token->str, id++);
        g_string_append_printf(lines, "%s\n", merges[index]);
    }
    cJSON_AddNumberToObject(vocabulary, END_OF_TEXT_TOKEN, id);
    g_autofree char *path = g_build_filename(folder, "vocab.json", NULL);
    return json_file_write(path, vocabulary, error) &&
           write_text(folder, "merges.txt", lines->str, error);
}

static bool write_config(const char *folder, GError **error) {
    int last = BYTE_COUNT + G_N_ELEMENTS(merges);
    g_autofree char *text = g_strdup_printf(
        "{\n  \"model_type\": \"gpt2\",\n  \"n_layer\": %d,\n  \"n_head\": %d,\n  \"n_embd\": %d,\n"
        "  \"n_positions\": %d,\n  \"vocab_size\": %d,\n  \"bos_token_id\": %d,\n  "
        "\"eos_token_id\": %d\n}\n",
        LAYERS, HEADS, WIDTH, CONTEXT, last + 1, last, last);
    return write_text(folder, "config.json", text, error);
}

// They are far larger than a trained model's, so that every layer sways the choice of token.
static bool write_weights(const char *folder, const Config *config, guint32 seed, GError **error) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) weights = config_weights(config);
    SafetensorsDraft draft = safetensors_draft();
    cJSON_AddStringToObject(draft.metadata, "format", "pt");
    for (guint index = 0; index < weights->len; index++) {
        const Weight *weight = &g_array_index(weights, Weight, index);
        size_t count = weight->shape[0] * (weight->rank == 2 ? weight->shape[1] : 1);
        bool is_gain = weight->rank == 1 && g_str_has_suffix(weight->name, "weight");
        g_autofree float *numbers = g_new(float, count);
        weights_fill(numbers, count, is_gain ? 2 : weight->rank == 2 ? 0.25f : 0.125f, random);
        safetensors_add(&draft, weight->name, weight->rank, weight->shape, numbers);
    }
    g_autofree char *path = g_build_filename(folder, "model.safetensors", NULL);
    return safetensors_save(&draft, path, error);
}

bool tiny_write(const char *folder, guint32 seed, GError **error) {
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return error_set(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    }
    g_autoptr(GPtrArray) names = files_list(folder, error);
    if (names && names->len > 0) {
        return error_set(error, "%s is not empty, and a model there would be lost", folder);
    }
    Config config;
    return names && write_config(folder, error) && write_tokenizer(folder, error) &&
           config_read(&config, folder, error) && write_weights(folder, &config, seed, error);
}
