// `uirlab pack`: makes the zip to hand in, and grades what is really in it.

#include "report/progress.h"
#include "report/terminal.h"
#include "support/files.h"
#include "support/text.h"
#include "workspace/assess.h"
#include "workspace/entry.h"
#include "workspace/kit.h"
#include "workspace/zip.h"

// The sources, and the hidden files that the build and the grader read.
static Snapshot *gather(const Workspace *workspace, GError **error) {
    g_autoptr(Snapshot) files = mirror_sources(workspace, error);
    g_autofree char *state = workspace_path(workspace, WORKSPACE_STATE);
    if (!files || !snapshot_put_file(files, WORKSPACE_STATE, state, error)) {
        return NULL;
    }
    g_auto(Kit) kit = kit_new();
    for (int week = 1; week <= workspace->week; week++) {
        if (workspace->borrowed[week] && !kit_add_reference(&kit, workspace, week, error)) {
            return NULL;
        }
    }
    g_autoptr(Snapshot) settings = kit_settings(workspace);
    snapshot_put_all(files, settings);
    snapshot_put_all(files, kit.given);
    return g_steal_pointer(&files);
}

static int grade_unpacked(const Workspace *workspace, const char *folder, GError **error) {
    GradeOptions options = assess_options(workspace); // so the report's commands work here
    Progress progress = progress_new(stderr);
    options.on_progress = progress_show;
    options.context = &progress;
    g_autoptr(Workspace) unpacked = workspace_open(folder, error);
    g_autoptr(Mirror) mirror =
        unpacked ? mirror_build(unpacked, MIRROR_FRESH, options.jobs, error) : NULL;
    g_autoptr(Grade) grade = mirror ? assess_grade(mirror, options, error) : NULL;
    progress_clear(&progress);
    if (!grade) {
        return EXIT_TROUBLE;
    }
    report_terminal(grade, false, stdout);
    return command_grade_status(grade);
}

static int pack(Workspace *workspace, const char *word, void *context, GError **error) {
    (void)word;
    const char *output = *(char **)context;
    if (output && !g_str_has_suffix(output, ".zip")) { // a slip must not replace a source file
        error_set(error, "--output takes a name that ends in .zip, not '%s'", output);
        return EXIT_TROUBLE;
    }
    g_autofree char *path =
        output ? files_absolute(output)
               : g_strdup_printf("%s/week%02d.zip", workspace->root, workspace->week);
    g_autoptr(Snapshot) files = gather(workspace, error);
    if (!files || !zip_write(files, path, error)) {
        return EXIT_TROUBLE;
    }
    g_autofree char *relative = files_for_display(path);
    g_autofree char *shown = text_safe_line(relative);
    printf("Packed %d files into %s. Grading it, unpacked and built afresh.\n\n",
           g_tree_nnodes(files), shown);
    fflush(stdout);

    g_autofree char *folder = files_temporary_folder(error);
    if (!folder) {
        return EXIT_TROUBLE;
    }
    int status =
        zip_extract(path, folder, error) ? grade_unpacked(workspace, folder, error) : EXIT_TROUBLE;
    files_remove(folder);
    if (status != EXIT_TROUBLE) {
        printf("\nThe file to hand in is %s.\n", shown);
    }
    return status;
}

int command_pack(char **arguments) {
    char *output = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         "Write this file (default: weekNN.zip in the workspace)", "FILE.zip"},
        {0},
    };
    const Syntax syntax = {
        .operands = "[DIR]",
        .summary = "Makes a zip of a workspace's sources to hand in, and grades it unpacked.",
        .notes = "The exit status is that of `uirlab grade`. The zip is made even if tests fail.",
        .most_operands = 1,
        .entries = entries,
    };
    return entry_run(syntax, arguments, pack, &output);
}
