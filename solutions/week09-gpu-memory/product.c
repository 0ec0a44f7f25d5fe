// Recognising a product, and keeping its totals in registers. The contracts are in blocking.h.
#include "blocking.h"
#include "warp.h"

// Exercise 9.10: find the rows and columns of a product.
bool product_split(const Job *job, Axes a, Axes b, Split *split) {
    Axes only_a = axes_without(job->graph->arena, a, b);
    Axes only_b = axes_without(job->graph->arena, b, a);
    if (axes_extent(only_a) < LEAST_PRODUCT_SIDE || axes_extent(only_b) < LEAST_PRODUCT_SIDE) {
        return false;
    }
    Accesses store = job_first_store(job);
    bool is_turned = warp_cost(job, store, only_a) < warp_cost(job, store, only_b);
    *split = is_turned ? (Split){only_b, only_a} : (Split){only_a, only_b};
    return true;
}

// Exercise 9.11: whether an element can stay in a register.
bool product_may_keep(const Job *job, const Array *array) {
    Reach set_here = reach_of_variables(&job->survey);
    const Node *offset = NULL;
    bool is_stored_in_loop = false;
    for (int i = 0; i < job->survey.accesses.count; i++) {
        const Access *access = &job->survey.accesses.items[i];
        if (access->address.array != array) {
            continue;
        }
        if (offset && access->address.offset != offset) {
            return false;
        }
        offset = access->address.offset;
        is_stored_in_loop |= access->is_write && access->around;
    }
    return array_is_global(array) && is_stored_in_loop && !reach_has(&set_here, offset);
}

static bool is_overwritten_first(const Job *job, const Array *array) {
    const Access *first = job->survey.accesses.items;
    while (first->address.array != array) {
        first++;
    }
    for (int i = 0; i < job->body.count; i++) {
        if (&job->body.items[i] == first->statement) {
            return first->is_write;
        }
    }
    return false;
}

// Exercise 9.11: keep it there.
Block product_keep(const Job *job, Address element) {
    Crew crew = crew_new(job);
    Address kept = {crew_declare(&crew, STORAGE_PRIVATE, element.array->dtype, 1),
                    crew_int(&crew, 0)};
    if (!is_overwritten_first(job, element.array)) {
        crew_write(&crew, kept, crew_read(&crew, element, NULL));
    }
    builder_emit_all(&crew.builder,
                     block_redirect(job->graph->arena, job->body, element.array, kept));
    crew_write(&crew, element, crew_read(&crew, kept, NULL));
    return crew_finish(&crew);
}
