// Trains a transformer to predict the next character of a text, by AdamW. Nothing here prints.
//
// A step's batch and rate depend on the seed and the step's number alone. So the arrays in a
// checkpoint are the whole state, and a run that resumes ends with the bits of one that never
// stopped.

#ifndef TRAIN_TRANSFORMER_H
#define TRAIN_TRANSFORMER_H

#include "train/checkpoint.h"
#include "train/corpus.h"

enum { TRANSFORMER_BATCH = 16, TRANSFORMER_TIME = 64, HEAD_DEPTH = 64, SAMPLE_COUNT = 2 };

// The last tenth of the text is held out, and must be longer than a row of a batch.
enum { HELD_OUT_SHARE = 10, SHORTEST_TEXT = HELD_OUT_SHARE * (TRANSFORMER_TIME + 1) };

typedef struct {
    const Backing *backing;
    const Corpus *corpus; // of at least SHORTEST_TEXT characters
    size_t layers, heads, steps;
    uint32_t seed;
    Checkpoint checkpoint;     // its path may be NULL
    const Safetensors *resume; // or NULL
} Transformer;

typedef struct {
    size_t weight_count;
    double held_out_loss;
    char *samples[SAMPLE_COUNT]; // the caller frees them
} Evaluation;

// The record and the evaluation are complete only on a pass.
Result transformer_train(const Transformer *transformer, Record *record, Evaluation *evaluation);

#endif
