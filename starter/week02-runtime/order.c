// The two halves of the ordering rule. The contracts are in order.h.
#include "order.h"

#include <limits.h>

// Exercise 2.5: sweep forwards.
bool order_follows_stores(const Body *body, AccessList accesses, int *scratch, Conflict *conflict) {
    (void)body, (void)accesses, (void)scratch, (void)conflict;
    TODO("2.5");
}

// Exercise 2.5: sweep backwards.
bool order_precedes_stores(const Body *body, AccessList accesses, int *scratch,
                           Conflict *conflict) {
    (void)body, (void)accesses, (void)scratch, (void)conflict;
    TODO("2.5");
}
