// Top-k sampling, of which greedy decoding is the case k = 1.

#include "generate/sampler.h"

#include <math.h>

static int likeliest_first(const void *left, const void *right, void *context) {
    const float *logits = context;
    int a = *(const int *)left, b = *(const int *)right;
    return logits[a] != logits[b] ? (logits[a] < logits[b] ? 1 : -1) : a - b;
}

// Gathers tokens that beat the k-th best so far, and sorts whenever it has twice as many as wanted.
// Returns the best k first, or NULL.
static int *find_best(const float *logits, size_t count, size_t k) {
    g_autofree int *best = g_new0(int, 2 * k);
    size_t held = 0;
    float bar = -INFINITY;
    for (size_t token = 0; token < count; token++) {
        if (!isfinite(logits[token])) {
            return NULL;
        }
        if (logits[token] > bar) {
            best[held++] = (int)token;
        }
        if (held == 2 * k || token + 1 == count) {
            g_qsort_with_data(best, (int)held, sizeof *best, likeliest_first, (void *)logits);
            held = k;
            bar = logits[best[k - 1]];
        }
    }
    return g_steal_pointer(&best);
}

int sampler_choose(const Sampler *sampler, const float *logits, size_t count) {
    size_t k = MIN(sampler->top_k, count);
    g_autofree int *best = find_best(logits, count, k);
    if (!best) {
        return -1;
    }
    g_autofree double *totals = g_new(double, k);
    double total = 0;
    for (size_t place = 0; place < k; place++) {
        total += exp(((double)logits[best[place]] - logits[best[0]]) / sampler->temperature);
        totals[place] = total;
    }
    double drawn = g_rand_double(sampler->random) * total;
    size_t place = 0;
    while (place + 1 < k && totals[place] <= drawn) {
        place++;
    }
    return best[place];
}
