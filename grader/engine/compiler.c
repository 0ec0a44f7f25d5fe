// Chooses, builds and runs that compiler, with the grader's own tools.

#include "engine/compiler.h"

#include "grade/verdict.h"
#include "support/text.h"
#include "workspace/assess.h"

static const Limits build_limits = {600, 4096 * MEBIBYTE, 16 * MEBIBYTE};
static const Limits render_limits = {60, 2048 * MEBIBYTE, 16 * MEBIBYTE};

// A workspace is built as it is for grading, so the two commands never judge different compilers.
static bool find_students(Compiler *compiler, GradeOptions *options, int usual_week,
                          GError **error) {
    int asked = options->week;
    options->week = asked ? asked : FIRST_TRAINING_WEEK;
    if (!assess_find_workspace(options, true, &compiler->workspace, error)) {
        return false;
    }
    if (!compiler->workspace) {
        options->week = asked ? asked : usual_week;
        return true;
    }
    options->week = asked ? asked : MAX(options->week, compiler->workspace->week);
    if (options->compiler) {
        return true;
    }
    compiler->mirror = mirror_build(compiler->workspace, MIRROR_CACHED, options->jobs, error);
    if (!compiler->mirror) {
        return false;
    }
    options->compiler = compiler->mirror->compiler;
    options->built = &compiler->mirror->build;
    return true;
}

bool compiler_find(Compiler *compiler, const Course *course, GradeOptions options, int usual_week,
                   const char *temporary_folder, GError **error) {
    g_autofree char *root = workspace_find(NULL);
    *compiler = (Compiler){
        .is_reference = options.compiler ? g_str_equal(options.compiler, course->reference)
                                         : !options.folder && !root,
    };
    if (compiler->is_reference) {
        options.compiler = course->reference;
        int latest = MAX(course_last_week(course)->number, FIRST_TRAINING_WEEK);
        options.week = options.week ? options.week : latest;
        compiler->name = g_strdup("the reference compiler");
    } else if (options.compiler) {
        compiler->name = text_safe_line(options.compiler);
    } else {
        g_autofree char *folder = text_safe_line(options.folder ? options.folder : root);
        compiler->name = g_strconcat("the compiler in ", folder, NULL);
    }
    return (compiler->is_reference || find_students(compiler, &options, usual_week, error)) &&
           submission_open(&compiler->submission, &options, temporary_folder, error);
}

Result compiler_build(const Compiler *compiler) {
    if (compiler->mirror) {
        assess_print_notices(compiler->mirror);
    }
    return submission_build(&compiler->submission, build_limits);
}

Result compiler_render(const Compiler *compiler, const char *target, const char *program,
                       Process *text) {
    const char *const with_target[] = {"--target", target, program, NULL};
    const char *const alone[] = {program, NULL};
    *text = submission_run(&compiler->submission, "render", target ? with_target : alone,
                           render_limits);
    Result result = result_pass();
    return process_succeeded(text) || verdict_find_todo(&text->err, &result)
               ? result
               : result_from_process(text, "the compiler");
}

void compiler_close(Compiler *compiler) {
    submission_close(&compiler->submission);
    g_free(compiler->name);
    g_clear_pointer(&compiler->mirror, mirror_free);
    g_clear_pointer(&compiler->workspace, workspace_free);
}
