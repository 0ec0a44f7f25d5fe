// A GPT-2 model's config.json, and the weights that it calls for.

#ifndef GENERATE_CONFIG_H
#define GENERATE_CONFIG_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    size_t layers, heads, width, hidden, vocabulary, context;
    float epsilon;
    int first_token, last_token; // which open and end a text; -1 if there is none
} Config;

// How the kernels want a weight. A matrix is cut into panels of columns: see gpt2.c in week 10.
typedef enum { LAYOUT_PLAIN, LAYOUT_PANELS, LAYOUT_TRANSPOSED_PANELS } Layout;

typedef struct {
    char name[40]; // as its publisher has it, less any "transformer."
    int rank;
    size_t shape[2];
    Layout layout;
} Weight;

// Refuses whatever would need another program than `uirc model gpt2`.
bool config_read(Config *config, const char *folder, GError **error);

// An array of Weight, in the order of the program's buffers.
GArray *config_weights(const Config *config);

// The columns in a panel, and the vocabulary rounded up to whole panels.
size_t config_panel(const Config *config);
size_t config_padded_vocabulary(const Config *config);

#endif
