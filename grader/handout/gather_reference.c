// solutions/wasm/wasm.mk does the building.

#include "handout/gather.h"

#include "handout/handout.h"
#include "handout/make.h"
#include "support/files.h"

#include <unistd.h>

#define TOOLS_ADVICE "a handout needs WebAssembly tools, which `make setup-handout` installs"

// `wasm` is the folder for make to build in.
static bool add_sources_from(Snapshot *files, const Course *course, int week, const char *wasm,
                             GError **error) {
    g_autofree char *where = g_strconcat("WASM=", wasm, NULL);
    g_autofree char *which = g_strdup_printf("WASM_WEEK=%d", week);
    if (!make_run(course->root, (const char *const[]){"wasm-as-c", where, which, NULL}, error)) {
        g_prefix_error(error, TOOLS_ADVICE ".\n");
        return false;
    }
    g_autofree char *name = g_strdup_printf("%s/week%d", wasm, week);
    g_autofree char *folder = g_canonicalize_filename(name, course->root);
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

// An installed course may be read-only. Its objects are then not kept: make goes by dates, and
// would take them for those of whichever course is installed next.
static bool add_sources(Snapshot *files, const Course *course, int week, GError **error) {
    g_autofree char *programs = files_beside_program(".");
    if (access(programs, W_OK) == 0) {
        g_autofree char *beside = files_beside_program("wasm");
        g_autofree char *wasm = files_relative(beside, course->root);
        return add_sources_from(files, course, week, wasm, error);
    }
    g_autofree char *scratch = files_temporary_folder(error);
    bool added = scratch && add_sources_from(files, course, week, scratch, error);
    if (scratch) {
        files_remove(scratch);
    }
    return added;
}

static char *render(const Course *course, int number, GTreeNode *program) {
    g_autofree char *week = g_strdup_printf("%d", number);
    Process process = process_run(&(ProcessSpec){
        .arguments = (const char *const[]){course->reference, "--week", week, "render",
                                           file_path(program), NULL},
        .limits = course_last_week(course)->build_limits,
        .folder = course->root,
    });
    char *text = process_succeeded(&process) ? g_steal_pointer(&process.out.bytes) : NULL;
    process_free(&process);
    return text;
}

// Where speed is scored, a report also compares with the reference of the last week. That one is
// not in the handout, so its kernels for the timed tests are. An empty file says that the handout's
// own reference renders the same, which it can then do for the student's processor.
static bool add_renderings(Snapshot *files, const Course *course, int week, GError **error) {
    g_autoptr(Snapshot) renderings = snapshot_new();
    FOR_EACH_FILE(file, files) {
        if (!g_pattern_match_simple("tests/*/timed/*.uir", file_path(file))) {
            continue;
        }
        g_autofree char *full = render(course, course_last_week(course)->number, file);
        g_autofree char *own = render(course, week, file);
        g_autofree char *name = handout_rendering_name(file_contents(file));
        if (!full) {
            return error_set(error, "the reference cannot render %s", file_path(file));
        }
        snapshot_put_text(renderings, name, g_strcmp0(full, own) == 0 ? "" : full);
    }
    snapshot_put_all(files, renderings);
    return true;
}

bool gather_reference(Snapshot *files, const Course *course, int week, GError **error) {
    bool scores_speed = course_week(course, week, NULL)->bands.count > 0;
    return add_sources(files, course, week, error) &&
           (!scores_speed || add_renderings(files, course, week, error));
}
