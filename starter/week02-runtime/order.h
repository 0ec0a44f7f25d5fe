// The ordering rule: of any two accesses to one buffer or alloc, at least one being a store, one
// must reach the other through sources. It is what gives a program with memory a single result.
#ifndef ORDER_H
#define ORDER_H

#include "body.h"
#include "compilation.h"

// A step of a body that touches some memory: a load, a store, or a call that does either.
typedef struct {
    int position;
    bool writes;
} Access;

// All of one body's accesses to one buffer or alloc, by rising position. There is at least one.
typedef LIST(Access) AccessList;

// The positions of two accesses that break the rule.
typedef struct {
    int earlier, later;
} Conflict;

// Between them these two check the whole rule. Each makes one sweep over the steps from the first
// access to the last, and returns true, or false with *conflict set. `scratch` has a cell for each
// step of the body, and may hold anything.

// Whether every access reaches the nearest store before it.
bool order_follows_stores(const Body *body, AccessList accesses, int *scratch, Conflict *conflict);

// Whether every access is reached by the nearest store after it.
bool order_precedes_stores(const Body *body, AccessList accesses, int *scratch, Conflict *conflict);

// The pass: slots, and the ordering rule in every body.
const Verdict *order_check(Compilation *compilation);

#endif
