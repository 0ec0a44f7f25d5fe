// Decides which builds each kernel needs, and takes them through the steps of unit.h.

#include "kernels/library.h"

#include "kernels/source.h"

typedef struct {
    Toolchain *toolchain;
    int parallelism;
    GPtrArray *units;
    GHashTable *units_by_key;
    GPtrArray *new_units; // those not yet compiled
} Work;

static void unit_free(void *pointer) {
    Unit *unit = pointer;
    g_free(unit->key);
    g_free(unit->symbol);
    result_free(&unit->result);
    g_free(unit->forbidden);
    g_free(unit->library);
    g_free(unit);
}

static Unit *request(Work *work, Span text, Build build) {
    g_autofree char *key = toolchain_key(work->toolchain, build, text.start, text.length);
    Unit *unit = g_hash_table_lookup(work->units_by_key, key);
    if (!unit) {
        unit = g_new(Unit, 1);
        *unit = (Unit){
            .text = text,
            .build = build,
            .key = g_strdup(key),
            .symbol = g_strconcat("kernel_", key, NULL),
            .result = result_pass(),
            .self_contained = source_is_self_contained(text),
        };
        g_hash_table_insert(work->units_by_key, unit->key, unit);
        g_ptr_array_add(work->units, unit);
        g_ptr_array_add(work->new_units, unit);
    }
    return unit;
}

static void compile_requests(Work *work) {
    units_compile(work->toolchain, work->new_units, work->parallelism);
    units_inspect(work->toolchain, work->new_units);
    g_ptr_array_set_size(work->new_units, 0);
}

static void refuse_forbidden_calls(Unit *unit) {
    if (unit->result.status == STATUS_PASS && unit->forbidden) {
        unit->result = result_new(STATUS_BUILD_ERROR, "the kernel needs what it does not define");
        result_expected(&unit->result,
                        "no library but libc's allocation and `mem` functions, and sqrtf");
        result_came(&unit->result, "%s", unit->forbidden);
    }
}

// An `inline` function with no external definition, say, links only once it has been inlined.
static bool needs_optimiser(const Unit *unit) {
    return unit->build == BUILD_CHECKED && (unit->forbidden || unit->result.status != STATUS_PASS);
}

static void build_counted_forms(Work *work, Kernel *kernels, size_t count) {
    for (Kernel *kernel = kernels; kernel < kernels + count; kernel++) {
        if (kernel->counted && kernel->forms[FORM_CHECKED]) {
            kernel->forms[FORM_COUNTED] = request(work, kernel->text, BUILD_COUNTED);
        }
    }
    g_autoptr(GPtrArray) units = g_ptr_array_copy(work->new_units, NULL, NULL);
    compile_requests(work);
    units_link(work->toolchain, units, false, work->parallelism);
}

GPtrArray *library_build(Toolchain *toolchain, Kernel *kernels, size_t count, bool for_timing,
                         int parallelism) {
    g_autoptr(GHashTable) units_by_key = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) new_units = g_ptr_array_new();
    GPtrArray *units = g_ptr_array_new_with_free_func(unit_free);
    Work work = {toolchain, parallelism, units, units_by_key, new_units};

    for (Kernel *kernel = kernels; kernel < kernels + count; kernel++) {
        text_skip_byte_order_mark(&kernel->text);
        kernel->forms[FORM_CONTRACT] = request(&work, kernel->text, BUILD_CONTRACT);
    }
    compile_requests(&work);

    for (Kernel *kernel = kernels; kernel < kernels + count; kernel++) {
        refuse_forbidden_calls(kernel->forms[FORM_CONTRACT]);
        if (kernel->forms[FORM_CONTRACT]->result.status == STATUS_PASS && !kernel->trusted) {
            Build build = for_timing ? BUILD_CHECKED_OPTIMISED : BUILD_CHECKED;
            kernel->forms[FORM_CHECKED] = request(&work, kernel->text, build);
        }
    }
    compile_requests(&work);

    for (Kernel *kernel = kernels; kernel < kernels + count; kernel++) {
        Unit **checked = &kernel->forms[FORM_CHECKED];
        if (*checked && needs_optimiser(*checked)) {
            *checked = request(&work, kernel->text, BUILD_CHECKED_OPTIMISED);
        }
    }
    compile_requests(&work);

    units_link(toolchain, units, for_timing, parallelism);
    build_counted_forms(&work, kernels, count);
    return units;
}

Result library_result(const Kernel *kernel) {
    for (Form form = 0; form < FORM_COUNT; form++) {
        if (kernel->forms[form] && kernel->forms[form]->result.status != STATUS_PASS) {
            return result_copy(&kernel->forms[form]->result);
        }
    }
    return result_pass();
}
