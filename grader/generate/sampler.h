// Chooses the next token from its logits.

#ifndef GENERATE_SAMPLER_H
#define GENERATE_SAMPLER_H

#include <glib.h>

typedef struct {
    size_t top_k;       // how many of the likeliest tokens take part; 1 is greedy
    double temperature; // above 0
    GRand *random;
} Sampler;

// Of equal logits the first counts as the likelier. Returns -1 if a logit is not finite.
int sampler_choose(const Sampler *sampler, const float *logits, size_t count);

#endif
