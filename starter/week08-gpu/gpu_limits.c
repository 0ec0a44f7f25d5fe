// The limits of the two targets, and the last check of a program against them.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "gpu_render.h"
#include "survey.h"

// A kernel's parameters have 4 KiB between them.
const Limits cuda_limits = {
    .owner = "CUDA",
    .grid = {INT32_MAX, 65535, 65535},
    .block = {1024, 1024, 64},
    .threads = 1024,
    .arrays = 500,
    .counters = 20,
    .names = 65536,
    .array_elements = INT32_MAX,
    .table_elements = INT32_MAX,
    .shared_bytes = 48 << 10,
    .turns = INT64_MAX,
    .has_64_bits = true,
};

// All but `turns` are WebGPU's defaults. lavapipe silently ends a thread's loops after 65,535.
const Limits wgsl_limits = {
    .owner = "WGSL",
    .grid = {65535, 65535, 65535},
    .block = {256, 256, 64},
    .threads = 256,
    .arrays = 8,
    .counters = 12,
    .names = 999,
    .array_elements = (128 << 20) / 4,
    .table_elements = 2047,
    .shared_bytes = 16 << 10,
    .turns = 60000,
};

const Limits *gpu_limits(const Compilation *compilation) {
    const char *name = backend_target(compilation)->name;
    return strcmp(name, "cuda") == 0   ? &cuda_limits
           : strcmp(name, "wgsl") == 0 ? &wgsl_limits
                                       : NULL;
}

static void require(const Compilation *compilation, int64_t needed, int64_t limit,
                    const char *what) {
    if (needed > limit) {
        const Verdict *verdict =
            verdict_new(compilation->arena, OUTCOME_OVERBUDGET, (Place){0},
                        "the program needs %" PRId64 " %s, and the limit for %s is %" PRId64,
                        needed, what, gpu_limits(compilation)->owner, limit);
        exit(verdict_report(verdict, compilation->path));
    }
}

static int count_repeats(Block host) {
    int count = 0;
    for (int i = 0; i < host.count; i++) {
        count += (host.items[i].kind == STATEMENT_LOOP) + count_repeats(host.items[i].body);
    }
    return count;
}

static int repeat_depth(Block host) {
    int deepest = 0;
    for (int i = 0; i < host.count; i++) {
        int depth = (host.items[i].kind == STATEMENT_LOOP) + repeat_depth(host.items[i].body);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

static void check_arrays(const Compilation *compilation, const Limits *limits) {
    const Program *program = compilation->program;
    ArrayList arrays = gpu_plan_arrays(program);
    require(compilation, arrays.count + count_repeats(program->host), limits->names,
            "arrays and counters");
    int64_t scratch = 0;
    for (int i = 0; i < arrays.count; i++) {
        const Array *array = arrays.items[i];
        require(compilation, array->count, limits->array_elements, "elements in one array");
        scratch += array->storage == STORAGE_SCRATCH ? array->count : 0;
    }
    require(compilation, scratch, SCRATCH_LIMIT, "elements of scratch");
    for (int i = 0; i < program->locals.count; i++) {
        const Array *array = program->locals.items[i];
        if (array->storage == STORAGE_CONSTANT && array->is_used) {
            require(compilation, array->count, limits->table_elements, "literals in one table");
        }
    }
}

static void check_kernel(const Compilation *compilation, const Limits *limits, Block kernel) {
    Graph *graph = compilation->graph;
    require(compilation, gpu_turns(limits, kernel), limits->turns, "loop turns in one thread");
    require(compilation, gpu_free_nodes(graph, kernel, OP_VARIABLE).count, limits->counters,
            "counters in one launch");
    require(compilation, gpu_arrays(graph, kernel).count, limits->arrays, "arrays in one launch");
    if (!limits->has_64_bits && gpu_free_nodes(graph, kernel, OP_WIDE_INDEX).count > 0) {
        require(compilation, 64, 32, "bits for an index into a reshaped value");
    }
    ArrayList shared = gpu_declared(graph->arena, kernel, STORAGE_SHARED);
    int64_t bytes = 0;
    for (int i = 0; i < shared.count; i++) {
        bytes += shared.items[i]->count * (int64_t)sizeof(int32_t);
    }
    require(compilation, bytes, limits->shared_bytes, "bytes of shared memory");
}

const Verdict *gpu_check_limits(Compilation *compilation) {
    const Limits *limits = gpu_limits(compilation);
    const Program *program = compilation->program;
    if (limits) {
        check_arrays(compilation, limits);
        require(compilation, gpu_launches(program->host), LAUNCH_LIMIT, "launches");
        require(compilation, repeat_depth(program->host), REPEAT_DEPTH_LIMIT, "nested repeats");
        for (int i = 0; i < program->kernels.count; i++) {
            check_kernel(compilation, limits, program->kernels.items[i]);
        }
    }
    return NULL;
}
