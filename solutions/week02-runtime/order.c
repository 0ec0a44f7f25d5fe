// The two halves of the ordering rule. The contracts are in order.h.
#include "order.h"

#include <limits.h>

// Exercise 2.5: sweep forwards.
bool order_follows_stores(const Body *body, AccessList accesses, int *scratch, Conflict *conflict) {
    int *newest_reached = scratch; // the position of the last store that each step reaches, or -1
    int first = accesses.items[0].position;
    int last_store = -1;
    for (int position = first, next = 0; next < accesses.count; position++) {
        const Step *step = &body->steps[position];
        int newest = -1;
        for (int i = 0; i < step->input_count; i++) {
            if (step->inputs[i] >= first && newest_reached[step->inputs[i]] > newest) {
                newest = newest_reached[step->inputs[i]];
            }
        }
        if (position == accesses.items[next].position) {
            if (newest != last_store) {
                *conflict = (Conflict){last_store, position};
                return false;
            }
            newest = last_store = accesses.items[next++].writes ? position : last_store;
        }
        newest_reached[position] = newest;
    }
    return true;
}

// Exercise 2.5: sweep backwards.
bool order_precedes_stores(const Body *body, AccessList accesses, int *scratch,
                           Conflict *conflict) {
    int *oldest_user = scratch; // the position of the first store that reaches each step
    int first = accesses.items[0].position, last = accesses.items[accesses.count - 1].position;
    for (int position = first; position <= last; position++) {
        oldest_user[position] = INT_MAX;
    }
    int next_store = INT_MAX;
    for (int position = last, next = accesses.count - 1; next >= 0; position--) {
        int oldest = oldest_user[position];
        if (position == accesses.items[next].position) {
            if (oldest != next_store) {
                *conflict = (Conflict){position, next_store};
                return false;
            }
            oldest = next_store = accesses.items[next--].writes ? position : next_store;
        }
        const Step *step = &body->steps[position];
        for (int i = 0; i < step->input_count; i++) {
            if (step->inputs[i] >= first && oldest < oldest_user[step->inputs[i]]) {
                oldest_user[step->inputs[i]] = oldest;
            }
        }
    }
    return true;
}
