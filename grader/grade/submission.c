// Builds and runs a student's compiler.

#include "grade/submission.h"

#include "support/files.h"
#include "support/text.h"

#include <sys/stat.h>
#include <unistd.h>

enum { MOST_BACKDATED_FILES = 2000 };

static char **make_environment(const Submission *submission, const char *temporary_folder) {
    g_autofree char *week_text = g_strdup_printf("%d", submission->week);
    char **environment = submission->sandbox ? NULL : g_get_environ();
    // If make started us, its flags and variables are not meant for the student's make.
    static const char *const inherited[] = {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "MAKEOVERRIDES"};
    for (size_t index = 0; index < G_N_ELEMENTS(inherited); index++) {
        environment = g_environ_unsetenv(environment, inherited[index]);
    }
    environment = g_environ_setenv(environment, "UIR_WEEK", week_text, TRUE);
    environment = g_environ_setenv(environment, "PWD", submission->home, TRUE); // Makefiles read it
    return g_environ_setenv(environment, "TMPDIR",
                            temporary_folder ? temporary_folder : g_get_tmp_dir(), TRUE);
}

static bool is_program(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && access(path, X_OK) == 0;
}

// A program that is graded as it is comes without its folder, which may be the course's.
static bool find_home(Submission *submission, const GradeOptions *options, GError **error) {
    if (!options->confinement || options->disposable || options->built) {
        bool is_elsewhere = options->confinement && options->built;
        submission->home =
            is_elsewhere ? g_path_get_dirname(submission->compiler) : g_strdup(submission->folder);
        submission->program = g_strdup(submission->compiler);
        return true;
    }
    if (!(submission->home = files_temporary_folder(error))) {
        return false;
    }
    submission->owns_home = true;
    submission->program = g_build_filename(submission->home, "compile", NULL);
    return submission->prebuilt ? files_copy(submission->compiler, submission->program, error)
                                : files_copy(submission->folder, submission->home, error);
}

static bool move_in(Submission *submission, const GradeOptions *options,
                    const char *temporary_folder, GError **error) {
    if (!find_home(submission, options, error)) {
        return false;
    }
    const SandboxSpec spec = {.gpu = options->week >= FIRST_GPU_WEEK,
                              .readable = (const char *const[]){temporary_folder, NULL},
                              .writable = (const char *const[]){submission->home, NULL}};
    if (!sandbox_open(options->confinement, &spec, &submission->sandbox, error)) {
        return false;
    }
    submission->environment = make_environment(submission, temporary_folder);
    return true;
}

bool submission_open(Submission *submission, const GradeOptions *options,
                     const char *temporary_folder, GError **error) {
    char *folder = files_absolute(options->folder ? options->folder : ".");
    *submission = (Submission){
        .folder = folder,
        .compiler = options->compiler ? files_absolute(options->compiler)
                                      : g_build_filename(folder, "compile", NULL),
        .prebuilt = options->compiler && !options->built,
        .built = options->built,
        .week = options->week,
    };
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        return error_set(error, "%s is not a folder%s", options->folder,
                         is_program(folder) ? "; to grade a program, use --compiler" : "");
    }
    if (submission->prebuilt && !is_program(submission->compiler)) {
        return error_set(error, "--compiler %s: %s", options->compiler,
                         access(submission->compiler, F_OK) == 0 ? "not an executable file"
                                                                 : "no such file");
    }
    return move_in(submission, options, temporary_folder, error);
}

// Runs `program` with two lists of arguments, of which the second may be NULL.
static Process run(const Submission *submission, const char *program, const char *const *first,
                   const char *const *second, Limits limits) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, program);
    g_strv_builder_addv(command, (const char **)first);
    if (second) {
        g_strv_builder_addv(command, (const char **)second);
    }
    g_auto(GStrv) words = g_strv_builder_end(command);
    return process_run(&(ProcessSpec){
        .arguments = (const char *const *)words,
        .limits = limits,
        .environment = (const char *const *)submission->environment,
        .folder = submission->home,
        .sandbox = submission->sandbox,
    });
}

Process submission_run_tool(const Submission *submission, const char *tool,
                            const char *const *arguments, Limits limits) {
    return run(submission, tool, arguments, NULL, limits);
}

Process submission_run(const Submission *submission, const char *subcommand,
                       const char *const *files, Limits limits) {
    g_auto(GStrv) words = g_strsplit(subcommand ? subcommand : "", " ", -1);
    return run(submission, submission->program, (const char *const *)words, files, limits);
}

static bool has_makefile(const Submission *submission) {
    static const char *const names[] = {"GNUmakefile", "makefile", "Makefile"};
    bool found = false;
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        g_autofree char *path = g_build_filename(submission->folder, names[index], NULL);
        found |= g_file_test(path, G_FILE_TEST_EXISTS);
    }
    return found && !submission->prebuilt;
}

static bool is_later(struct timespec left, struct timespec right) {
    return left.tv_sec != right.tv_sec ? left.tv_sec > right.tv_sec : left.tv_nsec > right.tv_nsec;
}

