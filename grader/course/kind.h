// The kinds of test: where each is kept, and what it asks of a compiler.

#ifndef COURSE_KIND_H
#define COURSE_KIND_H

#include <stdbool.h>

typedef enum {
    KIND_RUN,
    KIND_SIMPLIFY,
    KIND_RENDER,
    KIND_TIMED,
    KIND_CUDA, // these three share their programs, each of which names its targets
    KIND_WGSL,
    KIND_WEBGPU,
    KIND_COUNT,
} Kind;

// "render"
const char *kind_name(Kind kind);

// The kind of that name, or KIND_COUNT.
Kind kind_named(const char *name);

// Where a week keeps the kind's programs: "render", "gpu".
const char *kind_folder(Kind kind);

// The words that go before the file: "render --target cuda".
const char *kind_command(Kind kind);

// Whether that command is `run`, which gives a verdict and buffers.
bool kind_runs(Kind kind);

bool kind_is_gpu(Kind kind);

#endif
