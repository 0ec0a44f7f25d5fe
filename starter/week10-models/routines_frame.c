// The `kernel` of a program in pieces: its pools and tables, and a call for each piece.
#include <inttypes.h>

#include "routines.h"

// A static pool costs its page faults once, and not in every call. But static data must stay well
// within 2 GiB, or the linker cannot reach it.
enum { LARGEST_STATIC_POOL = 1 << 27 };

static void declare_pool(Renderer *renderer, const Array *pool) {
    const char *type = c_type(pool->dtype);
    if (pool->count <= LARGEST_STATIC_POOL) {
        renderer_line(renderer, "    static _Alignas(%d) %s %s[%" PRId64 "];", CACHE_LINE, type,
                      pool->name, pool->count);
    } else {
        renderer_line(renderer, "    %s *%s = %s;", type, pool->name, c_allocation(renderer, pool));
        renderer_line(renderer, "    if (!%s) __builtin_trap();", pool->name);
    }
}

static void declare_table(Renderer *renderer, const Array *table) {
    renderer_line(renderer, "    static const %s %s[] = %s;", c_type(table->dtype), table->name,
                  c_initialiser(renderer->arena, table));
}

void routines_render(Renderer *renderer, const Program *program) {
    renderer_include(renderer, "stdbool.h");
    renderer_include(renderer, "stdint.h");
    renderer_line(renderer, "// Without noinline, clang would make all the copies again.");
    renderer_line(renderer, "#define ROUTINE static __attribute__((noinline))");
    routines_define(renderer, program);
    renderer_line(renderer, "%s", "");
    c_open_kernel(renderer, program);
    for (int i = 0; i < program->pools.count; i++) {
        declare_pool(renderer, program->pools.items[i]);
    }
    for (int i = 0; i < program->locals.count; i++) {
        if (program->locals.items[i]->storage == STORAGE_CONSTANT &&
            program->locals.items[i]->is_used) {
            declare_table(renderer, program->locals.items[i]);
        }
    }
    for (int i = 0; i < program->calls.count; i++) {
        renderer_line(renderer, "    %s", routines_call(renderer->arena, program->calls.items[i]));
    }
    for (int i = 0; i < program->pools.count; i++) {
        if (program->pools.items[i]->count > LARGEST_STATIC_POOL) {
            renderer_line(renderer, "    free(%s);", program->pools.items[i]->name);
        }
    }
    renderer_line(renderer, "}");
}
