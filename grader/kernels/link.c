// Links object files into shared libraries: together where that cannot matter, else one by one.

#include "kernels/unit.h"
#include "support/parallel.h"

// A kernel's own functions come before libc's, whatever their names. What it leaves undefined is
// found when the harness loads it.
#define LINK "clang -shared -Wl,-Bsymbolic,-z,lazy"

// Sends a counted build's calls to harness/counters.c.
#define WRAP_LIBC                                                                                  \
    "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=posix_memalign,"   \
    "--wrap=free,--wrap=memcpy,--wrap=memmove,--wrap=memset"

typedef struct {
    Toolchain *toolchain;
    Command *quick; // the linker itself, reading no library; NULL if that is not to be used
    GPtrArray *alone;
} Work;

// The library is named after the first unit.
static Result link_units(const Toolchain *toolchain, Command *command, Unit **units, size_t count) {
    for (size_t index = 0; index < count; index++) {
        command_add(command, "%s.o", units[index]->key);
    }
    g_autofree char *name = g_strconcat(units[0]->key, ".so", NULL);
    command_add(command, "-o %s", name);
    Result result = toolchain_run(toolchain, command, NULL);
    for (size_t index = 0; index < count && result.status == STATUS_PASS; index++) {
        units[index]->library = toolchain_path(toolchain, name);
    }
    return result;
}

static Command *linker(const char *words, const Unit *unit) {
    Command *command = command_new(words);
    if (unit->build == BUILD_COUNTED) {
        command_add(command, WRAP_LIBC);
    }
    return command;
}

static bool link_quickly(const Work *work, Unit **units, size_t count) {
    if (!work->quick || count == 0) {
        return false;
    }
    g_autoptr(Command) command = command_copy(work->quick);
    Result result = link_units(work->toolchain, command, units, count);
    result_free(&result);
    return units[0]->library != NULL;
}

// Reading the libraries takes longer than compiling a small kernel, so this is worth keeping.
static void link_with_libraries(Toolchain *toolchain, Unit *unit) {
    g_autoptr(Command) command = linker(LINK " -lm", unit);
    if (unit->needs_runtime && toolchain->has_openmp) {
        command_add(command, "-fopenmp");
    }
    g_autofree char *key =
        cache_key(unit->needs_runtime ? LINK " runtime" : LINK, unit->key, strlen(unit->key));
    g_autofree char *path = g_strdup_printf("%s/%s.so", toolchain->folder, unit->key);
    if (toolchain_fetch(toolchain, key, path)) {
        unit->library = g_steal_pointer(&path);
        return;
    }
    unit->result = link_units(toolchain, command, &unit, 1);
    if (unit->library) {
        cache_store(&toolchain->cache, key, unit->library);
    }
}

static void link_alone(size_t index, void *context) {
    const Work *work = context;
    Unit *unit = work->alone->pdata[index];
    if (unit->needs_runtime || !link_quickly(work, &unit, 1)) {
        link_with_libraries(work->toolchain, unit);
    }
}

void units_link(Toolchain *toolchain, const GPtrArray *units, bool for_timing, int parallelism) {
    if (units->len == 0) {
        return;
    }
    g_autoptr(GPtrArray) together = g_ptr_array_new();
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    for (guint index = 0; index < units->len; index++) {
        Unit *unit = units->pdata[index];
        // Without libc at link time, a call to memcpy gets the oldest and slowest version of it.
        unit->needs_runtime |= for_timing && unit->calls_libc && unit->build == BUILD_CONTRACT;
        bool may_share = unit->self_contained && !unit->needs_runtime;
        if (unit->result.status == STATUS_PASS) {
            g_ptr_array_add(may_share ? together : alone, unit);
        }
    }
    g_autoptr(Command) clang = linker(LINK " -nostdlib", units->pdata[0]);
    g_autoptr(Command) quick = toolchain_inner_command(clang);
    Work work = {toolchain, quick, alone};
    if (!link_quickly(&work, (Unit **)together->pdata, together->len)) {
        g_ptr_array_extend(alone, together, NULL, NULL);
    }
    parallel_for(alone->len, parallelism, link_alone, &work);
}
