// Counting what a warp's accesses cost. The contracts are in warp.h.
#include "warp.h"

// Exercise 9.1: count the sectors that a warp touches.
int warp_sectors(const Warp *warp, int element_bytes) {
    int per_sector = SECTOR_BYTES / element_bytes, sectors = 0;
    for (int thread = 0; thread < warp->count; thread++) {
        bool is_new = true;
        for (int other = 0; other < thread; other++) {
            is_new &= warp->offsets[other] / per_sector != warp->offsets[thread] / per_sector;
        }
        sectors += is_new;
    }
    return sectors;
}

// Exercise 9.1: what an order of the axes costs.
double warp_cost(const Job *job, Accesses accesses, Axes axes) {
    double cost = 0;
    for (int i = 0; i < accesses.count; i++) {
        const Access *access = &accesses.items[i];
        if (array_is_global(access->address.array)) {
            Warp warp = warp_sample(job, access->address.offset, axes);
            int sectors = warp_sectors(&warp, warp_element_bytes(access->address.array));
            cost += access->turns * sectors * WARP_THREADS / warp.count;
        }
    }
    return cost;
}

// Exercise 9.2: choose the axes that a warp runs along.
Axes warp_coalesce(const Job *job, Accesses accesses, Axes axes) {
    int64_t settled = 1;
    for (int place = axes.count - 1; place > 0 && settled < WARP_THREADS; place--) {
        Axes best = axes;
        double least = warp_cost(job, accesses, axes);
        for (int from = place - 1; from >= 0; from--) {
            Axes order = axes_move(job->graph->arena, axes, from, place);
            double cost = warp_cost(job, accesses, order);
            if (cost < least) {
                best = order;
                least = cost;
            }
        }
        axes = best;
        settled *= axis_extent(axes.items[place]);
    }
    return axes;
}

// Exercise 9.3: count the passes through shared memory.
int warp_passes(const Warp *warp) {
    int words[BANK_COUNT] = {0}, passes = 0;
    for (int thread = 0; thread < warp->count; thread++) {
        int32_t word = warp->offsets[thread];
        int first = 0;
        while (warp->offsets[first] != word) {
            first++;
        }
        int wanted = words[word % BANK_COUNT] += first == thread;
        passes = wanted > passes ? wanted : passes;
    }
    return passes;
}

// Exercise 9.3: pad a tile's rows until a warp meets no conflict.
int warp_pitch(int height, int width) {
    for (int pitch = width;; pitch++) {
        Warp warp = {0};
        for (; warp.count < WARP_THREADS && warp.count / height < width; warp.count++) {
            warp.offsets[warp.count] = warp.count % height * pitch + warp.count / height;
        }
        if (warp_passes(&warp) == 1) {
            return pitch;
        }
    }
}
