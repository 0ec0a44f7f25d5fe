// Opens the course, the workspace if there is one, and the compiler.

#include "debug/target.h"

#include "support/files.h"
#include "workspace/assess.h"

#include <stdio.h>

static bool read_options(const TargetWords *words, GradeOptions *options, GError **error) {
    uint64_t week = 0, jobs = g_get_num_processors();
    bool valid = options_number("--week", words->week, 0, MOST_WEEKS, &week, error) &&
                 options_number("-j", words->jobs, 1, OPTIONS_MOST_JOBS, &jobs, error) &&
                 options_number("--seed", words->seed, 0, UINT64_MAX, &options->seed, error);
    options->week = (int)week;
    options->jobs = (int)jobs;
    options->compiler = words->compiler;
    return valid;
}

static bool find(Target *target, const TargetWords *words, GError **error) {
    GradeOptions *options = &target->options;
    if (!read_options(words, options, error) || !(target->course = course_open(error))) {
        return false;
    }
    g_autofree char *root = options->compiler ? NULL : workspace_find(options->folder);
    if (!words->week && !options->compiler && !root) {
        return error_set(error, "say which week, as in `--week 2`; only a workspace from "
                                "`uirlab new` knows its own");
    }
    if (!assess_find_workspace(options, words->week != NULL, &target->workspace, error) ||
        !(target->week = course_week(target->course, options->week, error))) {
        return false;
    }
    target->oracle = (Oracle){.reference = target->course->reference, .week = options->week};
    return (target->scratch = files_temporary_folder(error)) != NULL;
}

static bool build(Target *target, GError **error) {
    GradeOptions *options = &target->options;
    if (target->workspace && !options->compiler) {
        target->mirror = mirror_build(target->workspace, MIRROR_CACHED, options->jobs, error);
        if (!target->mirror) {
            return false;
        }
        options->compiler = target->mirror->compiler;
        options->built = &target->mirror->build;
    }
    if (!submission_open(&target->submission, options, target->scratch, error)) {
        return false;
    }
    target->build = submission_build(&target->submission, target->week->build_limits);
    options->compiler = target->submission.compiler;
    return true;
}

Target *target_open(const TargetWords *words, const char *folder, uint64_t seed, GError **error) {
    Target *target = g_new(Target, 1);
    *target = (Target){.options = {.folder = folder, .seed = seed}};
    if (!find(target, words, error) || !build(target, error)) {
        target_free(target);
        return NULL;
    }
    return target;
}

bool target_print_build_failure(const Target *target) {
    if (target->build.status == STATUS_PASS) {
        return false;
    }
    g_autofree char *message = result_message(&target->build);
    printf("Your compiler does not build: %s\n", message);
    return true;
}

char *target_tests_path(const Target *target, const char *name) {
    const char *root = target->workspace ? target->workspace->root : target->submission.folder;
    return g_build_filename(root, "tests", name, NULL);
}

char *target_write(const Target *target, const char *name, const GString *text, GError **error) {
    g_autofree char *path = g_build_filename(target->scratch, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    return files_write(path, text->str, text->len, error) ? g_steal_pointer(&path) : NULL;
}

void target_free(Target *target) {
    if (target->scratch) {
        files_remove(target->scratch);
    }
    g_free(target->scratch);
    result_free(&target->build);
    submission_close(&target->submission);
    g_clear_pointer(&target->mirror, mirror_free);
    g_clear_pointer(&target->workspace, workspace_free);
    g_clear_pointer(&target->course, course_free);
    g_free(target);
}
