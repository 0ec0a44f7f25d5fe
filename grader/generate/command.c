// `uirlab generate`: turns the command line into a Generation, and its summary into a report.

#include "commands/commands.h"
#include "commands/options.h"
#include "generate/generation.h"
#include "generate/panels.h"
#include "generate/plain_text.h"
#include "generate/tiny.h"
#include "support/files.h"

#include <errno.h>
#include <inttypes.h>

enum { DEFAULT_TOKENS = 64, DEFAULT_TOP_K = 40, MOST_TOKENS = 1 << 20 };

// The command line, as typed.
typedef struct {
    BackingOptions backing;
    char *model, *tokens, *top_k, *temperature, *seed, *tiny;
    gboolean ids;
} Typed;

// All that a run must give back at its end.
typedef struct {
    Config config;
    Tokenizer *tokenizer;
    GArray *prompt;
    Constants weights;
    Backing backing;
} Resources;

static bool read_options(const Typed *typed, Generation *generation, uint64_t *seed,
                         GError **error) {
    uint64_t tokens = DEFAULT_TOKENS, top_k = typed->temperature ? DEFAULT_TOP_K : 1;
    char *end = "";
    double temperature = typed->temperature ? g_ascii_strtod(typed->temperature, &end) : 1;
    if (*end || !(temperature >= 0.01 && temperature <= 100)) {
        return error_set(error, "--temperature takes a number from 0.01 to 100, not '%s'",
                         typed->temperature);
    }
    bool valid = options_number("--tokens", typed->tokens, 0, MOST_TOKENS, &tokens, error) &&
                 options_number("--top-k", typed->top_k, 1, MOST_TOKENS, &top_k, error) &&
                 options_number("--seed", typed->seed, 0, UINT32_MAX, seed, error);
    generation->most_tokens = tokens;
    generation->sampler = (Sampler){top_k, temperature, g_rand_new_with_seed((guint32)*seed)};
    return valid;
}

// No more is read than could fit in the context.
static bool read_text(GString *text, const char *operand, const Resources *held, GError **error) {
    size_t context = held->config.context, most_bytes = context * held->tokenizer->longest;
    bool is_piped = g_str_equal(operand, "-");
    g_autoptr(GString) given = g_string_new(is_piped ? "" : operand);
    for (int byte; is_piped && given->len <= most_bytes && (byte = getchar()) != EOF;) {
        g_string_append_c(given, (char)byte);
    }
    if (ferror(stdin)) {
        return error_set(error, "cannot read the prompt: %s", g_strerror(errno));
    }
    if (given->len > most_bytes) {
        return error_set(error, "the prompt has far more tokens than the model's context of %zu",
                         context);
    }
    Span bytes = {given->str, given->len};
    if (is_piped) {
        return plain_text_append(text, bytes, "the prompt", error);
    }
    g_string_append(text, operand);
    return plain_text_check(bytes, "the prompt", error);
}

static GArray *read_prompt(const char *operand, const Resources *held, GError **error) {
    size_t context = held->config.context;
    g_autoptr(GString) text = g_string_new(NULL);
    if (!read_text(text, operand, held, error)) {
        return NULL;
    }
    g_autoptr(GArray) ids = tokenizer_encode(held->tokenizer, (Span){text->str, text->len});
    if (ids->len > context) {
        error_set(error, "the prompt has %u tokens, and the model's context is %zu", ids->len,
                  context);
        return NULL;
    }
    return g_steal_pointer(&ids);
}

static double seconds_between(gint64 start, gint64 end) {
    return (double)(end - start) / G_USEC_PER_SEC;
}

static void print_summary(const Generation *generation, const Summary *summary, gint64 start) {
    static const char *const stops[] = {[STOP_ENOUGH] = "",
                                        [STOP_END_OF_TEXT] = "; the model ended the text",
                                        [STOP_CONTEXT] = "; the context is full"};
    guint prompt = generation->prompt->len;
    fprintf(stderr, "\nfirst token  after %.2f s, with %s\n",
            seconds_between(start, summary->first_at), generation->backing->compiler.name);
    fprintf(stderr, "prompt       %u token%s in %.1f ms\n", prompt, prompt == 1 ? "" : "s",
            1000 * seconds_between(summary->compiled_at, summary->first_at));
    fprintf(stderr, "generated    %zu token%s", summary->tokens, summary->tokens == 1 ? "" : "s");
    if (summary->tokens > 1) {
        fprintf(stderr, ", %.1f tokens per second",
                (double)(summary->tokens - 1) /
                    seconds_between(summary->first_at, summary->last_at));
    }
    fprintf(stderr, "%s\nlogits       %016" PRIx64 "%s\n", stops[summary->stop], summary->hash,
            backing_assurance(generation->backing));
}

