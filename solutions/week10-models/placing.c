// When each scratch array is in use, and where it lies. The contracts are in placing.h.
#include "placing.h"

#include <stdlib.h>

#include "survey.h"

// Exercise 10.11: find when each array is in use.
TenantList placing_find_tenants(const Program *program) {
    Arena *arena = program->graph->arena;
    TenantList tenants = {0};
    int *seats = NEW(arena, int, program->locals.count); // a place in the list, plus 1
    for (int kernel = 0; kernel < program->kernels.count; kernel++) {
        Survey survey = survey_of(program->graph, program->kernels.items[kernel]);
        for (int i = 0; i < survey.accesses.count; i++) {
            Array *array = survey.accesses.items[i].address.array;
            if (array->storage != STORAGE_SCRATCH) {
                continue;
            }
            if (seats[array->number] == 0) {
                PUSH(arena, &tenants, ((Tenant){array, .first = kernel}));
                seats[array->number] = tenants.count;
            }
            tenants.items[seats[array->number] - 1].last = kernel;
        }
    }
    return tenants;
}

static int largest_first(const void *left, const void *right) {
    const Array *a = ((const Tenant *)left)->array, *b = ((const Tenant *)right)->array;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return a->number - b->number;
}

static int64_t end_of(const Tenant *tenant) {
    return tenant->place + tenant->array->count;
}

// `placed` is in order of place.
static int64_t lowest_gap(const Tenant *tenant, const Tenant *placed, int count) {
    int64_t place = 0;
    for (int i = 0; i < count && placed[i].place < place + tenant->array->count; i++) {
        bool meets = placed[i].first <= tenant->last && tenant->first <= placed[i].last;
        if (meets && end_of(&placed[i]) > place) {
            place = (end_of(&placed[i]) + PLACE_UNIT - 1) / PLACE_UNIT * PLACE_UNIT;
        }
    }
    return place;
}

// Exercise 10.12: give each array its place.
int64_t placing_assign(Tenant *tenants, int count) {
    qsort(tenants, count, sizeof *tenants, largest_first);
    int64_t size = 0;
    for (int done = 0; done < count; done++) {
        Tenant tenant = tenants[done];
        tenant.place = lowest_gap(&tenant, tenants, done);
        int seat = done;
        for (; seat > 0 && tenants[seat - 1].place > tenant.place; seat--) {
            tenants[seat] = tenants[seat - 1];
        }
        tenants[seat] = tenant;
        size = end_of(&tenant) > size ? end_of(&tenant) : size;
    }
    return size;
}
