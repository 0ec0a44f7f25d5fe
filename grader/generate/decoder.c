// Two programs share the weights and the caches: one reads many tokens at once, and one a single
// token. Their sizes come from short lists, so most runs find their kernels compiled already.

#include "generate/decoder.h"

// The buffers of `uirc model gpt2`. The caches follow the weights, and the logits are last.
enum { SLOT_TOKENS, SLOT_START, SLOT_LAST, SLOT_EPSILON, SLOT_WEIGHTS };

// From this length on, a softmax adds in the same lanes, so the window changes no bit.
enum { SMALLEST_WINDOW = 128 };

// Every call reads all the weights, which takes about as long as the arithmetic of this many rows.
enum { ROWS_IN_A_READ = 20 };

static size_t cost_of(size_t prompt, size_t rows) {
    return (prompt + rows - 1) / rows * (rows + ROWS_IN_A_READ);
}

// A last call may be mostly padding.
static size_t rows_for(size_t prompt) {
    static const size_t choices[] = {16, 64, 256};
    size_t best = prompt == 1 ? 1 : choices[0];
    for (size_t index = 1; index < G_N_ELEMENTS(choices); index++) {
        best = cost_of(prompt, choices[index]) < cost_of(prompt, best) ? choices[index] : best;
    }
    return best;
}

static char *name_model(const Config *config, size_t rows, size_t window) {
    return g_strdup_printf("gpt2 %zu %zu %zu %zu %zu %zu %zu %zu %zu", rows, window, config->layers,
                           config->heads, config->width, config->hidden,
                           config_padded_vocabulary(config), config->context, config_panel(config));
}

Result decoder_open(Decoder *decoder, const Backing *backing, const Config *config,
                    Constants *weights, size_t prompt, size_t total) {
    *decoder = (Decoder){.rows = rows_for(prompt)};
    size_t window = MAX(SMALLEST_WINDOW, decoder->rows);
    while (window < total) {
        window *= 2;
    }
    g_autofree char *many = name_model(config, decoder->rows, window);
    g_autofree char *one =
        decoder->rows > 1 && total > prompt ? name_model(config, 1, window) : NULL;
    weights->first_slot = SLOT_WEIGHTS;
    EngineSpec spec = {backing, {many, one}, MODELS_WEEK, .constants = weights};
    Result result = engine_open(&decoder->engine, &spec);
    if (result.status == STATUS_PASS) {
        *engine_floats(&decoder->engine, SLOT_EPSILON) = config->epsilon;
    }
    return result;
}

void decoder_close(Decoder *decoder) {
    engine_close(&decoder->engine);
}

// Rows beyond `count` read stale tokens. Nothing attends to them, and later tokens overwrite them.
Result decoder_read(Decoder *decoder, const int32_t *tokens, size_t count) {
    Engine *engine = &decoder->engine;
    Result result = result_pass();
    for (size_t done = 0, rows; done < count && result.status == STATUS_PASS; done += rows) {
        rows = MIN(count - done, decoder->rows);
        memcpy(engine_integers(engine, SLOT_TOKENS), tokens + done, rows * sizeof *tokens);
        *engine_integers(engine, SLOT_START) = (int32_t)decoder->position;
        *engine_integers(engine, SLOT_LAST) = (int32_t)rows - 1;
        result = engine_call(engine, rows == 1 ? engine->model_count - 1 : 0);
        decoder->position += rows;
    }
    return result;
}

const float *decoder_logits(const Decoder *decoder) {
    return engine_floats(&decoder->engine, decoder->engine.signature.array_count - 1);
}
