// `uirlab export handout`: makes what students get, as a zip or a folder.

#include "handout/handout.h"
#include "commands/commands.h"
#include "commands/options.h"
#include "export/export.h"
#include "handout/gather.h"
#include "support/files.h"
#include "support/text.h"
#include "workspace/zip.h"

#include <stdio.h>

static bool is_zip(const char *path) {
    return strlen(path) > 4 && g_ascii_strcasecmp(path + strlen(path) - 4, ".zip") == 0;
}

// Unzipping gives one folder. Its name has no week in it, since `uirlab update` renews it all term.
static bool write_zip(Snapshot *files, const char *path, GError **error) {
    g_autoptr(Snapshot) wrapped = snapshot_new();
    FOR_EACH_FILE(file, files) {
        g_autofree char *inner = g_build_filename("uirlab", file_path(file), NULL);
        snapshot_put(wrapped, inner, file_contents(file));
    }
    return zip_write(wrapped, path, error);
}

// Over an older export, files of a later week could be left behind.
static bool check_out(const char *path, GError **error) {
    if (is_zip(path)) {
        return options_writable("--out", path, error) &&
               (zip_is_available() || error_set(error, "for a zip, " ZIP_ADVICE));
    }
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    bool is_free = folder ? !g_dir_read_name(folder) : !g_file_test(path, G_FILE_TEST_EXISTS);
    return is_free || error_set(error, "%s is in use; name a new folder, or a .zip", path);
}

static bool export(int week, int released, const char *out, GError **error) {
    g_autoptr(Course) course = course_open(error);
    if (!course || !course_week(course, week, error) || !check_out(out, error)) {
        return false;
    }
    if (handout_is_at(course->root)) {
        return error_set(error, "%s is itself a handout; export from the course", course->root);
    }
    if (released >= week) {
        return error_set(error, "--release %d would give away week %d; only past weeks can go",
                         released, week);
    }
    g_autoptr(Snapshot) files = snapshot_new();
    if (!gather_course(files, course, week, released, error) ||
        !gather_reference(files, course, week, error)) {
        return false;
    }
    handout_seal(files, week);
    if (!(is_zip(out) ? write_zip : snapshot_write)(files, out, error)) {
        return false;
    }
    g_autofree char *shown = text_safe_line(out);
    printf("Wrote %s: the course up to week %d, in %d files.\n", shown, week, g_tree_nnodes(files));
    if (released > 0) {
        printf("Students can read and borrow the solutions up to week %d.\n", released);
    } else if (week > 1) {
        printf("It has no solutions, so `uirlab borrow` is refused; --release %d would allow it.\n",
               week - 1);
    }
    return true;
}

int export_handout(char **arguments) {
    g_autofree char *week_text = NULL;
    g_autofree char *released_text = NULL;
    g_autofree char *out = NULL;
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"week", 'w', 0, text, &week_text, "Hand out weeks 0 to N", "N"},
        {"release", 0, 0, text, &released_text,
         "Add the solutions of weeks 1 to K, for borrowing (default: none)", "K"},
        {"out", 'o', 0, text, &out, "Write this zip or new folder (default: uirlab-weekNN.zip)",
         "PATH"},
        {0},
    };
    const Syntax syntax = {
        .operands = "--week N",
        .summary = "Makes what students get: lessons, starter code, tests and tools, with the\n"
                   "reference in a form that runs but cannot be read.",
        .entries = entries,
    };
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = options_parse(&syntax, arguments, &error);
    uint64_t week = 0, released = 0;
    bool valid = operands && options_number("--week", week_text, 1, MOST_WEEKS, &week, &error) &&
                 options_number("--release", released_text, 0, MOST_WEEKS, &released, &error) &&
                 (week > 0 || error_set(&error, "say which week, as in `--week 1`"));
    g_autofree char *usual = g_strdup_printf("uirlab-week%02d.zip", (int)week);
    return valid && export((int)week, (int)released, out ? out : usual, &error)
               ? EXIT_PASSED
               : options_complain("%s", error->message);
}
