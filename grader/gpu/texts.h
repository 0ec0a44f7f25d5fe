// The files in harness/, which uirlab carries as text.

#ifndef GPU_TEXTS_H
#define GPU_TEXTS_H

#include "kernels/programs.h"

// The name of the emulator in the toolchain's folder.
#define EMULATOR_NAME "emulator"

// What goes before a student's CUDA: for clang, and for nvcc, whose prelude includes "words.h".
extern const Span texts_prelude, texts_device_prelude, texts_words;

// Returns a pass or a grader error.
Result texts_build_emulator(Toolchain *toolchain);

#endif
