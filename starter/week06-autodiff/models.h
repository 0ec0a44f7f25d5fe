// Whole programs made with the tensor library, and the `model` command that prints them.
#ifndef MODELS_H
#define MODELS_H

#include "language.h"
#include "nn.h"

enum { MODEL_MAX_SIZES = 12 };

typedef struct {
    const char *name;
    const char *sizes;   // their names, separated by spaces. Only PADDING may be 0
    const char *summary; // a sentence without its full stop
    void (*build)(Net *net, const int *sizes);
} Model;

// Each table ends with a row of zeros.
extern const Model models_of_ops[];
extern const Model models_of_networks[];

// The `model` command, with a later week's table as well, unless that is NULL.
int models_print(const Language *language, Arguments arguments, const Model *more);

void models_add_command(Language *language);

#endif
