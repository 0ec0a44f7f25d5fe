// Counts what a warp's accesses would cost.
//
// A GPU runs the 32 lanes of a warp in step, and we run them in turn. So a request is put together
// afterwards: it is the n-th access that each lane made at one site since the last barrier.

#include "emulator.h"

static Site *active_sites[UINT16_MAX + 1];
static size_t active_count;

void warps_note_site(Site *site) {
    active_sites[active_count++] = site;
}

// Leaves each number once, and returns how many that is. Nearly always they come in order.
static int keep_distinct(uint32_t *numbers, int count) {
    int kept = 1;
    uint32_t greatest = numbers[0];
    for (int index = 1; index < count; index++) {
        uint32_t number = numbers[index];
        int same = number > greatest ? -1 : kept - 1;
        while (same >= 0 && numbers[same] != number) {
            same--;
        }
        if (same < 0) {
            numbers[kept++] = number;
            greatest = number > greatest ? number : greatest;
        }
    }
    return kept;
}

// A bank serves one word in a pass, to any number of lanes. Passes that wide accesses would need
// in any case are no conflict.
static int count_conflicts(uint32_t *units, int count) {
    uint8_t words_in_bank[BANK_COUNT] = {0};
    int words = 0, passes = 0;
    count = keep_distinct(units, count);
    for (int index = 0; index < count; index++) {
        uint32_t first = units[index] / 4, last = first + units[index] % 4;
        for (uint32_t word = first; word <= last; word++, words++) {
            int depth = ++words_in_bank[word % BANK_COUNT];
            passes = depth > passes ? depth : passes;
        }
    }
    return passes - (words + BANK_COUNT - 1) / BANK_COUNT;
}

// Sums `cost` over the requests of a trail, and empties it.
static inline uint64_t sum_requests(Trail *trail, int (*cost)(uint32_t *units, int count)) {
    trail->starts[trail->lanes] = trail->units.count;
    uint64_t total = 0;
    for (size_t request = 0;; request++) {
        uint32_t units[WARP_SIZE];
        int count = 0;
        for (int lane = 0; lane < trail->lanes; lane++) {
            size_t index = trail->starts[lane] + request;
            if (index < trail->starts[lane + 1]) {
                units[count++] = trail->units.items[index];
            }
        }
        if (count == 0) {
            break;
        }
        total += (uint64_t)cost(units, count);
    }
    trail->lanes = 0;
    trail->units.count = 0;
    return total;
}

void warps_finish(void) {
    while (active_count > 0) {
        Site *site = active_sites[--active_count];
        site->transactions += sum_requests(&site->trails[SPACE_GLOBAL], keep_distinct);
        site->conflicts += sum_requests(&site->trails[SPACE_SHARED], count_conflicts);
    }
}
