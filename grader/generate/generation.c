// The loop that generates text.

#include "generate/generation.h"

// FNV-1a, a word at a time. It is a fingerprint to compare runs by, and must cost next to nothing.
#define HASH_START UINT64_C(0xcbf29ce484222325)
#define HASH_PRIME UINT64_C(0x100000001b3)

static uint64_t hash_logits(uint64_t hash, const float *logits, size_t count) {
    for (size_t index = 0; index < count; index++) {
        uint32_t bits;
        memcpy(&bits, &logits[index], sizeof bits);
        hash = (hash ^ bits) * HASH_PRIME;
    }
    return hash;
}

static Result continue_text(const Generation *generation, Decoder *decoder, Summary *summary) {
    const Config *config = generation->config;
    for (;;) {
        const float *logits = decoder_logits(decoder);
        int32_t token = sampler_choose(&generation->sampler, logits, config->vocabulary);
        if (token < 0) {
            return result_new(STATUS_WRONG, "a logit is not finite; --check tells whether the "
                                            "compiler or the weights are at fault");
        }
        summary->hash = hash_logits(summary->hash, logits, config->vocabulary);
        summary->last_at = g_get_monotonic_time();
        summary->first_at = summary->tokens++ == 0 ? summary->last_at : summary->first_at;
        if (token == config->last_token) {
            summary->stop = STOP_END_OF_TEXT;
            return result_pass();
        }
        stream_put(generation->stream, token);
        if (summary->tokens == generation->most_tokens || decoder->position == config->context) {
            summary->stop = summary->tokens == generation->most_tokens ? STOP_ENOUGH : STOP_CONTEXT;
            return result_pass();
        }
        Result result = decoder_read(decoder, &token, 1);
        if (result.status != STATUS_PASS) {
            return result;
        }
    }
}

Result generation_run(const Generation *generation, Summary *summary) {
    const int32_t *prompt = &g_array_index(generation->prompt, int32_t, 0);
    size_t length = generation->prompt->len;
    size_t total = MIN(length + generation->most_tokens - 1, generation->config->context);
    Decoder decoder;
    Result result = decoder_open(&decoder, generation->backing, generation->config,
                                 generation->weights, length, total);
    if (result.status == STATUS_PASS) {
        for (size_t index = 0; generation->shows_prompt && index < length; index++) {
            stream_put(generation->stream, prompt[index]);
        }
        *summary = (Summary){.hash = HASH_START, .compiled_at = g_get_monotonic_time()};
        result = decoder_read(&decoder, prompt, length);
    }
    result = result.status == STATUS_PASS ? continue_text(generation, &decoder, summary) : result;
    decoder_close(&decoder);
    return result;
}
