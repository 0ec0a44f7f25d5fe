// Nothing that came with the sources is trusted to be up to date.

#include "class/work/rebuild.h"

#include "grade/submission.h"
#include "support/files.h"
#include "workspace/assess.h"

static void replace_in(char **text, const char *old, const char *replacement) {
    if (*text && strstr(*text, old)) {
        GString *changed = g_string_new(*text);
        g_string_replace(changed, old, replacement, 0);
        g_free(*text);
        *text = g_string_free(changed, FALSE);
    }
}

// A temporary folder means nothing to the reader.
static void rename_folder(Grade *grade, const char *folder) {
    for (guint index = 0; grade && index < grade->tests->len; index++) {
        Test *test = grade->tests->pdata[index];
        replace_in(&test->result.summary, folder, ".");
        replace_in(&test->result.detail, folder, ".");
    }
}

static Grade *grade_built(const Course *course, const Rebuild *rebuild, const char *folder,
                          const Result *build, bool *built, GError **error) {
    g_autofree char *compiler = g_build_filename(folder, "compile", NULL);
    GradeOptions options = rebuild->options;
    options.folder = folder;
    options.compiler = compiler;
    options.built = build;
    *built = build->status == STATUS_PASS;
    return grade_run(course, &options, error);
}

static Limits build_limits(const Rebuild *rebuild, const Course *course, int number) {
    Limits limits = course_week(course, number, NULL)->build_limits;
    limits.seconds = rebuild->build_seconds > 0 ? rebuild->build_seconds : limits.seconds;
    return limits;
}

// Dates mean nothing after an archive, so whatever has a rule is made again.
static Grade *grade_project(const Course *course, const Rebuild *rebuild, const char *folder,
                            bool *built, GError **error) {
    GradeOptions options = rebuild->options;
    options.folder = folder;
    options.disposable = true;
    Submission submission;
    bool opened = submission_open(&submission, &options, NULL, error);
    Result build =
        opened ? submission_build_with(&submission, (const char *const[]){"--always-make", NULL},
                                       build_limits(rebuild, course, options.week))
               : result_pass();
    submission_close(&submission);
    Grade *grade = opened ? grade_built(course, rebuild, folder, &build, built, error) : NULL;
    result_free(&build);
    return grade;
}

// To lend a week might give away its solutions, and to withhold it might give a wrong zero.
static bool knows_what_to_lend(const Rebuild *rebuild, const Workspace *workspace, GError **error) {
    for (int week = rebuild->options.week - 1; week > 0; week--) {
        if (rebuild->last_borrowable_week < 0 && workspace->borrowed[week]) {
            return error_set(
                error,
                "it borrows week %d: set \"last_borrowable_week\" in the policy to the "
                "last week whose solutions students may read, or to 0",
                week);
        }
    }
    return true;
}

// A workspace's own word is not enough to get the reference's files into its build. A week that it
// claims earns nothing all the same.
static Grade *grade_workspace(const Rebuild *rebuild, Workspace *workspace, bool *built,
                              GError **error) {
    if (!knows_what_to_lend(rebuild, workspace, error)) {
        return NULL;
    }
    workspace->confinement = rebuild->options.confinement;
    Week *own_week = (Week *)workspace_week(workspace, workspace->week); // of its own course
    own_week->build_limits = build_limits(rebuild, workspace->course, workspace->week);
    Workspace lent = *workspace;
    g_autoptr(GString) withheld = g_string_new(NULL);
    for (int week = MAX(rebuild->last_borrowable_week, 0) + 1; week <= workspace->week; week++) {
        if (lent.borrowed[week]) {
            g_string_append_printf(withheld, "%s%d", withheld->len ? ", " : "", week);
        }
        lent.borrowed[week] = false;
    }
    g_autoptr(Mirror) mirror = mirror_build(&lent, MIRROR_FRESH, rebuild->options.jobs, error);
    if (!mirror) {
        return NULL;
    }
    mirror->workspace = workspace;
    *built = mirror->build.status == STATUS_PASS;
    GradeOptions options = rebuild->options;
    options.folder = workspace->root;
    Grade *grade = assess_grade(mirror, options, error);
    rename_folder(grade, mirror->folder);
    if (grade && withheld->len > 0) {
        g_ptr_array_add(grade->notices,
                        g_strdup_printf("The reference is not lent for week %s, so your own files "
                                        "were built.",
                                        withheld->str));
    }
    if (grade && workspace->language->layered && workspace->week < options.week) {
        g_ptr_array_add(grade->notices,
                        g_strdup_printf("This workspace is only at week %d.", workspace->week));
    }
    return grade;
}

static Grade *grade_folder(const Course *course, const Rebuild *rebuild, const char *folder,
                           bool *built, GError **error) {
    g_autofree char *state = g_build_filename(folder, WORKSPACE_STATE, NULL);
    if (!g_file_test(state, G_FILE_TEST_EXISTS)) {
        return grade_project(course, rebuild, folder, built, error);
    }
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Workspace) workspace = workspace_open(folder, &refusal);
    if (workspace) {
        return grade_workspace(rebuild, workspace, built, error);
    }
    Result build = result_new(STATUS_BUILD_ERROR, "%s", refusal->message);
    Grade *grade = grade_built(course, rebuild, folder, &build, built, error);
    result_free(&build);
    return grade;
}

// If nothing works and the submission's language is out of its reach, the student is not at fault.
static bool has_tools_for(Snapshot *files, const Grade *grade, const Confinement *confinement,
                          GError **error) {
    static const char *const tools[][2] = {
        {"akefile", "make"}, {".py", "python3"},      {".ml", "ocamlopt"}, {"dune-project", "dune"},
        {".rs", "rustc"},    {"Cargo.toml", "cargo"}, {".go", "go"},       {".hs", "ghc"},
        {".java", "javac"},  {".js", "node"},         {".cpp", "c++"},     {".zig", "zig"},
    };
    for (size_t index = 0;
         grade->total.passed == 0 && !grade->partial && index < G_N_ELEMENTS(tools); index++) {
        const char *tool = tools[index][1];
        bool is_there = confinement_has_tool(confinement, tool);
        FOR_EACH_FILE(file, files) {
            if (!is_there && g_str_has_suffix(file_path(file), tools[index][0])) {
                return error_set(
                    error, "nothing works, and %s needs %s, which %s", file_path(file), tool,
                    confinement_has_tool(NULL, tool)
                        ? "confined programs cannot run until UIRLAB_TOOLS names its folder"
                        : "is not installed here");
            }
        }
    }
    return true;
}

Grade *rebuild_grade(const Course *course, Snapshot *files, const Rebuild *rebuild, bool *built,
                     GError **error) {
    *built = false;
    g_autofree char *folder =
        course_week(course, rebuild->options.week, error) ? files_temporary_folder(error) : NULL;
    if (!folder) {
        return NULL;
    }
    g_autoptr(Grade) grade = snapshot_write_runnable(files, folder, error)
                                 ? grade_folder(course, rebuild, folder, built, error)
                                 : NULL;
    rename_folder(grade, folder);
    files_remove(folder);
    return grade && has_tools_for(files, grade, rebuild->options.confinement, error)
               ? g_steal_pointer(&grade)
               : NULL;
}
