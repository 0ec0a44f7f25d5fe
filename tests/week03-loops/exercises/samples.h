// Programs with loops, whose steps the tests of nest.h know by name.
#ifndef SAMPLES_H
#define SAMPLES_H

#include "fixture.h"
#include "nest.h"

typedef struct {
    const char *source;
    Fixture *fixture;
    Nest nest;
} Sample;

// %j's loop is inside %i's, though %j was written first. Some steps need one of them, or neither.
extern const char sample_nested[];

// The loops of %j and %k are both inside %i's, and their steps were written in turns.
extern const char sample_siblings[];

// %k's loop does not use %j, so it is inside %i's only. %free's loop is inside none.
extern const char sample_skipping[];

// Reads the program and fills `open` with nest_open_at. The other arrays hold NO_STEP.
Sample sample_open(Arena *arena, const char *source);

// The same, with all of the Nest filled.
Sample sample_placed(Arena *arena, const char *source);

int sample_position(const Sample *sample, const char *name);

// The step's name or expression, or "NO_STEP".
const char *sample_show(const Sample *sample, int position);

// Checks that `array`, which is called `what`, holds the position of `expected` for step `name`.
// `expected` is a name, or "NO_STEP".
void sample_check_step(const Sample *sample, const char *what, const int *array, const char *name,
                       const char *expected);

#endif
