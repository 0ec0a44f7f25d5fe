// The demos of `uirlab demo`. Each is a program in the lessons, its first state, what must hold of
// its last, and a picture.
//
// A state is a word for each element of the program's buffers, in order.

#ifndef DEMO_DEMO_H
#define DEMO_DEMO_H

#include "support/result.h"

#include <stdint.h>

// What takes the place of the numbers in a program's lines `%n = ...` and `%steps = ...`.
typedef struct {
    size_t side, steps;
} Extent;

typedef struct {
    const char *name, *title;
    const char *program;                      // its path in the course
    size_t least_side, usual_side, most_side; // all 0 if the program has one size
    size_t steps, steps_a_cell; // a run takes the first, and the second for each cell of a side

    // Too long to interpret: the oracle checks only one more step from the last state.
    bool is_long;

    // Fills in a state that is all zeros.
    void (*start)(Extent extent, uint32_t *state);

    // A pass if the last state makes sense. `finding` receives a few words about it.
    Result (*judge)(Extent extent, const uint32_t *first, const uint32_t *last, GString *finding);

    // A new string of SVG. NULL if there is nothing to draw.
    char *(*draw)(Extent extent, const uint32_t *last);
} Demo;

extern const Demo demo_squares, demo_life, demo_vortex;

#endif
