// The week's two models, as `uirc model` prints them.
#ifndef TRANSFORMERS_H
#define TRANSFORMERS_H

#include "models.h"

// GPT-2 with a key-value cache, for `uirlab generate`. See gpt2.c for its buffers.
void gpt2_build(Net *net, const int *sizes);

// One layer of its attention, alone.
void gpt2_build_attention(Net *net, const int *sizes);

// A small transformer over characters, for `uirlab train`. See characters.c for its buffers.
void characters_build_forward(Net *net, const int *sizes);
void characters_build_step(Net *net, const int *sizes);

#endif
