// A training run's whole state in a safetensors file: each array that a step changes, and the
// losses so far. The metadata says which run it belongs to.

#ifndef TRAIN_CHECKPOINT_H
#define TRAIN_CHECKPOINT_H

#include "generate/safetensors.h"
#include "train/record.h"

typedef struct {
    const char *path;
    const char *settings;  // the options that shape the run, as they would be typed
    const char *text_hash; // of what it learns from
} Checkpoint;

// Sets `file` to the checkpoint, or to NULL if there is none yet. It is an error if the file is
// anything else, or belongs to another run, or has more steps than `most_steps`.
bool checkpoint_open(const Checkpoint *checkpoint, size_t most_steps, Safetensors **file,
                     GError **error);

// Fills an engine, and a record that has been started.
bool checkpoint_load(const Safetensors *file, const Engine *engine, Record *record, GError **error);

// Replaces the file in one step, so the old one survives any failure.
bool checkpoint_save(const Checkpoint *checkpoint, const Engine *engine, const Record *record,
                     GError **error);

#endif
