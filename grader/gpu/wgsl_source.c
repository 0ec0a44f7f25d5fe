// Reads WGSL as far as patterns can, and adds the watch on its loops.
//
// lavapipe ends all of an invocation's loops after 65,535 turns, and says nothing. So the watch
// counts turns, which gives the same verdict on every adapter. Since lavapipe runs invocations in
// groups that share that allowance, each kernel also ends with a loop that must turn twice.

#include "gpu/wgsl.h"

#include <inttypes.h>

// After (*SKIP), a match that fails is not tried again on what it has read, which keeps time
// linear.
#define ATTRIBUTE "@\\s*+\\w++\\s*+(?:\\([^)@]*+\\))?\\s*+"

// 1: attributes. 2: the name. 3: parameters. The match ends with the body's opening brace.
#define FUNCTION                                                                                   \
    "((?:" ATTRIBUTE ")++)(*SKIP)fn\\s+(\\w+)\\s*\\(((?:[^()]++|\\([^()]*\\))*+)\\)\\s*\\{"

static GRegex *pattern(const char *text) {
    return g_regex_new(text, G_REGEX_RAW, 0, NULL);
}

static char *replace(const char *text, const char *wanted, const char *replacement) {
    g_autoptr(GRegex) regex = pattern(wanted);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static bool is_kernel(const char *attributes) {
    return g_regex_match_simple("@\\s*compute\\b", attributes, 0, 0);
}

// Reads up to `most` of the numbers that stand alone in a text, unlike the 32 of f32.
static void read_literals(const char *text, uint64_t *numbers, int most) {
    g_autoptr(GRegex) literal = pattern("\\b[0-9]\\w*");
    g_autoptr(GMatchInfo) match = NULL;
    int count = 0;
    for (g_regex_match(literal, text, 0, &match); g_match_info_matches(match) && count < most;
         g_match_info_next(match, NULL)) {
        g_autofree char *digits = g_match_info_fetch(match, 0);
        numbers[count++] = g_ascii_strtoull(digits, NULL, 0);
    }
}

// From each kernel's name to an array of the steps that launch it.
static GHashTable *launches_by_kernel(const Plan *plan) {
    GHashTable *launches =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint index = 0; index < plan->steps->len; index++) {
        const PlanStep *step = plan_step(plan, index);
        if (step->kind == STEP_LAUNCH) {
            if (!g_hash_table_contains(launches, step->kernel)) {
                g_hash_table_insert(launches, step->kernel, g_ptr_array_new());
            }
            g_ptr_array_add(g_hash_table_lookup(launches, step->kernel), (void *)step);
        }
    }
    return launches;
}

// Takes the kernel out of `launches`. WebGPU will refuse a second of that name.
static Result screen_kernel(const GpuProgram *program, GHashTable *launches,
                            const GMatchInfo *match) {
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    int start;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    g_autofree char *sizes = replace(parts[1], "(?s).*workgroup_size\\s*(\\([^)]*\\)).*", "\\1");
    uint64_t size[3] = {1, 1, 1};
    read_literals(sizes, size, 3);
    g_autoptr(GPtrArray) steps = NULL;
    g_hash_table_steal_extended(launches, parts[2], NULL, (void **)&steps);
    for (guint index = 0; steps && index < steps->len; index++) {
        const PlanStep *step = steps->pdata[index];
        if (memcmp(step->block, size, sizeof size) != 0) {
            g_autofree char *expected = g_strdup_printf(
                "@workgroup_size(%" PRIu64 ", %" PRIu64 ", %" PRIu64 "), as at line %zu",
                step->block[0], step->block[1], step->block[2], step->line);
            return gpu_program_refuse(program, program->code + start,
                                      "a kernel's workgroup size is not its launch's block",
                                      expected);
        }
    }
    return result_pass();
}

void wgsl_screen(GpuProgram *program) {
    const char *reserved =
        g_strstr_len(program->text.start, (gssize)program->text.length, "uirlab_");
    if (reserved) {
        program->result = gpu_program_refuse(
            program, program->code + (reserved - program->text.start),
            "the WGSL uses a name of the grader's", "no name with uirlab_ in it");
    }
    g_autoptr(GHashTable) launches = launches_by_kernel(&program->plan);
    g_autoptr(GRegex) function = pattern(FUNCTION);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(function, program->code, 0, &match);
         g_match_info_matches(match) && program->result.status == STATUS_PASS;
         g_match_info_next(match, NULL)) {
        g_autofree char *attributes = g_match_info_fetch(match, 1);
        program->result =
            is_kernel(attributes) ? screen_kernel(program, launches, match) : result_pass();
    }
}

