// What a training run has done so far.

#ifndef TRAIN_RECORD_H
#define TRAIN_RECORD_H

#include "engine/engine.h"

typedef struct Record {
    // Set by whoever watches the run.
    void (*on_step)(const struct Record *record, void *context);
    void *context;

    size_t steps, steps_done;
    size_t steps_resumed; // of those done, how many came from a checkpoint
    float *losses;        // of each step done, on its own batch
    char *hash;           // of the final weights
    double seconds;       // that this run's steps took
} Record;

// Makes room for `steps` steps.
void record_start(Record *record, size_t steps);

// Calls the engine's first model, and notes the loss that it leaves in a slot.
Result record_step(Record *record, Engine *engine, size_t loss_slot);

void record_free(Record *record);

#endif
