// Names the counts, and says what to try when one is too high.

#include "gpu/counts.h"

#include "kernels/source.h"

#include <inttypes.h>

static const struct {
    const char *name, *meaning, *advice;
} kinds[COUNT_KINDS] = {
    {"loaded", "bytes loaded from global memory",
     "Keep a value that is used again in a variable, or in a shared tile."},
    {"stored", "bytes stored to global memory",
     "Keep sums and intermediate values in variables, and store each result once."},
    {"shared_loaded", "bytes loaded from shared memory",
     "Give each thread several results, so that one load serves them all."},
    {"transactions", "memory transactions",
     "Let neighbours in threadIdx.x touch neighbouring elements."},
    {"conflicts", "bank conflicts",
     "Lanes of a warp touch different words in one bank. Pad the tile's rows."},
    {"span", "accesses by the busiest threads", "Spread the work over more threads."},
    {"launches", "launches", "Fuse kernels, or move a loop from the plan into a kernel."},
    {"scratch", "bytes of scratch", "Keep intermediate values in variables."},
};

const char *count_name(GpuCount count) {
    return kinds[count].name;
}

const char *count_meaning(GpuCount count) {
    return kinds[count].meaning;
}

GpuCount counts_first_over(const GpuCounts *counts, const CountLimit *limits) {
    GpuCount count = 0;
    while (count < COUNT_KINDS &&
           !(limits[count].applies && counts->of[count] > limits[count].bytes)) {
        count++;
    }
    return count;
}

Result counts_failure(const GpuCounts *counts, const CountLimit *limits, const GArray *lines,
                      Span text) {
    GpuCount count = counts_first_over(counts, limits);
    Result result = result_new(STATUS_WRONG, "right, but with too many %s", kinds[count].meaning);
    result_expected(&result, "at most %" PRIu64, limits[count].bytes);
    result_came(&result, "%" PRIu64, counts->of[count]);
    LineCounts worst = {0};
    for (guint index = 0; index < lines->len; index++) {
        LineCounts line = g_array_index(lines, LineCounts, index);
        worst = line.counts.of[count] > worst.counts.of[count] ? line : worst;
    }
    Span line = source_line(text, worst.number);
    g_autofree char *shown = text_excerpt(line.start, line.length);
    g_autofree char *place = worst.number
                                 ? g_strdup_printf("%" PRIu64 " of them at kernel.cu:%zu: %s\n",
                                                   worst.counts.of[count], worst.number, shown)
                                 : g_strdup("");
    result_detail(&result, "%s%s", place, kinds[count].advice);
    return result;
}
