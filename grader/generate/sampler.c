// Top-k sampling, of which greedy decoding is the case k = 1.

#include "generate/sampler.h"

#include <math.h>
#include <stdbool.h>

static int likeliest_first(const void *left, const void *right, void *context) {
    const float *logits = context;
    int a = *(const int *)left, b = *(const int *)right;
    return logits[a] != logits[b] ? (logits[a] < logits[b] ? 1 : -1) : a - b;
}

// Gathers tokens that beat the k-th best so far, and sorts whenever it has twice as many as wanted.
// `best` has room for that many, and ends with the best k first. False if a logit is not finite.
static bool find_best(const float *logits, size_t count, size_t k, int *best) {
    size_t held = 0;
    float bar = -INFINITY;
    for (size_t token = 0; token < count; token++) {
        if (!isfinite(logits[token])) {
            return false;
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
    return true;
}

static double odds(const Sampler *sampler, float logit, float highest) {
    return exp(((double)logit - highest) / sampler->temperature);
}

static int draw(const Sampler *sampler, const float *logits, const int *best, size_t k) {
    double total = 0;
    for (size_t place = 0; place < k; place++) {
        total += odds(sampler, logits[best[place]], logits[best[0]]);
    }
    double left = g_rand_double(sampler->random) * total;
    for (size_t place = 0; place + 1 < k; place++) {
        left -= odds(sampler, logits[best[place]], logits[best[0]]);
        if (left < 0) {
            return best[place];
        }
    }
    return best[k - 1];
}

int sampler_choose(const Sampler *sampler, const float *logits, size_t count) {
    size_t k = MIN(sampler->top_k, count);
    int *best = g_new0(int, 2 * k);
    int token = find_best(logits, count, k, best) ? draw(sampler, logits, best, k) : -1;
    g_free(best);
    return token;
}