// `mv`, `cp -p` and unzip leave a source with an old date, and make would then keep a binary that
// was built from other text. The time of a file's last change of status cannot be set back.
static void find_backdated(const char *root, const char *relative, struct timespec built,
                           GPtrArray *found) {
    g_autofree char *folder = g_build_filename(root, relative, NULL);
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *inner = g_build_filename(relative, names->pdata[index], NULL);
        g_autofree char *path = g_build_filename(root, inner, NULL);
        struct stat status;
        if (found->len == MOST_BACKDATED_FILES || lstat(path, &status) != 0) {
            continue;
        }
        bool is_source = S_ISREG(status.st_mode) && !g_str_has_suffix(inner, ".o") &&
                         !g_str_has_suffix(inner, ".a") && !g_str_equal(inner, "compile");
        if (S_ISDIR(status.st_mode)) {
            find_backdated(root, inner, built, found);
        } else if (is_source && is_later(status.st_ctim, built) &&
                   !is_later(status.st_mtim, built)) {
            g_ptr_array_add(found, g_strconcat("--assume-new=", inner, NULL));
        }
    }
}

// One job at a time: a Makefile with a missing prerequisite must not fail by chance.
static Process run_make(const Submission *submission, const char *const *arguments, Limits limits) {
    g_autoptr(GPtrArray) backdated = g_ptr_array_new_with_free_func(g_free);
    struct stat binary;
    if (stat(submission->program, &binary) == 0) {
        find_backdated(submission->home, "", binary.st_mtim, backdated);
    }
    // Plain make goes first, since a generated file that was assumed new would not be rebuilt.
    Process make = run(submission, "make", arguments, NULL, limits);
    if (backdated->len > 0 && process_succeeded(&make)) {
        process_free(&make);
        g_ptr_array_add(backdated, NULL);
        make = run(submission, "make", arguments, (const char *const *)backdated->pdata, limits);
    }
    return make;
}

static Result judge_make(const Process *make) {
    if (process_succeeded(make)) {
        return result_pass();
    }
    Result result = result_from_process(make, "`make`");
    if (make->end == PROCESS_NOT_STARTED) {
        result.status = STATUS_GRADER_ERROR;
    } else if (status_is_failure(result.status)) {
        result.status = STATUS_BUILD_ERROR;
    }
    if (!result.detail) {
        result_quote(&result, &make->out);
    }
    return result;
}

static Result check_compiler(const Submission *submission, bool made) {
    if (is_program(submission->program)) {
        return result_pass();
    }
    g_autofree char *shown = files_for_display(submission->compiler);
    if (g_file_test(submission->program, G_FILE_TEST_IS_REGULAR)) {
        return result_new(STATUS_BUILD_ERROR, "%s is not executable; `chmod +x` mends that", shown);
    }
    Result result =
        result_new(STATUS_BUILD_ERROR, "there is no `compile` in %s", submission->folder);
    result_detail(&result, "%s\nTo grade a program with another name, use --compiler PATH.",
                  made ? "`make` succeeded, but did not build it."
                       : "Nor is there a Makefile to build it.");
    return result;
}

Result submission_build(const Submission *submission, Limits limits) {
    return submission->built ? result_copy(submission->built)
                             : submission_build_with(submission, (const char *[]){NULL}, limits);
}

Result submission_build_with(const Submission *submission, const char *const *arguments,
                             Limits limits) {
    bool makes = has_makefile(submission);
    if (makes) {
        Process make = run_make(submission, arguments, limits);
        Result result = judge_make(&make);
        process_free(&make);
        if (result.status != STATUS_PASS) {
            return result;
        }
    }
    return check_compiler(submission, makes);
}

char *submission_build_command(const Submission *submission) {
    if (!has_makefile(submission)) {
        return NULL;
    }
    g_autofree char *folder = files_for_display(submission->folder);
    return text_shell_command(
        (const char *const[]){"make", g_str_equal(folder, ".") ? NULL : "-C", folder, NULL});
}

char *submission_command(const Submission *submission, const char *subcommand,
                         const char *const *files) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *compiler = submission->built
                                    ? g_strdup("compile")
                                    : files_relative(submission->compiler, submission->folder);
    const char *make = submission->built ? "make -s && " : "";
    g_autofree char *program = g_strconcat(strchr(compiler, '/') ? "" : "./", compiler, NULL);
    g_auto(GStrv) verb = g_strsplit(subcommand ? subcommand : "", " ", -1);
    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)verb);
    for (; *files; files++) {
        g_autofree char *file = files_relative(*files, submission->folder);
        g_strv_builder_add(builder, file);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *command = text_shell_command((const char *const *)words);
    g_autofree char *folder = files_for_display(submission->folder);
    if (g_str_equal(folder, ".")) {
        return g_strdup_printf("%sUIR_WEEK=%d %s", make, submission->week, command);
    }
    g_autofree char *quoted = text_shell_word(folder);
    return g_strdup_printf("(cd %s && %sUIR_WEEK=%d %s)", quoted, make, submission->week, command);
}

void submission_close(Submission *submission) {
    sandbox_free(submission->sandbox);
    if (submission->owns_home) {
        files_remove(submission->home);
    }
    g_free(submission->home);
    g_free(submission->program);
    g_free(submission->folder);
    g_free(submission->compiler);
    g_strfreev(submission->environment);
}
