// The table of the kinds of test.

#include "course/kind.h"

#include <glib.h>

static const struct {
    const char *name, *folder, *command;
} kinds[KIND_COUNT] = {
    {"run", "run", "run"},
    {"simplify", "simplify", "simplify"},
    {"render", "render", "render"},
    {"timed", "timed", "render"},
    {"cuda", "gpu", "render --target cuda"},
    {"wgsl", "gpu", "render --target wgsl"},
    {"webgpu", "gpu", "run --target wgsl"},
};

const char *kind_name(Kind kind) {
    return kinds[kind].name;
}

Kind kind_named(const char *name) {
    Kind kind = 0;
    while (kind < KIND_COUNT && !g_str_equal(name, kinds[kind].name)) {
        kind++;
    }
    return kind;
}

const char *kind_folder(Kind kind) {
    return kinds[kind].folder;
}

const char *kind_command(Kind kind) {
    return kinds[kind].command;
}

bool kind_runs(Kind kind) {
    return kind == KIND_RUN || kind == KIND_WEBGPU;
}

bool kind_is_gpu(Kind kind) {
    return kind >= KIND_CUDA && kind < KIND_COUNT;
}
