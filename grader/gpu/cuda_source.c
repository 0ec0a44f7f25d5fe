// Turns a student's CUDA and its plan into one translation unit.

#include "gpu/cuda.h"

#include <inttypes.h>

static const char allowed_include[] =
    "^[ \\t]*#[ \\t]*include[ \\t]*<(std(int|bool|def)|limits|float|math|string|cuda_runtime)\\.h>";

// Each of these could make accesses that the emulator does not see, or spell something that could.
static const char outside_contract[] =
    // Attributes, in either syntax, or by way of an argument that closes our own.
    "__attribute|__declspec|\\b_*([cC]lang|gnu)_*\\b|__align__(?!\\s*\\(\\s*\\d+\\s*\\))"
    // Assembly, builtins, and the emulator's own functions.
    "|\\b(__asm|asm\\b|__builtin_(?!(inff|nanf)\\b)|__asan|__ubsan|(?i:uirlab)_)"
    // The preprocessor's ways to bring in text, or to join it into a word.
    "|_Pragma|__pragma|#[\\s\\\\]*(include|import|embed|pragma(?![ \\t]+unroll\\b))"
    "|##|%:|[\\w#%](\\\\\\s*[\\r\\n])+[\\w#:]";

void cuda_screen(GpuProgram *program) {
    g_autoptr(GRegex) include = g_regex_new(allowed_include, G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *code = program->code;
    program->code = g_regex_replace_literal(include, code, -1, 0, "", 0, NULL);

    g_autoptr(GRegex) outside = g_regex_new(outside_contract, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GError) gave_up = NULL; // on megabytes of joined lines, with the rest still unread
    int start = 0;
    if ((g_regex_match_full(outside, program->code, -1, 0, 0, &match, &gave_up) &&
         g_match_info_fetch_pos(match, 0, &start, NULL)) ||
        gave_up) {
        program->result = gpu_program_refuse(
            program, program->code + start, "the CUDA uses what the contract leaves out",
            "only the contract's headers, and no attributes, assembly, builtins, token pasting or "
            "pragmas but `unroll`");
    }
}

// Errors in what follows are blamed on that line of the plan.
static void stand_at(GString *out, size_t line) {
    g_string_append_printf(out, "#line %zu\n", line);
}

static void append_launch(GString *out, const Plan *plan, const PlanStep *step) {
    static const char *const types[] = {
        [DTYPE_I32] = "int", [DTYPE_F32] = "float", [DTYPE_BOOL] = "bool"};
    g_string_append_printf(out, "UIRLAB_LAUNCH(%s", step->kernel);
    for (int axis = 0; axis < 6; axis++) {
        g_string_append_printf(out, ", %" PRIu64,
                               axis < 3 ? step->grid[axis] : step->block[axis - 3]);
    }
    g_string_append(out, ", (");
    for (guint at = 0; at < step->arguments->len; at++) {
        guint index = g_array_index(step->arguments, guint, at);
        const PlanName *name = plan_name(plan, index);
        g_string_append(out, at > 0 ? ", " : "");
        if (name->role == ROLE_COUNTER) {
            g_string_append_printf(out, "uirlab_counter(%u)", index);
        } else {
            g_string_append_printf(out, "(%s *)uirlab_array(%u)", types[name->dtype], index);
        }
    }
    g_string_append(out, "));\n");
}

static void append_step(GString *out, const Plan *plan, const PlanStep *step) {
    stand_at(out, step->line);
    if (step->kind == STEP_LAUNCH) {
        append_launch(out, plan, step);
    } else if (step->kind == STEP_REPEAT) {
        g_string_append_printf(out,
                               "for (int uirlab_turn = 0; uirlab_turn < %zu; uirlab_turn++) { "
                               "uirlab_set_counter(%u, uirlab_turn);\n",
                               plan_name(plan, step->counter)->count, step->counter);
    } else {
        g_string_append(out, "}\n");
    }
}

char *cuda_source(const GpuProgram *program, Span prelude) {
    const Plan *plan = &program->plan;
    GString *out = g_string_new("#line 1 \"cuda_runtime.h\"\n");
    g_string_append_len(out, prelude.start, (gssize)prelude.length);
    g_string_append_printf(out, "#line 1 \"kernel.cu\"\n%s\n\nvoid uirlab_arrays() {\n",
                           program->code);
    for (guint index = 0; index < plan->names->len; index++) {
        const PlanName *name = plan_name(plan, index);
        if (name->role != ROLE_COUNTER) {
            g_string_append_printf(out, "uirlab_declare(\"%s\", %zu, %zu, %d);\n", name->name,
                                   plan_element_bytes(name), name->count,
                                   name->role == ROLE_SCRATCH);
        }
    }
    g_string_append(out, "}\n\nvoid uirlab_plan() {\n");
    for (guint index = 0; index < plan->steps->len; index++) {
        append_step(out, plan, plan_step(plan, index));
    }
    g_string_append(out, "}\n");
    return g_string_free(out, FALSE);
}
