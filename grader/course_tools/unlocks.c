// Works out which exercise unlocks each test program: the last of its week that the solution enters
// while it compiles that program. One build with probes and one run of each program tell it all.

#include "course_tools/checks.h"

#include "course_tools/builds.h"
#include "course_tools/solution.h"
#include "course_tools/stubs.h"
#include "support/parallel.h"

#include <stdio.h>

typedef struct {
    Material *material;
    char *compiler;
    GPtrArray *exercises, *tests;
    int *needs; // for each test, an index into `exercises`, or -1 if the starter will do
    atomic_bool has_failed;
} Tracing;

static void trace_program(size_t index, void *context) {
    Tracing *tracing = context;
    const Test *test = tracing->tests->pdata[index];
    const char *path = test->path;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) verb = g_strsplit(kind_command(test->kind), " ", -1);
    g_strv_builder_add(builder, tracing->compiler);
    g_strv_builder_addv(builder, (const char **)verb);
    g_strv_builder_add(builder, path);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(Process) run = material_run(tracing->material, NULL, NULL, (const char *const *)command);
    if (run.end != PROCESS_EXITED || run.code > OUTCOME_OVERBUDGET) {
        tracing->has_failed = true;
        material_process_problem(tracing->material, path, 0, "the solution", &run);
        return;
    }
    tracing->needs[index] = -1;
    for (guint i = 0; i < tracing->exercises->len; i++) {
        g_autofree char *trace =
            g_strdup_printf(STUBS_TRACE "%s\n", (char *)tracing->exercises->pdata[i]);
        tracing->needs[index] = strstr(run.err.bytes, trace) ? (int)i : tracing->needs[index];
    }
}

// One test a line, so that a change reads well as a diff. Names need no escaping: see
// check_programs.
static char *format_unlocks(const Tracing *tracing) {
    GString *out = g_string_new("{\n  \"format\": 1,\n  \"unlocks\": {");
    for (guint i = 0; i < tracing->exercises->len; i++) {
        g_string_append_printf(out, "%s\n    \"%s\": [", i > 0 ? "," : "",
                               (char *)tracing->exercises->pdata[i]);
        int count = 0;
        for (guint k = 0; k < tracing->tests->len; k++) {
            const Test *test = tracing->tests->pdata[k];
            if (tracing->needs[k] == (int)i) {
                g_autofree char *name = builds_short_name(test->name);
                g_string_append_printf(out, "%s\n      \"%s\"", count++ > 0 ? "," : "", name);
            }
        }
        g_string_append(out, count > 0 ? "\n    ]" : "]");
    }
    return g_string_free(g_string_append(out, "\n  }\n}\n"), false);
}

void unlocks_update(Material *material, int week, bool only_check) {
    g_autoptr(GPtrArray) tests = material_programs(material, week);
    g_autoptr(GHashTable) changes = solution_with_probes(material, week);
    g_autofree char *folder = material_scratch(material);
    if (!builds_compiler(material, &(Recipe){week, .changes = changes}, folder)) {
        return;
    }
    g_autofree char *compiler = g_build_filename(folder, "compile", NULL);
    g_autoptr(GPtrArray) exercises = solution_exercises(material, week);
    g_autofree int *needs = g_new0(int, tests->len);
    Tracing tracing = {material, compiler, exercises, tests, .needs = needs};
    parallel_for(tests->len, material->jobs, trace_program, &tracing);
    if (!tracing.has_failed) {
        g_autofree char *text = format_unlocks(&tracing);
        g_autofree char *path = material_path(material, "tests", week, "unlocks.json");
        material_update(material, path, text, only_check, "unlocks");
    }
}
