// Helpers for the tests of workspaces.

#include "support/student.h"

const char *student_run_at(const char *folder, int status, const char *command, const char *file,
                           int line) {
    g_autofree char *programs = g_path_get_dirname(toolkit_uirlab());
    g_autofree char *path = g_strdup_printf("PATH=%s:%s", programs, g_getenv("PATH"));
    g_autofree char *course = g_strconcat("COURSE=", toolkit_course_path("."), NULL);
    g_autofree char *cache = g_strconcat("UIRLAB_CACHE=", toolkit_folder(), "/../cache", NULL);
    Process process = RUN_IN(folder, "env", "-u", "MAKEFLAGS", "-u", "MAKELEVEL", "-u", "UIR_WEEK",
                             path, course, cache, "sh", "-c", command);
    toolkit_check_exit(&process, status, file, line);
    g_autofree char *output = g_strconcat(process.out.bytes, process.err.bytes, NULL);
    process_free(&process);
    return g_intern_string(output);
}

const char *student_starts(const char *options) {
    const char *parent = toolkit_folder();
    g_autofree char *command = g_strconcat("uirlab new 'my compiler' ", options, NULL);
    student_runs(parent, 0, command);
    return toolkit_path(parent, "my compiler");
}

const char *student_files(const char *workspace) {
    return student_runs(workspace, 0,
                        "find . -name .uirlab -prune -o -name build -prune -o -type f "
                        "-exec cksum {} +");
}

void student_check_unchanged(const char *workspace, const char *before) {
    const char *after = student_files(workspace);
    g_auto(GStrv) lines = g_strsplit(before, "\n", -1);
    assert_true(g_strv_length(lines) > 1);
    for (char **line = lines; *line; line++) {
        g_autofree char *whole = g_strconcat(*line, "\n", NULL);
        assert_contains(after, whole);
    }
}
