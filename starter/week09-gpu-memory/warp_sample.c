// Evaluating an offset for all of a warp's threads at once.
#include "floats.h"
#include "integers.h"
#include "warp.h"
#include "week02.h"

typedef struct {
    const Job *job;
    Arena arena;
    NodeMap values; // from a node to its value in each thread
} Sampler;

static const int32_t *evaluate(Sampler *sampler, const Node *node);

// Stands for a value that cannot be known. It is the same in threads that have the same `seed`.
static int32_t scramble(const Node *node, uint64_t seed) {
    uint64_t range = (uint64_t)(node->bounds.high - node->bounds.low) + 1;
    return (int32_t)(node->bounds.low + (int64_t)(hash_mix(seed, (uint64_t)node->op) % range));
}

static int32_t apply(const Sampler *sampler, const Node *node, int thread) {
    int32_t sources[3] = {0};
    uint64_t seed = 0;
    for (int i = 0; i < node->source_count; i++) {
        sources[i] = ((const int32_t *)node_map_get(&sampler->values, node->sources[i]))[thread];
        seed = hash_mix(seed, (uint32_t)sources[i]);
    }
    return float_is_involved(node) ? scramble(node, seed)
                                   : integer_apply(node->op, node->type.dtype, sources);
}

static const void *visit(void *context, const Node *node) {
    Sampler *sampler = context;
    const Access *load = node_map_get(&sampler->job->loads, node);
    const int32_t *offsets = load ? evaluate(sampler, load->address.offset) : NULL;
    int32_t *values = NEW(&sampler->arena, int32_t, WARP_THREADS);
    for (int thread = 0; thread < WARP_THREADS; thread++) {
        values[thread] = offsets                   ? scramble(node, (uint32_t)offsets[thread])
                         : node->op == OP_VARIABLE ? (int32_t)node->bounds.low
                         : node_is_literal(node)   ? node_value(node)
                                                   : apply(sampler, node, thread);
    }
    return values;
}

static const int32_t *evaluate(Sampler *sampler, const Node *node) {
    walk_expression(&sampler->arena, node, 0, &sampler->values, visit, sampler);
    return node_map_get(&sampler->values, node);
}

// The middle, because a pad holds its offsets still near the ends.
Warp warp_sample(const Job *job, const Node *offset, Axes axes) {
    Sampler sampler = {.job = job};
    int64_t extent = axes_extent(axes), first = extent / 2 / WARP_THREADS * WARP_THREADS, step = 1;
    Warp warp = {.count = extent < WARP_THREADS ? (int)extent : WARP_THREADS};
    for (int i = axes.count - 1; i >= 0; i--) {
        int32_t *values = NEW(&sampler.arena, int32_t, WARP_THREADS);
        for (int thread = 0; thread < warp.count; thread++) {
            values[thread] = (int32_t)((first + thread) / step % axis_extent(axes.items[i]));
        }
        node_map_put(&sampler.arena, &sampler.values, axes.items[i], values);
        step = saturating_multiply(step, axis_extent(axes.items[i]));
    }
    const int32_t *offsets = evaluate(&sampler, offset);
    for (int thread = 0; thread < warp.count; thread++) {
        warp.offsets[thread] = offsets[thread] & INT32_MAX;
    }
    arena_free(&sampler.arena);
    return warp;
}

int warp_element_bytes(const Array *array) {
    return array->dtype == DTYPE_BOOL ? 1 : 4;
}

double warp_cost_once(const Job *job, const Access *access, Axes axes) {
    return warp_cost(job, (Accesses){access, 1}, axes) / access->turns;
}
