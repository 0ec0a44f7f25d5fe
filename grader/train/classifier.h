// Trains a classifier with one hidden layer by Adam, and tests it. Nothing here prints.
//
// All that is computed outside the kernels is exact or rounds once, and the random numbers depend
// on the seed alone. So every correct compiler, on every machine, ends with the same weights.

#ifndef TRAIN_CLASSIFIER_H
#define TRAIN_CLASSIFIER_H

#include "train/dataset.h"
#include "train/record.h"

enum { BATCH_SIZE = 100 };

typedef struct {
    const Backing *backing;
    const Dataset *dataset; // with at least one batch for training
    size_t hidden, epochs;
    uint32_t seed;
} Classifier;

// On a pass the record is complete, and `correct` has grown by the test images that it gets right.
Result classifier_train(const Classifier *classifier, Record *record, size_t *correct);

#endif
