// A program of `uirc model`, compiled and ready to be called again and again.
//
// The kernel runs in the grader's harness, never in this process. Its arrays are kept here, and
// are copied in and out for each call.

#ifndef TRAIN_ENGINE_H
#define TRAIN_ENGINE_H

#include "kernels/session.h"
#include "train/compiler.h"

typedef struct {
    const char *reference; // path of uirc
    const Compiler *compiler;
    const char *folder; // for the program's file
    const char *model;  // what follows `uirc model`
    int threads;

    // The rest is optional.
    const char *program; // a file to use in place of a model
    bool skips_checks;   // for undefined behaviour, which make a student's first call slow
} EngineSpec;

typedef struct {
    Answer signature;
    uint32_t *words; // the elements of every array, in order; zeros at first
    double seconds;  // that the kernel took in the last call

    // The rest is private.
    EngineSpec spec;
    Toolchain toolchain;
    Process text;
    Kernel kernel;
    GPtrArray *units;
    Session session;
    bool has_toolchain, has_session;
    size_t calls;
} Engine;

// Close the engine whatever the result, and do not move it. A zeroed one may be closed too.
Result engine_open(Engine *engine, const EngineSpec *spec);
void engine_close(Engine *engine);

// The first element of an array. Those of later arrays follow its last.
uint32_t *engine_array(const Engine *engine, size_t slot);

// Calls the kernel once. After anything but a pass the engine can only be closed.
Result engine_call(Engine *engine);

// A pass if two engines for one model hold the same bits.
Result engine_compare(const Engine *expected, const Engine *came);

#endif
