// Keeps the mirror equal to what is to be graded, rewriting only files whose contents differ, and
// leaves the rest to the workspace's own Makefile.

#include "workspace/mirror.h"

#include "grade/submission.h"
#include "kernels/cache.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/json_file.h"
#include "workspace/deliver.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// In a mirror's folder: holds the workspace's path, and is the file that is locked.
#define ORIGIN ".origin"

#define MOST_BYTES_IN_MIRRORS (512 * MEBIBYTE)

enum { LOCK_RETRY_MICROSECONDS = 50000 };

static void forget_vanished_workspaces(const char *mirrors) {
    g_autoptr(GPtrArray) names = files_list(mirrors, NULL);
    for (guint index = 0; names && index < names->len; index++) {
        g_autofree char *folder = g_build_filename(mirrors, names->pdata[index], NULL);
        g_autofree char *note = g_build_filename(folder, ORIGIN, NULL);
        g_autofree char *origin = NULL;
        if (g_file_get_contents(note, &origin, NULL, NULL) && *origin &&
            !g_file_test(origin, G_FILE_TEST_EXISTS)) {
            files_remove(folder);
        }
    }
}

static bool take_lock(int file) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    for (bool told = false; fcntl(file, F_SETLK, &whole) != 0; told = true) {
        if ((errno != EAGAIN && errno != EACCES) || interrupt_signal()) {
            return false;
        }
        if (!told) {
            fputs("Waiting for another uirlab that is busy with this workspace.\n", stderr);
        }
        g_usleep(LOCK_RETRY_MICROSECONDS);
    }
    return true;
}

// The cache only saves time, so without one that works the mirror is left with no folder.
static void open_in_cache(Mirror *mirror) {
    const char *root = mirror->workspace->root;
    g_autofree char *mirrors = files_cache_folder("workspaces-format-1");
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, root, -1);
    g_autofree char *folder = g_build_filename(mirrors, name, NULL);
    g_autofree char *note = g_build_filename(folder, ORIGIN, NULL);
    forget_vanished_workspaces(mirrors);
    if (!g_file_test(folder, G_FILE_TEST_EXISTS)) {
        cache_prune(mirrors, MOST_BYTES_IN_MIRRORS);
    }
    g_mkdir_with_parents(folder, 0700);
    int file = open(note, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file >= 0 && take_lock(file) && write(file, root, strlen(root)) > 0) {
        mirror->lock = file;
        mirror->folder = g_steal_pointer(&folder);
    } else if (file >= 0) {
        close(file);
    }
}

// Only make knows whether some rule would replace `compile`. It says so by exit status 1.
static bool is_written_by_hand(const Workspace *workspace) {
    const GradeOptions options = {
        .folder = workspace->root, .week = workspace->week, .confinement = workspace->confinement};
    Submission submission;
    bool has_no_rule = submission_open(&submission, &options, NULL, NULL);
    if (has_no_rule) {
        Process make = submission_run_tool(
            &submission, "make",
            (const char *const[]){"--question", "--always-make", "compile", NULL},
            workspace_week(workspace, workspace->week)->build_limits);
        has_no_rule = process_succeeded(&make);
        process_free(&make);
    }
    submission_close(&submission);
    return has_no_rule;
}

// Someone else's link could name any file that we can read.
static bool check_links(const Workspace *workspace, Snapshot *files, GError **error) {
    char root[PATH_MAX], target[PATH_MAX];
    FOR_EACH_FILE(file, files) {
        g_autofree char *path = workspace_path(workspace, file_path(file));
        if (!realpath(workspace->root, root) || !realpath(path, target) ||
            !g_str_has_prefix(target, root) || target[strlen(root)] != '/') {
            return error_set(error, "%s is a link that leads out of the workspace", path);
        }
    }
    return true;
}

Snapshot *mirror_sources(const Workspace *workspace, GError **error) {
    Snapshot *files = snapshot_take(workspace->root, TAKE_TEXT, error);
    g_autoptr(GBytes) script = contents_read_script(workspace->root, "compile");
    if (files && script && !workspace->language->layered && is_written_by_hand(workspace)) {
        snapshot_put(files, "compile", script);
    }
    if (files && workspace->confinement && !check_links(workspace, files, error)) {
        g_clear_pointer(&files, g_tree_unref);
    }
    return files;
}

// The files to build from. Notes the given files that differ in the workspace.
static Snapshot *gather(Mirror *mirror, GError **error) {
    const Workspace *workspace = mirror->workspace;
    g_auto(Kit) kit = kit_new();
    g_autoptr(Snapshot) files = mirror_sources(workspace, error);
    if (!files || !kit_add_all(&kit, workspace, error)) {
        return NULL;
    }
    FOR_EACH_FILE(file, kit.given) {
        GivenState state = deliver_given_state(workspace, file);
        bool is_new = state == GIVEN_MISSING && !json_field(workspace->given, file_path(file));
        if (state == GIVEN_OUTDATED || is_new) {
            mirror->outdated++;
        } else if (state != GIVEN_CURRENT) {
            g_ptr_array_add(mirror->ignored, g_strdup(file_path(file)));
        }
    }
    g_autoptr(Snapshot) settings = kit_settings(workspace);
    snapshot_put_all(files, kit.given);
    snapshot_put_all(files, settings);
    return g_steal_pointer(&files);
}

