// Fuzzes what `uirlab generate` and `uirlab train` read: models, tokenizers, data and checkpoints.
#include "generate/panels.h"
#include "generate/stream.h"
#include "parsers.h"
#include "train/checkpoint.h"
#include "train/corpus.h"
#include "train/dataset.h"

#include <stdio.h>

enum { BYTE_COUNT = 256, VOCABULARY = 300, MOST_STEPS = 8 };

// gzip is not started. This passes a file on, as gzip does with one that is not compressed.
Process fuzz_process_run(const ProcessSpec *spec) __asm__("__wrap_process_run");

Process fuzz_process_run(const ProcessSpec *spec) {
    const char *path = spec->arguments[g_strv_length((char **)spec->arguments) - 1];
    Process process = {.err.bytes = g_strdup("")};
    REQUIRE(g_file_get_contents(path, &process.out.bytes, &process.out.length, NULL));
    return process;
}

// A refusal must say which file is at fault.
static bool require_file_named(bool is_done, GError **error) {
    REQUIRE(is_done || (*error && strstr((*error)->message, fuzz_folder())));
    return require_reason(is_done, error);
}

static void check_tensors(const char *path) {
    GError *error = NULL;
    g_autoptr(Safetensors) file = safetensors_open(path, &error);
    require_file_named(file, &error);
    for (guint index = 0; file && index < file->tensors->len; index++) {
        const Tensor *tensor = &g_array_index(file->tensors, Tensor, index);
        REQUIRE(safetensors_find(file, tensor->name) == tensor);
        if (safetensors_expect(file, tensor, tensor->rank, tensor->shape, "itself", NULL)) {
            g_autofree float *numbers = g_new(float, tensor->count);
            REQUIRE(safetensors_read(file, tensor, 0, tensor->count, numbers, NULL));
        }
    }
}

static void fuzz_raw_tensors(Span input) {
    g_autofree char *path = fuzz_write("model.safetensors", input);
    check_tensors(path);
}

// The parts are a header and data. Few mutations would keep the header's length right.
static char *write_tensors(Span input) {
    Span header = fuzz_take(&input);
    uint64_t length = header.length;
    g_autoptr(GString) file = g_string_new_len((const char *)&length, sizeof length);
    g_string_append_len(file, header.start, (gssize)header.length);
    g_string_append_len(file, input.start, (gssize)input.length);
    return fuzz_write("model.safetensors", (Span){file->str, file->len});
}

static void fuzz_tensors(Span input) {
    g_autofree char *path = write_tensors(input);
    check_tensors(path);
}

// The parts are config.json, and then the weights.
static void fuzz_weights(Span input) {
    g_free(fuzz_write("config.json", fuzz_take(&input)));
    g_free(write_tensors(input));
    g_setenv("UIRLAB_CACHE", fuzz_folder(), true);
    GError *error = NULL;
    Config config;
    if (require_file_named(config_read(&config, fuzz_folder(), &error), &error)) {
        REQUIRE(config.width % config.heads == 0 && config.last_token < (int)config.vocabulary);
        Constants constants;
        require_file_named(panels_open(&constants, fuzz_folder(), &config, &error), &error);
        panels_close(&constants);
    }
}

static void fuzz_checkpoint(Span input) {
    g_autofree char *path = write_tensors(input);
    g_autoptr(Safetensors) file = NULL;
    GError *error = NULL;
    Checkpoint checkpoint = {path, "--width 8", "text"};
    if (require_file_named(checkpoint_open(&checkpoint, MOST_STEPS, &file, &error), &error)) {
        Record record = {0};
        record_start(&record, MOST_STEPS);
        require_file_named(checkpoint_load(file, &(Engine){0}, &record, &error), &error);
        record_free(&record);
    }
}

// BYTES in the text stands for the tokens of all single bytes, which every vocabulary needs.
static void write_vocabulary(const char *name, Span text) {
    static GString *bytes;
    if (!bytes) {
        bytes = g_string_new(NULL);
        for (int byte = 0; byte < BYTE_COUNT; byte++) {
            gunichar letter = tokenizer_letter((guint8)byte);
            g_string_append_printf(bytes, "%s\"\\u%04x\":%d", byte ? "," : "", letter, byte);
        }
    }
    g_autoptr(GString) filled = fuzz_fill(text, "BYTES", bytes->str);
    g_free(fuzz_write(name, (Span){filled->str, filled->len}));
}

