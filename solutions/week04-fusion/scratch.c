// Sharing scratch arrays. The contracts are in scratch.h.
#include "scratch.h"

// Exercise 4.10: how long an array must live.
Span scratch_widen(Span touches, const Span *loops, int loop_count) {
    for (int i = 0; i < loop_count; i++) {
        if (touches.first < loops[i].first || touches.last > loops[i].last) {
            return (Span){touches.first < loops[i].first ? touches.first : loops[i].first,
                          touches.last > loops[i].last ? touches.last : loops[i].last};
        }
    }
    return touches;
}

typedef struct {
    Array *array;
    int busy_until;
} Home;

static bool fits_better(const Array *candidate, const Array *best, int64_t wanted) {
    if (best->count < wanted) {
        return candidate->count > best->count;
    }
    return candidate->count >= wanted && candidate->count < best->count;
}

// Exercise 4.10: give each array a home.
void scratch_assign(Arena *arena, Lifetime *lifetimes, int count) {
    Home *homes = NEW(arena, Home, count);
    int home_count = 0;
    for (Lifetime *tenant = lifetimes; tenant < lifetimes + count; tenant++) {
        Array *array = tenant->array;
        Home *best = NULL;
        for (Home *home = homes; home < homes + home_count; home++) {
            bool is_free =
                home->busy_until < tenant->span.first && home->array->dtype == array->dtype;
            if (is_free && (!best || fits_better(home->array, best->array, array->count))) {
                best = home;
            }
        }
        if (!best) {
            best = &homes[home_count++];
            best->array = array;
        }
        best->array->count = best->array->count > array->count ? best->array->count : array->count;
        best->busy_until = tenant->span.last;
        tenant->home = best->array;
    }
}
