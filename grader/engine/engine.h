// Programs of `uirc model`, compiled and ready to be called again and again.
//
// The kernels run in the grader's harness, never in this process. Their arrays lie in memory that
// we share with it, and keep their contents from call to call.

#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "engine/backing.h"
#include "kernels/session.h"

enum { ENGINE_MOST_MODELS = 2 };

// Arrays that lie in a file, which the harness maps.
typedef struct {
    int descriptor;
    size_t bytes;
    size_t first_slot, count;
    size_t *offsets; // of each array, in bytes, and never 0
} Constants;

typedef struct {
    const Backing *backing;

    // What follows `uirc model`. A second shares the first's arrays, and needs none to be larger.
    const char *models[ENGINE_MOST_MODELS];
    int week; // that brings those models

    const char *program;        // a file to use in place of the models, or NULL
    const Constants *constants; // or NULL
    bool checks_first_call;     // for undefined behaviour; for a single model only
} EngineSpec;

typedef struct Engine {
    Answer signature; // of the first model
    double seconds;   // that the kernel took in the last call

    // The rest is private.
    EngineSpec spec;
    const Compiler *compiler;
    struct Engine *twin; // the same models from the reference, if the backing checks
    size_t model_count;
    char *models[ENGINE_MOST_MODELS];
    Process texts[ENGINE_MOST_MODELS];
    Toolchain toolchain;
    Kernel kernel; // its forms are the first model's, or else the contract form of each
    GPtrArray *units;
    Session session;
    bool has_toolchain, has_session;
    gint64 session_start;
    size_t calls;
} Engine;

// Every array that is not constant starts as zeros. Close the engine whatever the result, and do
// not move it. A zeroed one may be closed too.
Result engine_open(Engine *engine, const EngineSpec *spec);
void engine_close(Engine *engine);

// An array's elements. The pointer is good until the next call.
float *engine_floats(const Engine *engine, size_t slot);
int32_t *engine_integers(const Engine *engine, size_t slot);

// The elements of all arrays, in order. The first returns them in memory to be freed with g_free.
uint32_t *engine_read(const Engine *engine);
void engine_write(Engine *engine, const uint32_t *words);

// Calls one of the models once. After anything but a pass the engine can only be closed.
Result engine_call(Engine *engine, size_t model);

#endif
