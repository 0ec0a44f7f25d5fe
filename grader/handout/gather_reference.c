// solutions/wasm/wasm.mk does the building.

#include "handout/gather.h"

#include "handout/handout.h"
#include "handout/make.h"
#include "support/files.h"

#define TOOLS_ADVICE "a handout needs WebAssembly tools, which `make setup-handout` installs"

static bool add_sources(Snapshot *files, const Course *course, int week, GError **error) {
    g_autofree char *variable = g_strdup_printf("WASM_WEEK=%d", week);
    if (!make_run(course->root, "wasm-as-c", variable, error)) {
        g_prefix_error(error, TOOLS_ADVICE ".\n");
        return false;
    }
    g_autofree char *relative = g_strdup_printf("wasm/week%d", week);
    g_autofree char *folder = files_beside_program(relative);
    g_autoptr(Snapshot) sources = snapshot_take(folder, TAKE_TEXT, error);
    if (!sources) {
        return false;
    }
    FOR_EACH_FILE(file, sources) {
        g_autofree char *path = g_build_filename("reference", file_path(file), NULL);
        snapshot_put(files, path, file_contents(file));
    }
    return true;
}

static bool add_rendering(Snapshot *renderings, const Course *course, GTreeNode *program,
                          GError **error) {
    g_autofree char *week = g_strdup_printf("%d", course_last_week(course)->number);
    Process process = process_run(&(ProcessSpec){
        .arguments = (const char *const[]){course->reference, "--week", week, "render",
                                           file_path(program), NULL},
        .limits = course_last_week(course)->build_limits,
        .folder = course->root,
    });
    bool rendered = process_succeeded(&process);
    if (rendered) {
        g_autofree char *name = handout_rendering_name(file_contents(program));
        snapshot_put_text(renderings, name, process.out.bytes);
    }
    process_free(&process);
    return rendered || error_set(error, "the reference cannot render %s", file_path(program));
}

// Where speed is scored, a report also compares with the reference of the last week. That one is
// not in the handout, so its kernels for the timed tests are.
static bool add_renderings(Snapshot *files, const Course *course, GError **error) {
    g_autoptr(Snapshot) renderings = snapshot_new();
    FOR_EACH_FILE(file, files) {
        if (g_pattern_match_simple("tests/*/timed/*.uir", file_path(file)) &&
            !add_rendering(renderings, course, file, error)) {
            return false;
        }
    }
    snapshot_put_all(files, renderings);
    return true;
}

bool gather_reference(Snapshot *files, const Course *course, int week, GError **error) {
    bool scores_speed = course_week(course, week, NULL)->bands.count > 0;
    return add_sources(files, course, week, error) &&
           (!scores_speed || add_renderings(files, course, error));
}