static int generate(const Typed *typed, const char *prompt, Generation generation, Resources *held,
                    GError **error) {
    gint64 start = g_get_monotonic_time();
    if (!config_read(&held->config, typed->model, error) ||
        !(held->tokenizer = tokenizer_read(typed->model, held->config.vocabulary, error)) ||
        !(held->prompt = read_prompt(prompt, held, error))) {
        return EXIT_TROUBLE;
    }
    Stream stream = {held->tokenizer, .shows_ids = typed->ids};
    if (generation.most_tokens == 0) {
        for (guint index = 0; index < held->prompt->len; index++) {
            stream_put(&stream, g_array_index(held->prompt, int32_t, index));
        }
        stream_close(&stream);
        return EXIT_PASSED;
    }
    generation.shows_prompt = held->prompt->len > 0;
    if (!generation.shows_prompt && held->config.first_token < 0) {
        error_set(error, "the prompt is empty, and the model has no bos_token_id to start from");
        return EXIT_TROUBLE;
    }
    g_array_append_vals(held->prompt, &held->config.first_token, !generation.shows_prompt);
    if (!backing_open(&held->backing, &typed->backing, MODELS_WEEK, error) ||
        !panels_open(&held->weights, typed->model, &held->config, error)) {
        return EXIT_TROUBLE;
    }
    generation.backing = &held->backing;
    generation.config = &held->config;
    generation.weights = &held->weights;
    generation.prompt = held->prompt;
    generation.stream = &stream;
    Summary summary = {0};
    Result result = compiler_build(&held->backing.compiler);
    result = result.status == STATUS_PASS ? generation_run(&generation, &summary) : result;
    stream_close(&stream);
    int status = backing_conclude(&result, stderr, error);
    if (status == EXIT_PASSED) {
        print_summary(&generation, &summary, start);
    }
    result_free(&result);
    return status;
}

static int act(char **operands, void *context, GError **error) {
    const Typed *typed = context;
    if (!typed->tiny && !(typed->model && operands[0])) {
        error_set(error, "give a model and a prompt, as in `uirlab generate --model "
                         "build/models/gpt2 'Once upon'`");
        return EXIT_TROUBLE;
    }
    Resources held = {0};
    Generation generation = {0};
    uint64_t seed = 1;
    int status = EXIT_PASSED;
    if (read_options(typed, &generation, &seed, error)) {
        if (typed->tiny) {
            tiny_write(typed->tiny, (guint32)seed, error);
        } else {
            status = generate(typed, operands[0], generation, &held, error);
        }
    }
    backing_close(&held.backing);
    panels_close(&held.weights);
    g_clear_pointer(&held.prompt, g_array_unref);
    g_clear_pointer(&held.tokenizer, tokenizer_free);
    g_clear_pointer(&generation.sampler.random, g_rand_free);
    return status;
}

int command_generate(char **arguments) {
    Typed typed = {0};
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"model", 'm', 0, text, &typed.model, "The folder of a GPT-2 model", "DIR"},
        {"tokens", 'n', 0, text, &typed.tokens, "Add at most N tokens (default: 64)", "N"},
        {"top-k", 0, 0, text, &typed.top_k, "Sample from the K likeliest tokens", "K"},
        {"temperature", 0, 0, text, &typed.temperature, "Sample, with the logits divided by T",
         "T"},
        {"seed", 0, 0, text, &typed.seed, "Seed the sampling, or the tiny model (default: 1)", "N"},
        {"ids", 0, 0, G_OPTION_ARG_NONE, &typed.ids, "Print the tokens' ids, not their text", NULL},
        {"make-tiny", 0, 0, text, &typed.tiny, "Only write a tiny model with random weights",
         "DIR"},
        BACKING_ENTRIES(&typed.backing),
        BACKING_CHECK_ENTRY(&typed.backing),
        {0},
    };
    const Syntax syntax = {
        .operands = "--model DIR PROMPT",
        .summary =
            "Continues PROMPT with GPT-2, on kernels from the workspace that you are in, or\n"
            "else from the reference. A PROMPT of - is read from stdin. It takes the likeliest\n"
            "token each time, unless --top-k or --temperature is given.",
        .notes = "Exit status: 0 done, 1 the compiler or its kernel failed, 2 a usage error,\n"
                 "bad input or our own fault.",
        .most_operands = 1,
        .entries = entries,
    };
    return options_run(&syntax, arguments, act, &typed);
}