// Removes all that is not wanted, but for build/. Returns whether a wanted file is left.
static bool prune(const char *root, const char *relative, Snapshot *wanted) {
    g_autofree char *path = g_build_filename(root, relative, NULL);
    bool is_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    g_autoptr(GDir) folder = is_link ? NULL : g_dir_open(path, 0, NULL);
    bool keeps = !folder && g_tree_lookup(wanted, relative);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(relative, name, NULL);
        keeps |=
            g_str_equal(inner, "build") || g_str_equal(inner, ORIGIN) || prune(root, inner, wanted);
    }
    if (!keeps && *relative) {
        files_remove(path);
    }
    return keeps;
}

// Adds an argument for make for each file that changed. Dates alone could miss a second save
// within one tick of the file system's clock.
static bool synchronise(const Mirror *mirror, Snapshot *wanted, GStrvBuilder *make,
                        GError **error) {
    prune(mirror->folder, "", wanted);
    if (!mirror->workspace->language->layered) { // only our own Makefile is known to miss nothing
        g_autofree char *build = g_build_filename(mirror->folder, "build", NULL);
        files_remove(build);
    }
    FOR_EACH_FILE(file, wanted) {
        g_autofree char *path = g_build_filename(mirror->folder, file_path(file), NULL);
        g_autoptr(GBytes) present = contents_read(path, NULL);
        if (present && g_bytes_equal(present, file_contents(file))) {
            continue;
        }
        if (!contents_write(file_contents(file), path, error)) {
            return false;
        }
        if (present) {
            g_strv_builder_add_many(make, "-W", file_path(file), NULL);
        }
    }
    return true;
}

// `goal` is what to make besides the compiler, or NULL.
static Result run_make(const Submission *submission, const Mirror *mirror, char **options,
                       const char *goal) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)options);
    g_strv_builder_add_many(builder, "compile", goal, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    const Week *week = workspace_week(mirror->workspace, mirror->workspace->week);
    return submission_build_with(submission, (const char *const *)words, week->build_limits);
}

// One make builds both programs. Only if it fails is there a need to learn which is at fault.
static void build_layers(Mirror *mirror, const Submission *submission, GStrvBuilder *make,
                         int jobs) {
    g_autofree char *parallel = g_strdup_printf("-j%d", jobs);
    g_strv_builder_add_many(make, "-s", "-f", "Makefile", parallel, NULL);
    g_auto(GStrv) options = g_strv_builder_end(make);
    if (!mirror->workspace->confinement) { // only its owner runs the exercises' tests
        mirror->test_build = run_make(submission, mirror, options, "build/test-program");
    }
    mirror->build = mirror->test_build.status == STATUS_PASS
                        ? result_pass()
                        : run_make(submission, mirror, options, NULL);
}

static bool update(Mirror *mirror, int jobs, GError **error) {
    const Workspace *workspace = mirror->workspace;
    mirror->compiler = g_build_filename(mirror->folder, "compile", NULL);
    mirror->test_program = g_build_filename(mirror->folder, "build", "test-program", NULL);
    g_autoptr(GStrvBuilder) make = g_strv_builder_new();
    g_autoptr(Snapshot) wanted = gather(mirror, error);
    if (!wanted || !synchronise(mirror, wanted, make, error)) {
        return false;
    }
    Submission submission;
    GradeOptions options = {.folder = mirror->folder,
                            .week = workspace->week,
                            .confinement = workspace->confinement,
                            .disposable = true};
    bool opened = submission_open(&submission, &options, NULL, error);
    if (opened && workspace->language->layered) {
        build_layers(mirror, &submission, make, jobs);
    } else if (opened) {
        mirror->build =
            submission_build(&submission, workspace_week(workspace, workspace->week)->build_limits);
    }
    submission_close(&submission);
    return opened;
}

Mirror *mirror_build(const Workspace *workspace, MirrorKind kind, int jobs, GError **error) {
    Mirror *mirror = g_new(Mirror, 1);
    *mirror = (Mirror){
        .workspace = workspace, .ignored = g_ptr_array_new_with_free_func(g_free), .lock = -1};
    if (kind == MIRROR_CACHED && !workspace->confinement) {
        open_in_cache(mirror);
    }
    mirror->folder = mirror->folder ? mirror->folder : files_temporary_folder(error);
    if (!mirror->folder || !update(mirror, jobs, error)) {
        mirror_free(mirror);
        return NULL;
    }
    return mirror;
}

void mirror_free(Mirror *mirror) {
    if (mirror->lock >= 0) {
        close(mirror->lock);
    } else if (mirror->folder) {
        files_remove(mirror->folder);
    }
    g_free(mirror->folder);
    g_free(mirror->compiler);
    g_free(mirror->test_program);
    result_free(&mirror->build);
    result_free(&mirror->test_build);
    g_ptr_array_unref(mirror->ignored);
    g_free(mirror);
}
