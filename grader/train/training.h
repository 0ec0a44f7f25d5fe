// Trains a classifier with one hidden layer by Adam, and tests it. Nothing here prints.
//
// All that is computed outside the kernels is exact or rounds once, and the random numbers depend
// on the seed alone. So every correct compiler, on every machine, ends with the same weights.

#ifndef TRAIN_TRAINING_H
#define TRAIN_TRAINING_H

#include "train/compiler.h"
#include "train/dataset.h"

enum { BATCH_SIZE = 100 };

typedef struct {
    size_t steps, steps_done;
    float *losses;  // of each step done, on its own batch
    size_t correct; // of the test images
    char *hash;     // of the final weights
    double seconds; // that the steps took
} Record;

typedef struct {
    const Dataset *dataset; // with at least one batch for training
    const char *reference;  // path of uirc
    const Compiler *compiler;
    const Compiler *checker; // if not NULL, its kernels must give the same bits in every call
    const char *folder;      // for temporary files
    size_t hidden, epochs;
    uint32_t seed;
    int threads;
    void (*on_step)(const Record *record, void *context);
    void *context;
} Training;

// The record is complete only on a pass. Free it in any case.
Result training_run(const Training *training, Record *record);
void record_free(Record *record);

#endif
