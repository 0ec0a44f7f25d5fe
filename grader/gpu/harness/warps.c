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

// Whether every request is the first one moved along, and so costs the same. Most loops are like
// that, and this is far quicker than putting each request together.
static bool moves_in_step(const Trail *trail, uint32_t width_bits) {
    const uint32_t *first = trail->units.items;
    size_t length = trail->starts[1];
    uint32_t differences = 0;
    for (size_t index = 0; index < length; index++) {
        differences |= (first[index] ^ first[0]) & width_bits;
    }
    for (int lane = 1; lane < trail->lanes && !differences; lane++) {
        const uint32_t *own = first + trail->starts[lane];
        if (trail->starts[lane + 1] - trail->starts[lane] != length) {
            return false;
        }
        for (size_t index = 0; index < length; index++) {
            differences |= (own[index] - first[index]) ^ (own[0] - first[0]);
        }
    }
    return !differences;
}

// Returns how many lanes made the request.
static int gather(const Trail *trail, size_t request, uint32_t *units) {
    int count = 0;
    for (int lane = 0; lane < trail->lanes; lane++) {
        size_t index = trail->starts[lane] + request;
        if (index < trail->starts[lane + 1]) {
            units[count++] = trail->units.items[index];
        }
    }
    return count;
}

// Sums the transactions or the conflicts of a trail's requests, and empties it.
static uint64_t sum_requests(Trail *trail, Space space) {
    if (trail->lanes == 0) {
        return 0;
    }
    trail->starts[trail->lanes] = trail->units.count;
    bool in_step = moves_in_step(trail, space == SPACE_SHARED ? 3 : 0);
    uint64_t total = 0;
    uint32_t units[WARP_SIZE];
    int count;
    for (size_t request = 0; (count = gather(trail, request, units)) > 0; request++) {
        total += (uint64_t)(space == SPACE_SHARED ? count_conflicts : keep_distinct)(units, count);
        if (in_step) {
            total *= trail->starts[1];
            break;
        }
    }
    trail->lanes = 0;
    trail->last_turn = 0;
    trail->units.count = 0;
    return total;
}

void warps_finish(void) {
    while (active_count > 0) {
        Site *site = active_sites[--active_count];
        site->transactions += sum_requests(&site->trails[SPACE_GLOBAL], SPACE_GLOBAL);
        site->conflicts += sum_requests(&site->trails[SPACE_SHARED], SPACE_SHARED);
    }
}
