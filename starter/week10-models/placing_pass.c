// Making the pools.
#include "placing.h"

// clang can keep an array of this size in registers, if it is a kernel's own.
enum { LARGEST_PRIVATE = 16 };

static void make_private(Program *program, Tenant tenant) {
    tenant.array->storage = STORAGE_PRIVATE;
    Builder builder = {.arena = program->graph->arena};
    builder_emit(&builder, (Statement){STATEMENT_DECLARE,
                                       .to = {tenant.array, graph_int(program->graph, 0)}});
    builder_emit_all(&builder, program->kernels.items[tenant.first]);
    program->kernels.items[tenant.first] = builder.top;
}

static void make_pool(Program *program, Dtype dtype, TenantList tenants) {
    Arena *arena = program->graph->arena;
    Array *pool = NEW(arena, Array, 1);
    *pool =
        (Array){STORAGE_SCRATCH,
                dtype,
                placing_assign(tenants.items, tenants.count),
                .name = text_format(arena, "pool_%s", program->graph->language->dtypes[dtype].name),
                .is_used = true,
                .is_aligned = true};
    PUSH(arena, &program->pools, pool);
    for (int i = 0; i < tenants.count; i++) {
        tenants.items[i].array->is_used = true;
        tenants.items[i].array->pool = pool;
        tenants.items[i].array->place = tenants.items[i].place;
    }
}

void placing_plan(Program *program) {
    for (int i = 0; i < program->locals.count; i++) {
        program->locals.items[i]->is_used &= program->locals.items[i]->storage != STORAGE_SCRATCH;
    }
    TenantList all = placing_find_tenants(program), by_dtype[DTYPE_LIMIT] = {0};
    for (int i = 0; i < all.count; i++) {
        Tenant tenant = all.items[i];
        if (tenant.first == tenant.last && tenant.array->count <= LARGEST_PRIVATE) {
            make_private(program, tenant);
        } else {
            PUSH(program->graph->arena, &by_dtype[tenant.array->dtype], tenant);
        }
    }
    for (Dtype dtype = 0; dtype < DTYPE_LIMIT; dtype++) {
        if (by_dtype[dtype].count > 0) {
            make_pool(program, dtype, by_dtype[dtype]);
        }
    }
}
