// The loss of each step as a picture. Neighbouring steps are averaged, to fit and to show the
// trend.

#ifndef TRAIN_PLOT_H
#define TRAIN_PLOT_H

#include <stddef.h>

// The mean of `count` losses, of which there is at least one.
double plot_mean(const float *losses, size_t count);

// These return new strings. The losses are finite, and there is at least one.
char *plot_text(const float *losses, size_t count);
char *plot_svg(const float *losses, size_t count);

#endif
