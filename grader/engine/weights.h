// The weights of a model that is being trained, where they lie: in an engine's arrays.

#ifndef ENGINE_WEIGHTS_H
#define ENGINE_WEIGHTS_H

#include "engine/engine.h"

// From `first` up to, but not including, `end`.
typedef struct {
    size_t first, end;
} Slots;

// Numbers spread evenly between -limit and limit, the same on every machine.
void weights_fill(float *numbers, size_t count, float limit, GRand *random);

// Between two models that have those slots alike.
void weights_copy(const Engine *to, const Engine *from, Slots slots);

// The start of their SHA-256. Free it with g_free.
char *weights_hash(const Engine *engine, Slots slots);

#endif
