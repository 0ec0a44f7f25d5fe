// Planning the memory of many kernels. Week 4 lets an array take over another's whole home, so two
// small arrays can never share what a large one left. Here all the scratch of one dtype lies in one
// pool, each array at a place of its own choosing.
#ifndef PLACING_H
#define PLACING_H

#include "program.h"

// In elements. Every place is a multiple of it, so that arrays start on cache lines.
enum { PLACE_UNIT = 16 };

typedef struct {
    Array *array;
    int first, last; // the kernels in which it is in use, both included
    int64_t place;   // of its first element in the pool
} Tenant;

typedef LIST(Tenant) TenantList;

// A tenant for each scratch array that some kernel touches, in the order of their first touches.
// It is in use from the first such kernel to the last. Its place is not set.
TenantList placing_find_tenants(const Program *program);

// Sets each place, and returns how many elements the pool needs: the highest place plus its array's
// count. The largest tenant chooses first, and of equals the one with the lower array number. Each
// takes the lowest place at which it overlaps no earlier chooser that is in use in any kernel that
// it is. The tenants may be reordered.
int64_t placing_assign(Tenant *tenants, int count);

// Gives each scratch array a `pool` and a `place`, or makes it private if it is small and only one
// kernel uses it.
void placing_plan(Program *program);

#endif