// A kernel may return anywhere, so its body becomes a function that a new kernel calls.
static gboolean wrap_kernel(const GMatchInfo *match, GString *out, void *context) {
    (void)context;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_string_append(out, parts[0]);
    if (is_kernel(parts[1])) {
        g_autofree char *parameters = replace(parts[3], ATTRIBUTE, "");
        g_autofree char *arguments = replace(parameters, ":[^,]*", "");
        g_string_append_printf(out,
                               " uirlab_body_%s(%s); uirlab_report(); }\nfn uirlab_body_%s(%s) {",
                               parts[2], arguments, parts[2], parameters);
    }
    return FALSE;
}

static void append_watch(GString *out) {
    g_string_append_printf(
        out,
        "\n@group(0) @binding(0) var<storage, read_write> uirlab_watch: array<u32>;\n"
        "var<private> uirlab_turns: u32;\n"
        "fn uirlab_report() {\n"
        "    if (uirlab_turns > %du) { uirlab_watch[%d] = uirlab_turns; }\n"
        "    var uirlab_left = uirlab_watch[%d];\n"
        "    while (uirlab_left > 0u) { uirlab_left -= 1u; }\n"
        "    if (uirlab_left > 0u) { uirlab_watch[%d] = 1u; }\n"
        "}\n",
        WGSL_MOST_TURNS, WATCH_TURNS, WATCH_TWO, WATCH_WAS_CUT);
}

static void append_step(GString *out, const Plan *plan, const PlanStep *step) {
    if (step->kind == STEP_REPEAT) {
        const PlanName *counter = plan_name(plan, step->counter);
        g_string_append_printf(out, "// plan: repeat %s %zu\n", counter->name, counter->count);
        return;
    }
    if (step->kind == STEP_END) {
        g_string_append(out, "// plan: end\n");
        return;
    }
    g_string_append_printf(out, "// plan: launch %s", step->kernel);
    for (int axis = 0; axis < 6; axis++) {
        g_string_append_printf(out, "%s %" PRIu64,
                               axis == 0   ? " grid"
                               : axis == 3 ? " block"
                                           : "",
                               axis < 3 ? step->grid[axis] : step->block[axis - 3]);
    }
    g_string_append(out, " with uirlab_watch");
    for (guint at = 0; at < step->arguments->len; at++) {
        g_string_append_printf(out, " %s",
                               plan_name(plan, g_array_index(step->arguments, guint, at))->name);
    }
    g_string_append_c(out, '\n');
}

static void append_plan(GString *out, const Plan *plan) {
    g_string_append_printf(out, "// plan: format 1\n// plan: buffer uirlab_watch i32 %d\n",
                           WATCH_WORDS);
    for (guint index = 0; index < plan->names->len; index++) {
        const PlanName *name = plan_name(plan, index);
        if (name->role != ROLE_COUNTER) {
            g_string_append_printf(out, "// plan: buffer %s %s %zu\n", name->name,
                                   bits_dtype_name(name->dtype), name->count);
        }
    }
    for (guint index = 0; index < plan->steps->len; index++) {
        append_step(out, plan, plan_step(plan, index));
    }
}

char *wgsl_watched_source(const GpuProgram *program) {
    // A loop's body always has braces, and nothing before them does.
    g_autofree char *counted = replace(program->code, "\\b(for|while|loop)\\b[^{]*+(*SKIP)\\{",
                                       "uirlab_turns += 1u; \\0 uirlab_turns += 1u;");
    g_autofree char *shifted = replace(counted, "@\\s*binding\\s*\\(", "\\g<0>1 + ");
    g_autoptr(GRegex) function = pattern(FUNCTION);
    g_autofree char *wrapped =
        g_regex_replace_eval(function, shifted, -1, 0, 0, wrap_kernel, NULL, NULL);
    GString *out = g_string_new(wrapped);
    append_watch(out);
    wgsl_append_probes(out, program);
    append_plan(out, &program->plan);
    return g_string_free(out, FALSE);
}
