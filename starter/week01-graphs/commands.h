// The commands that week 1 brings.
#ifndef COMMANDS_H
#define COMMANDS_H

#include "compilation.h"

// Adds `run`, `simplify` and `show`.
void commands_install(Language *language);

// `compile FILE...`, which prints "OUTCOME path" for each.
int commands_batch(const Language *language, Arguments arguments);

#endif
