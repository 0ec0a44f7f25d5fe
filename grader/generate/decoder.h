// GPT-2, compiled and running: tokens go in, and the logits of the next come out.

#ifndef GENERATE_DECODER_H
#define GENERATE_DECODER_H

#include "engine/engine.h"
#include "generate/config.h"

typedef struct {
    size_t position; // how many tokens it has read

    // The rest is private.
    Engine engine;
    size_t rows; // that one call can read
} Decoder;

// Compiles for a prompt of one length, and for reading `total` tokens in all. Close the decoder
// whatever the result, and do not move it.
Result decoder_open(Decoder *decoder, const Backing *backing, const Config *config,
                    Constants *weights, size_t prompt, size_t total);
void decoder_close(Decoder *decoder);

// Reads one or more tokens after those that it has read.
Result decoder_read(Decoder *decoder, const int32_t *tokens, size_t count);

// One for each token of the vocabulary. They are good until the next read.
const float *decoder_logits(const Decoder *decoder);

#endif