// What a stream prints of some tokens. Free it with g_free.
static char *print_tokens(const Tokenizer *tokenizer, const int32_t *ids, size_t count) {
    FILE *usual = stdout;
    char *text;
    size_t length;
    stdout = open_memstream(&text, &length);
    Stream stream = {.tokenizer = tokenizer};
    for (size_t index = 0; index < count; index++) {
        stream_put(&stream, ids[index]);
    }
    stream_close(&stream);
    fclose(stdout);
    stdout = usual;
    return text;
}

// Decoding an encoding gives the text, and any tokens at all decode to valid text.
static void check_tokenizer(Span input) {
    GError *error = NULL;
    Tokenizer *tokenizer = tokenizer_read(fuzz_folder(), VOCABULARY, &error);
    if (!require_file_named(tokenizer, &error)) {
        return;
    }
    g_autofree char *text = g_utf8_make_valid(input.start, (gssize)input.length);
    g_autoptr(GArray) ids = tokenizer_encode(tokenizer, (Span){text, strlen(text)});
    g_autofree char *decoded = print_tokens(tokenizer, (void *)ids->data, ids->len);
    g_autofree char *line = g_strconcat(text, *text ? "\n" : "", NULL);
    REQUIRE(g_str_equal(decoded, line));

    g_array_set_size(ids, 0);
    for (size_t at = 0; at < input.length; at++) {
        g_array_append_vals(ids, &(int32_t){(guint8)input.start[at]}, 1);
    }
    g_autofree char *noise = print_tokens(tokenizer, (void *)ids->data, ids->len);
    REQUIRE(g_utf8_validate(noise, -1, NULL));
    tokenizer_free(tokenizer);
}

// The parts are vocab.json, merges.txt and a text.
static void fuzz_vocabulary(Span input) {
    write_vocabulary("vocab.json", fuzz_take(&input));
    g_free(fuzz_write("merges.txt", fuzz_take(&input)));
    check_tokenizer(input);
}

// The parts are tokenizer.json and a text.
static void fuzz_tokenizer(Span input) {
    write_vocabulary("tokenizer.json", fuzz_take(&input));
    check_tokenizer(input);
}

static void check_examples(const Examples *examples) {
    REQUIRE(examples->count > 0 && examples->pixel_count > 0);
    g_free(g_memdup2(examples->pixels, examples->count * examples->pixel_count));
    for (size_t index = 0; index < examples->count; index++) {
        REQUIRE(examples->labels[index] < CLASS_COUNT);
    }
}

static void fuzz_idx(Span input) {
    static const char *const names[] = {"train-images-idx3-ubyte", "train-labels-idx1-ubyte",
                                        "t10k-images-idx3-ubyte", "t10k-labels-idx1-ubyte"};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        g_free(fuzz_write(names[index], fuzz_take(&input)));
    }
    GError *error = NULL;
    Dataset dataset;
    if (require_file_named(dataset_read(&dataset, fuzz_folder(), &error), &error)) {
        check_examples(&dataset.training);
        check_examples(&dataset.test);
    }
    dataset_free(&dataset);
}

static void fuzz_corpus(Span input) {
    g_free(fuzz_write("text.txt", input));
    GError *error = NULL;
    Corpus corpus;
    bool is_read = require_file_named(corpus_read(&corpus, fuzz_folder(), &error), &error);
    for (size_t index = 0; is_read && index < corpus.count; index++) {
        REQUIRE(corpus.tokens[index] < corpus.alphabet->len);
        REQUIRE(g_array_index(corpus.alphabet, gunichar, corpus.tokens[index]) != '\r');
    }
    corpus_free(&corpus);
}

const Parser parsers[] = {
    {'r', fuzz_raw_tensors}, {'s', fuzz_tensors},    {'w', fuzz_weights},
    {'k', fuzz_checkpoint},  {'v', fuzz_vocabulary}, {'t', fuzz_tokenizer},
    {'i', fuzz_idx},         {'c', fuzz_corpus},     {0},
};
