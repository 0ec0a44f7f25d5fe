// A model's weights as the kernels want them: aligned, and with each matrix in panels.
//
// They are converted once into a file in the cache, one for each folder of a model. It is made
// again when the publisher's file changes. Each conversion drops the files that were used longest
// ago, until the others take at most 2 GiB.

#ifndef GENERATE_PANELS_H
#define GENERATE_PANELS_H

#include "engine/engine.h"
#include "generate/config.h"

// Checks model.safetensors against the config, converts it unless that has been done, and sets all
// of `constants` but its first slot. Close them in either case. A zeroed one may be closed too.
bool panels_open(Constants *constants, const char *folder, const Config *config, GError **error);
void panels_close(Constants *constants);

#endif
