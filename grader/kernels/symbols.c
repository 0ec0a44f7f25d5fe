// Reads what object files define and what they call, with one run of `nm` for all of them.

#include "kernels/unit.h"

#include <fnmatch.h>

// Patterns for the symbols that a kernel may leave undefined. clang makes calls of its own: it
// turns loops into `mem` functions and their relatives, and reaches data through tables.
static const char *const from_libc[] = {
    "malloc",
    "calloc",
    "realloc",
    "aligned_alloc",
    "posix_memalign",
    "free",
    "memcpy",
    "memmove",
    "memset",
    "memcmp",
    "memchr",
    "sqrtf",
    "bcmp",
    "bzero",
    "__mem*_chk",
    "__stack_chk_*",
    "_GLOBAL_OFFSET_TABLE_",
    "__tls_get_addr",
    NULL,
};

// The pragmas of OpenMP, the thread's own number, and arithmetic for which there is no instruction.
static const char *const from_runtime[] = {
    "__kmpc_*",
    "omp_get_thread_num",
    "omp_get_num_threads",
    "omp_get_max_threads",
    "__*ti3",
    "__mul?c3",
    "__div?c3",
    "__*tf2",
    "__*tf3",
    "__fix*",
    "__float*",
    "__extend*f2",
    "__trunc*f2",
    "__gnu_?2?_ieee",
    "__aarch64_*",
    NULL,
};

enum { MOST_NAMED = 200 }; // bytes of forbidden names in a message

// A name may be any bytes, and GLib's patterns abort on what is not UTF-8.
static bool matches_any(const char *const *patterns, const char *name) {
    for (; *patterns; patterns++) {
        if (fnmatch(*patterns, name, 0) == 0) {
            return true;
        }
    }
    return false;
}

static void note_undefined(Unit *unit, const char *name) {
    bool is_handler =
        unit->build != BUILD_CONTRACT &&
        g_str_has_prefix(name, unit->build == BUILD_COUNTED ? "__asan_" : "__ubsan_handle_");
    if (is_handler || matches_any(from_libc, name)) {
        unit->calls_libc |= !is_handler;
        return;
    }
    unit->needs_runtime = true;
    char *earlier = unit->forbidden;
    if (!matches_any(from_runtime, name) && (!earlier || strlen(earlier) < MOST_NAMED)) {
        unit->forbidden = earlier ? g_strconcat(earlier, ", ", name, NULL) : g_strdup(name);
        g_free(earlier);
    }
}

// A line is "KEY.o: NAME TYPE PLACE SIZE". A lower-case type is local, `t` is code and `r` is
// constant.
static void note_line(GHashTable *units_by_file, const char *line) {
    g_auto(GStrv) words = g_strsplit(line, " ", 5);
    Unit *unit = g_strv_length(words) >= 3 ? g_hash_table_lookup(units_by_file, words[0]) : NULL;
    if (!unit) {
        return;
    }
    const char *name = words[1];
    char type = words[2][0];
    uint64_t bytes = g_strv_length(words) == 5 ? g_ascii_strtoull(words[4], NULL, 16) : 0;
    unit->code_bytes += strchr("tTW", type) ? bytes : 0;
    if (type == 'U' || type == 'w' || type == 'v') {
        note_undefined(unit, name);
    } else if ((type == 'T' || type == 'W') && g_str_equal(name, unit->symbol)) {
        unit->has_kernel = true;
    } else if (type != 't' && type != 'r') {
        // A global name could meet another kernel's, and a stray store could land in its variables.
        unit->self_contained = false;
        unit->static_bytes += strchr("TWR", type) ? 0 : bytes;
    }
}

static Result no_kernel(void) {
    Result result = result_new(STATUS_BUILD_ERROR, "the rendered C does not define `kernel`");
    result_expected(&result, "a function `void kernel(...)` that is neither static nor inline");
    return result;
}

void units_inspect(const Toolchain *toolchain, const GPtrArray *units) {
    g_autoptr(GHashTable) by_file = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    // Naming the target spares nm loading the linker's plugins, which is most of its time.
    g_autoptr(Command) command = command_new("nm --target=default -P -A");
    for (guint index = 0; index < units->len; index++) {
        Unit *unit = units->pdata[index];
        if (unit->result.status == STATUS_PASS) {
            command_add(command, "%s.o", unit->key);
            g_hash_table_insert(by_file, g_strconcat(unit->key, ".o:", NULL), unit);
        }
    }
    if (g_hash_table_size(by_file) == 0) {
        return;
    }
    g_autofree char *listing = NULL;
    Result result = toolchain_fault(toolchain_run(toolchain, command, &listing), "run nm");
    char *rest = NULL;
    for (char *line = strtok_r(listing, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        note_line(by_file, line);
    }
    for (guint index = 0; index < units->len; index++) {
        Unit *unit = units->pdata[index];
        if (unit->result.status != STATUS_PASS) {
            continue;
        }
        bool unlisted = result.status != STATUS_PASS;
        unit->result = unlisted || unit->has_kernel ? result_copy(&result) : no_kernel();
    }
    result_free(&result);
}
