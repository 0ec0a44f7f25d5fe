// One run of `uirlab generate`: read the prompt, then choose, show and read a token at a time.

#ifndef GENERATE_GENERATION_H
#define GENERATE_GENERATION_H

#include "generate/decoder.h"
#include "generate/sampler.h"
#include "generate/stream.h"

typedef struct {
    const Backing *backing;
    const Config *config;
    Constants *weights;
    const GArray *prompt; // of int32_t: at least one token, and no more than the context holds
    bool shows_prompt;
    size_t most_tokens; // at least 1
    Sampler sampler;
    Stream *stream;
} Generation;

typedef enum { STOP_ENOUGH, STOP_END_OF_TEXT, STOP_CONTEXT } Stop;

// Times are g_get_monotonic_time's.
typedef struct {
    size_t tokens; // chosen, with any that ended the text
    Stop stop;
    uint64_t hash; // of all the logits
    gint64 compiled_at, first_at, last_at;
} Summary;

Result generation_run(const Generation *generation, Summary *summary);

#endif
